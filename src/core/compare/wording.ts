import type { Purpose } from '../bots/bot';
import { ANY_BOT, botLabel, botNamed, knownBot, MAJOR_BOTS } from '../bots/lookup';
import { isMisspelt } from '../bots/meant-agents';
import { pageRulesOf } from '../bots/page-rules';
import { BOTS } from '../bots/table';
import { describeImpact } from '../explain/rule-impact';
import { count, formatNumber } from '../text/format';
import { capitalised, joinSentences, listSentences } from '../text/join-sentences';
import { cite, plainText, type Sentence, say, verbatim } from '../text/sentence';
import type { ChangeCause, ChangeSummary } from './change-summary';
import type { BotNames } from './effect';
import type { KeptRule } from './kept-rule';

const NAMED_AT_MOST = 3;

/** A bot's name in a sentence. A token that is not in our table is the site's own text. */
export function sayBot(name: string): Sentence {
  if (isMisspelt(name)) return say`the misspelt token ${cite(name)}`;
  return [knownBot(name) ? botLabel(botNamed(name)) : verbatim(name)];
}

export const nameOfBot = (name: string): string => plainText(sayBot(name));

/** Where `*` is among them, only the major bots are worth naming: "Googlebot and 140 other bots (not Bingbot)". */
function sayMostBots(named: ReadonlySet<string>, first: readonly string[]): Sentence {
  const major = MAJOR_BOTS.map(({ name }) => name);
  const spared = major.filter((name) => !named.has(name));
  const leading = [...new Set([...first, ...major])].filter((name) => named.has(name) && name !== ANY_BOT.name);
  const rest = count(named.size - leading.length, leading.length > 0 ? 'other bot' : 'bot');
  const listed = listSentences([...leading.map(sayBot), [rest]], 4);
  return spared.length > 0 ? say`${listed} (not ${spared.join(' or ')})` : listed;
}

/** The chosen bot first, and the others by purpose where that is shorter: "all 12 AI training bots and Applebot". */
function sayBots(names: readonly string[], chosen?: string): Sentence {
  const named = new Set(names);
  const first = chosen !== undefined && named.has(chosen) ? [chosen] : [];
  if (named.size <= NAMED_AT_MOST) return listSentences([...new Set([...first, ...named])].map(sayBot));
  if (named.has(ANY_BOT.name)) return sayMostBots(named, first);
  const chosenPurpose = first[0] && botNamed(first[0]).purpose;
  const parts = botsByPurpose([...named].filter((name) => name !== chosen)).map(({ purpose, title, bots, isWhole }) => {
    if (bots.length === 1) return sayBot(bots[0]!);
    const isChosenKind = purpose !== 'other' && purpose === chosenPurpose;
    return [`${isWhole ? 'all ' : ''}${formatNumber(bots.length)} ${isChosenKind ? 'other ' : ''}${title} bots`];
  });
  return listSentences([...first.map(sayBot), ...parts], 4);
}

export const describeBots = (names: readonly string[], chosen?: string): string => plainText(sayBots(names, chosen));

interface PurposeShare {
  purpose: Purpose;
  /** The words that go before "bots". */
  title: string;
  bots: string[];
  isWhole: boolean;
}

const PURPOSE_WORDS: Record<Purpose, string> = {
  search: 'search',
  'ai-search': 'AI search',
  'ai-training': 'AI training',
  'ai-user': 'AI user fetch',
  ads: 'ad',
  social: 'social preview',
  seo: 'SEO tool',
  archive: 'archive',
  other: 'other',
};

export function botsByPurpose(names: readonly string[]): PurposeShare[] {
  const bots = names.map(botNamed);
  return (Object.keys(PURPOSE_WORDS) as Purpose[]).flatMap((purpose) => {
    const serving = bots.filter((bot) => bot.purpose === purpose).map(({ name }) => name);
    const all = BOTS.filter((bot) => bot.purpose === purpose && bot.tokens.length > 0);
    const isWhole = purpose !== 'other' && serving.length === all.length;
    return serving.length > 0 ? { purpose, title: PURPOSE_WORDS[purpose], bots: serving, isWhole } : [];
  });
}

export function sayAudience({ bots, perhaps }: BotNames, chosen?: string): Sentence {
  const unsure = perhaps.length > 0 && say`perhaps ${sayBots(perhaps, chosen)}`;
  return joinSentences([sayBots(bots, chosen), unsure], ', and ');
}

export const describeAudience = (names: BotNames, chosen?: string): string => plainText(sayAudience(names, chosen));

/** `proposed` is a draft or another site's file, `live` is the file that is served, and `past` one that may be gone. */
export type Tense = 'proposed' | 'live' | 'past';

/** The verdict that some URLs get, as a label. */
export function turnLabel(allowed: boolean, tense: Tense): string {
  return `${{ proposed: 'Would be', live: 'Now', past: 'Became' }[tense]} ${allowed ? 'allowed' : 'blocked'}`;
}

/** What a cause does, up to the rule's text. */
export function describeFlipCause({ allowed, isAdded, rule, kept }: ChangeCause, tense: Tense = 'live'): string {
  const verb = allowed === isAdded ? 'allow' : 'block';
  const does = {
    proposed: isAdded ? `would ${verb}` : `would no longer ${verb}`,
    live: isAdded ? `now ${verb}s` : `no longer ${verb}s`,
    past: isAdded ? `began to ${verb}` : `stopped ${verb}ing`,
  }[tense];
  return `${isAdded || kept ? 'Line' : 'Old line'} ${(kept ?? rule).line} ${does}`;
}

/** Why a rule that is still in the file no longer counts for a bot. */
export function describeKept({ follows }: KeptRule, bot: string, tense: Tense): Sentence {
  const name = sayBot(bot);
  const does = { proposed: 'would follow', live: 'now follows', past: 'began to follow' }[tense];
  if (!follows) return say`The line is still there, but not in a group for ${name}.`;
  const group = follows.token === bot ? 'its own group' : say`the group for ${verbatim(follows.token)}`;
  return say`The line is still there, but ${name} ${does} ${group}, on line ${follows.line}, and a bot follows only one.`;
}

/** Clicks come from search, so keeping a training bot out costs none. */
export function unitFor(bot: string, chosen: string, unit: string | undefined): string | undefined {
  return bot === chosen || pageRulesOf(botNamed(bot)).buildsIndex ? unit : undefined;
}

/** What a change does to some bots' URLs. */
export type FlipKind =
  'site-blocked' | 'site-allowed' | 'both' | 'blocked' | 'allowed' | 'perhaps-blocked' | 'perhaps-allowed' | 'perhaps';

const VERBS: Record<Tense, { site: string; noLonger: string; urls: string; nothing: string }> = {
  proposed: { site: 'would be', noLonger: 'would no longer be', urls: 'would be', nothing: 'would change' },
  live: { site: 'is now', noLonger: 'is no longer', urls: 'are newly', nothing: 'changes' },
  past: { site: 'became', noLonger: 'stopped being', urls: 'became', nothing: 'changed' },
};

/** A clause such as "some URLs are newly blocked for Googlebot". Headlines and a watched site's events are made of these. */
export function describeFlip(
  flip: FlipKind,
  bots: readonly string[],
  tense: Tense = 'live',
  chosen?: string,
): Sentence {
  const { site, noLonger, urls } = VERBS[tense];
  const words: Record<FlipKind, string> = {
    'site-blocked': `the whole site ${site} blocked`,
    'site-allowed': `the whole site ${noLonger} blocked`,
    both: `some URLs ${urls} blocked, and some allowed,`,
    blocked: `some URLs ${urls} blocked`,
    allowed: `some URLs ${urls} allowed`,
    'perhaps-blocked': 'some URLs may be newly blocked',
    'perhaps-allowed': 'some URLs may be newly allowed',
    perhaps: 'some URLs may differ',
  };
  return [`${words[flip]} for `, ...sayBots(bots, chosen)];
}

function without(names: readonly string[], others: readonly string[]): string[] {
  const excluded = new Set(others);
  return names.filter((name) => !excluded.has(name));
}

type Flip = [FlipKind, bots: string[]];

/** Where bots fare in several ways, only the chosen and the major ones are named, and the rest are counted. */
function inBrief(flips: Flip[], chosen: string): { named: Flip[]; others: number } {
  const isMain = (name: string): boolean => name === chosen || MAJOR_BOTS.some((major) => major.name === name);
  const all = flips.flatMap(([, bots]) => bots);
  const isShort = flips.filter(([, bots]) => bots.length > 0).length < 2 || all.length <= NAMED_AT_MOST;
  if (isShort || !all.some(isMain)) return { named: flips, others: 0 };
  return {
    named: flips.map(([flip, bots]) => [flip, bots.filter(isMain)]),
    others: all.filter((name) => !isMain(name)).length,
  };
}

/** What the change comes to in the user's list, for the chosen bot. Undefined where no listed URL flips. */
export function describeTotals({ totals, bot }: ChangeSummary, tense: Tense, unit?: string): string | undefined {
  const parts = (['blocked', 'allowed'] as const)
    .filter((verdict) => totals[verdict].urls > 0)
    .map(
      (verdict) => `${describeImpact(totals[verdict], unit)} ${turnLabel(verdict === 'allowed', tense).toLowerCase()}`,
    );
  return parts.length > 0 ? `In your list, for ${nameOfBot(bot)}: ${parts.join('; ')}.` : undefined;
}

/** It speaks for every bot, the chosen one first, and says "proved" only of a finished search. */
export function describeChange(summary: ChangeSummary, tense: Tense = 'live', { flipsFirst = false } = {}): Sentence {
  const { complete, total, nowBlocked, nowAllowed, closedTo, openedTo, bot } = summary;
  if (total === 0) return [complete ? 'Proved: no URL changes for any bot' : 'Could not prove that no URL changes'];
  const blocked = without(nowBlocked.bots, closedTo);
  const allowed = without(nowAllowed.bots, openedTo);
  const onlyBlocked = without(blocked, allowed);
  const sure = [...nowBlocked.bots, ...nowAllowed.bots];
  const perhaps = [...nowBlocked.perhaps, ...nowAllowed.perhaps];
  // A doubt makes the headline only where nothing is certain, or where it is about the chosen bot.
  const doubted = perhaps.filter((name) => sure.length === 0 || (name === bot && !sure.includes(bot)));
  const partial: Flip[] = [
    ['both', without(blocked, onlyBlocked)],
    ['blocked', onlyBlocked],
    ['allowed', without(allowed, blocked)],
  ];
  const { named, others } = inBrief(partial, bot);
  const flips: Flip[] = [['site-blocked', closedTo], ['site-allowed', openedTo], ...named, ['perhaps', doubted]];
  const sentences = flips
    .filter(([, bots]) => bots.length > 0)
    .sort(([, a], [, b]) => Number(b.includes(bot)) - Number(a.includes(bot)))
    .map(([flip, bots]) => capitalised(describeFlip(flip, bots, tense, bot)));
  if (others > 0) sentences.push([`Some URLs differ for ${count(others, 'other bot')} too`]);
  const isSpared = complete && !sure.includes(bot) && !perhaps.includes(bot);
  const spared = isSpared && say`Nothing ${VERBS[tense].nothing} for ${sayBot(bot)}`;
  return joinSentences(flipsFirst ? [...sentences, spared] : [spared, ...sentences], '. ');
}
