import { isControlToken, knownBot } from './lookup';
import { BOTS } from './table';

/** The URL or email address in a bot's header often holds another bot's name, so it is removed first. */
const CONTACT = /(https?:\/\/|www\.)[^\s;)]+|[\w.-]{1,64}@[\w.-]+/g;
/** Feed readers say "like Googlebot" to be let in, as browsers say "like Gecko". */
const LIKENESS =
  /\b(?:like|not|similar to|compatible with|based on|fake)[ -]+[\w.-]+|[\w.-]{1,64}-(?:like|compatible)\b/gi;
const LONGEST_READ = 600;

const KINDS = /bot|crawler|spider/i;
const names = BOTS.filter((bot) => !isControlToken(bot)).map(({ name }) => name.replace(/[^\w -]/g, '\\$&'));
const known = names.toSorted((a, b) => b.length - a.length).join('|');
/** Cubot is a make of phone, not a bot. */
const unlisted = `(?!cubot)[a-z][\\w-]{0,30}?(?:${KINDS.source})(?:-[a-z]{1,20})?`;
/** Yandex's apps name it too, but only its bots say "compatible". */
const yandex = `(?<=compatible; )Yandex[a-z]{1,40}`;
/** After a known name, these say only how that bot fetches, as in `DuckDuckBot-Https`. */
const manner = '(?:-(?:https?|mobile|desktop|render))?';
const NAME = new RegExp(`(?<![\\w-])(?:(${known})${manner}|(${yandex}|${unlisted}))(?![\\w-])`, 'i');
const HINT = new RegExp([KINDS.source, 'Yandex', ...names.filter((name) => !KINDS.test(name))].join('|'), 'i');

/** A quick first test: true for every bot, and false for most visitors. */
export function mayNameBot(userAgent: string): boolean {
  return HINT.test(userAgent);
}

/**
 * The first bot that a User-Agent header names: one of the table, or else a word that calls itself a bot, crawler or
 * spider. Undefined for a visitor. Anyone can send any header, so this is a claim and no proof.
 */
export function botInUserAgent(userAgent: string): string | undefined {
  const found = NAME.exec(userAgent.slice(0, LONGEST_READ).replace(CONTACT, ' ').replace(LIKENESS, ' '));
  const name = found?.[1] ?? found?.[2];
  return name && (knownBot(name)?.name ?? name);
}
