import { distance } from 'fastest-levenshtein';
import { TOKEN_SHAPE } from './bot';
import { KNOWN_TOKENS, knownBot } from './lookup';
import { BOTS } from './table';

const squashed = (name: string): string => name.toLowerCase().replace(/[\s_-]/g, '');

/** Tokens, and the names that people write in their place, without spaces or hyphens. */
const MEANT_TOKENS = new Map([
  ...KNOWN_TOKENS.map((token) => [squashed(token), token] as const),
  ['google', 'Googlebot'],
  ['googlebotimages', 'Googlebot-Image'],
  ['mediapartners', 'Mediapartners-Google'],
  ['adsbot', 'AdsBot-Google'],
  ['bing', 'Bingbot'],
  ['yahoo', 'Slurp'],
  ['baidu', 'Baiduspider'],
  ['duckduckgo', 'DuckDuckBot'],
  ['openai', 'GPTBot'],
  ['anthropic', 'ClaudeBot'],
  ['facebook', 'facebookexternalhit'],
  ['twitter', 'Twitterbot'],
  ['all', '*'],
]);

const FORMER_NAMES = new Set(BOTS.flatMap(({ formerNames = [] }) => formerNames.map(squashed)));

const isName = (word: string): boolean => word === '*' || TOKEN_SHAPE.test(word);
const looksLikeBot = (word: string): boolean =>
  MEANT_TOKENS.has(squashed(word)) || FORMER_NAMES.has(squashed(word)) || /\w(bot|spider|crawler)$/i.test(word);

/** In a list a known token keeps its spelling, unless crawlers would not know it so. */
function tokenFor(name: string): string {
  const meant = MEANT_TOKENS.get(squashed(name));
  return meant && meant.toLowerCase() !== name.toLowerCase() ? meant : name;
}

/**
 * The bot that a whole user-agent string names. A string that also names another tool, or says "like", does not count.
 */
function botInWholeHeader(text: string): string[] | undefined {
  const words = text.replace(/\+?https?:\/\/[^\s)]*(?=\))|like (Gecko|Mac)/g, '').split(/[\s,;()/]+/);
  // In "Mediapartners (Googlebot)" the first word is the name, and the brackets say only whose bot it is.
  const [first = ''] = words;
  if (first && !/^Mozilla$/i.test(first) && !knownBot(first))
    return MEANT_TOKENS.has(squashed(first)) && first.toLowerCase() !== 'all' ? [tokenFor(first)] : undefined;
  const named = new Set(words.flatMap((word) => (word !== '*' && knownBot(word)?.name) || []));
  const isAnother = words.some((word) => /^(like|https?:)$/i.test(word) || (looksLikeBot(word) && !knownBot(word)));
  return named.size === 1 && !isAnother ? [...named] : undefined;
}

const withoutVersion = (name: string): string => name.replace(/\/(v?[\d.]+|\*)$|(?<=\w)\*$/, '');

function listedBots(text: string): string[] | undefined {
  const names = text
    .split(/\s*[,;|&]\s*(?:and\s+)?|\s+(?:and|or)\s+/i)
    .filter(Boolean)
    .map(withoutVersion)
    .flatMap((item) => {
      const words = item.split(/\s+/).flatMap((word) => withoutVersion(word).split('/'));
      const areNames =
        words.some(looksLikeBot) && words.every((word) => looksLikeBot(word) || /^[a-z]+(-[a-z]+)+$/i.test(word));
      return areNames && !MEANT_TOKENS.has(squashed(item)) ? words : item;
    });
  const isList = names.length > 1 && names.every(isName) && (names.some(looksLikeBot) || text.includes(','));
  const hasProse = names.some((name) =>
    /^(inc|ltd|llc|gmbh)\.?$|^(all|any|every\w*|not|except) |^others?\b/i.test(name),
  );
  return isList && !hasProse ? [...new Set(names.map(tokenFor))] : undefined;
}

/**
 * A bot's name with only stars or version numbers around it. Other words could reverse the meaning: "not Googlebot".
 */
function decoratedBot(text: string): string[] | undefined {
  const words = text.split(/[\s/*]+/).filter((word) => !/^(v?[\d.]*|the|bot|crawler|spider)$/i.test(word));
  return words.length === 1 && knownBot(words[0]!) && !/^\*\s/.test(text) ? words : undefined;
}

/** The bots that a User-agent value was meant to name, where that is clear. */
export function meantAgents(value: string): string[] | undefined {
  const bare = value.replace(/^[:\s]+|["'“”‘’]/g, '').replace(/\s+/g, ' ');
  if (/^[^\w*]*\*\W*$/.test(bare) && !/[,;]/.test(bare)) return ['*'];
  if (MEANT_TOKENS.has(squashed(bare))) return [tokenFor(bare)];
  return /\(|Mozilla\//.test(bare) ? botInWholeHeader(bare) : (listedBots(bare) ?? decoratedBot(bare));
}

const TOKENS = KNOWN_TOKENS.map((token) => token.toLowerCase());
/** Shorter names differ by one letter all the time. */
const SHORTEST_JUDGED = 7;

const letters = (word: string): string => [...word].sort().join('');

/** Whether a token that is not in the table is a slip for one that is, such as Googelbot or "Google Extended". */
export function isMisspelt(token: string): boolean {
  const word = token.toLowerCase();
  if (knownBot(word) || TOKENS.includes(word)) return false;
  if (meantAgents(token)) return true;
  const isSlipFor = (known: string): boolean =>
    known[0] === word[0] && distance(known, word) <= (letters(known) === letters(word) ? 2 : 1);
  return word.length >= SHORTEST_JUDGED && TOKENS.some(isSlipFor);
}
