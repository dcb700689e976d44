// What is kept of a log: counts of bots' hits. No address, and of visitors only their number and days.

import { hashOf } from '../../text/hash';
import { originOf, robotsUrl } from '../../urls/web-url';
import type { UrlList } from '../rows/url-list';
import type { NotRead } from '../unpack/not-read';
import { type DayRange, NO_DAY } from './days';

/** `claimed`: only the user agent says so. `unlisted`: the address is not in its operator's list. */
export type Proof = 'claimed' | 'verified' | 'unlisted';

/** What hits have in common that are counted together. */
export interface HitKind {
  bot: string;
  day: number;
  /** 0 where the log has none. */
  status: number;
  proof: Proof;
}

interface Verification {
  /** For each bot whose hits were checked, the day of its list. */
  listDays: Record<string, number>;
  /** No hit passed, so the addresses may be a proxy's, and the unlisted hits count like claimed ones. */
  suspectsProxy: boolean;
}

export interface LogSummary {
  botHits: number;
  visitorHits: number;
  /** Lines that are no request for a URL. */
  unread: number;
  /** Bot hits that were left out, because the log names too many bots. */
  uncounted: number;
  /** The limit at which reading ended. */
  stopped?: string;
  hasAddresses: boolean;
  verification?: Verification;
  /** The same for the same requests, however they were packed. */
  fingerprint: string;
  /** A hash of each file's first lines, which a longer copy of it shares. */
  starts: number[];
}

export const lineCount = ({ botHits, visitorHits, unread, uncounted }: LogSummary): number =>
  botHits + visitorHits + unread + uncounted;

/** Whether a log is an earlier copy of another, from before that one grew. */
export function isShorterCopy(log: LogSummary, other: LogSummary): boolean {
  const isOneFileEach = log.starts.length === 1 && other.starts.length === 1;
  return isOneFileEach && log.starts[0] === other.starts[0] && lineCount(log) < lineCount(other);
}

/** Whether a log has every hit of another, so that the two together would count them twice. */
export const holdsAllOf = (log: LogSummary, other: LogSummary): boolean =>
  log.fingerprint === other.fingerprint || isShorterCopy(other, log);

export interface Log extends LogSummary {
  list: UrlList;
  kinds: HitKind[];
  /** For each URL, pairs of a kind's index and its hits. */
  hits: number[][];
  /** Such pairs for the hits from unlisted addresses, whose URLs are not kept. */
  unlisted: number[];
  /** For each of its files. Absent for a very large log, and for one that an earlier version saved. */
  times?: FileTimes[];
  /** Days on which it has visitors, which tell a day without bots from a gap. */
  visitorDays?: number[];
  /** Set on its way to the totals, where we cannot tell whether another file holds some of its hits. */
  mayOverlap?: true;
  /** The other files of its archive. */
  notRead?: NotRead[];
}

type HitTaker = (kind: HitKind, hits: number) => void;

export function eachKindIn({ kinds }: Log, pairs: readonly number[], take: HitTaker): void {
  for (let at = 0; at < pairs.length; at += 2) take(kinds[pairs[at]!]!, pairs[at + 1]!);
}

export const eachKindOn = (log: Log, index: number, take: HitTaker): void => eachKindIn(log, log.hits[index]!, take);

export const isRobotsUrl = (url: string): boolean => url.endsWith('/robots.txt') && url === robotsUrl(originOf(url));

/** From the first day of some logs to their last. */
export function daysOf(logs: readonly Log[]): DayRange | undefined {
  const days = logs.flatMap(({ kinds }) => kinds.map(({ day }) => day)).filter((day) => day !== NO_DAY);
  if (days.length === 0) return undefined;
  return { from: days.reduce((a, b) => Math.min(a, b)), to: days.reduce((a, b) => Math.max(a, b)) };
}

export const hitsIn = (items: readonly { hits: number }[]): number => items.reduce((sum, { hits }) => sum + hits, 0);

/** The hits under each key, the most first. */
export function hitsBy<Item extends { hits: number }, Key>(
  items: readonly Item[],
  keyOf: (item: Item) => Key,
): [key: Key, hits: number][] {
  return [...Map.groupBy(items, keyOf)]
    .map(([key, own]): [Key, number] => [key, hitsIn(own)])
    .sort((a, b) => b[1] - a[1]);
}

export type CountedHits = HitKind & { hits: number };

export function unpackHits(log: Log, pairs: readonly number[]): CountedHits[] {
  const all: CountedHits[] = [];
  eachKindIn(log, pairs, ({ bot, day, status, proof }, hits) => all.push({ bot, day, status, proof, hits }));
  return all;
}

/** Without the fake ones. */
export function countedHitsIn(log: Log): number {
  let sum = 0;
  for (const pairs of log.hits) eachKindIn(log, pairs, (_kind, hits) => (sum += hits));
  return sum;
}

/**
 * The seconds of one file's hits, which tell a hit that two logs both hold from two that are alike. Each hit has three
 * numbers: its second of the day less that of the hit before, its URL and its kind's index. The URL is its index, or
 * for a fake hit, whose URL is not kept, its hash made negative.
 */
export type FileTimes = number[];

export const NUMBERS_PER_HIT = 3;

export const unkeptUrl = (url: string): number => -1 - (hashOf(url) >>> 0);
