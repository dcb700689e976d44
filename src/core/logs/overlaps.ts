// Counts each hit once where log files overlap, while the logs of two servers add up.
//
// Hits are alike when they share their second, URL, bot and status. Over the time that two files both cover, nearly all
// hits are alike if they are of one log, and hardly any if they are of two servers.
import { getOrInsertComputed } from '../get-or-insert';
import { DAY_SECONDS, NO_DAY } from '../import/logs/days';
import { hitsIn, type Log, NUMBERS_PER_HIT, type Proof, unkeptUrl } from '../import/logs/log';
import { hashOf } from '../text/hash';

/** Shares of alike hits. Between the two we ask. */
const ONE_LOG = 0.9;
const TWO_SERVERS = 0.1;
/** Where two files meet only at their ends, more alike hits than this are no ordinary seam. */
const MOST_AT_A_SEAM = 20;
/** In the place of a fake hit's URL, where not even its hash was kept. */
const NO_URL = -1;

/** What the user has said of an overlap, by its key: whether its hits count once. */
export type OverlapAnswers = Record<string, boolean>;

export interface Overlap {
  key: string;
  /** Two logs' indexes, or the same twice for the files of one archive. */
  between: [number, number];
  /** The hits that are alike. */
  hits: number;
  countsOnce: boolean;
  /** Set where we cannot tell, and the user has not said. */
  isOpen: boolean;
}

/** A file, or a whole log whose files were not kept apart. */
interface Piece {
  owner: number;
  log: Log;
  hasClock: boolean;
  each(take: (time: number, url: number, kind: number, hits: number) => void): void;
}

/** Hits of one piece that are alike. */
interface Entry {
  piece: Piece;
  time: number;
  url: number;
  kind: number;
  hits: number;
  /** Those of `hits` that no earlier piece holds. */
  kept: number;
}

/** How finely times are compared, and the periods in which alike hits are looked for. In seconds. */
const BY_SECOND = { step: 1, period: 3600 };
const BY_DAY = { step: DAY_SECONDS, period: DAY_SECONDS };

type Grain = typeof BY_SECOND;

/** For each log and URL, the hits to leave out by kind. All fake hits are under `NO_URL`. */
type Repeats = Map<number, Map<number, number>>[];

function piecesOf(log: Log, owner: number): Piece[] {
  const startOf = (kind: number): number => log.kinds[kind]!.day * DAY_SECONDS;
  const eachCount: Piece['each'] = (take) => {
    for (const [url, pairs] of [...log.hits.entries(), [NO_URL, log.unlisted] as const])
      for (let at = 0; at < pairs.length; at += 2) take(startOf(pairs[at]!), url, pairs[at]!, pairs[at + 1]!);
  };
  if (!log.times) return [{ owner, log, hasClock: false, each: eachCount }];
  return log.times.map((file) => ({
    owner,
    log,
    // A log may give only dates.
    hasClock: file.some((step, at) => at % NUMBERS_PER_HIT === 0 && step !== 0),
    each(take) {
      for (let at = 0, second = 0; at < file.length; at += NUMBERS_PER_HIT) {
        second += file[at]!;
        take(startOf(file[at + 2]!) + second, file[at + 1]!, file[at + 2]!, 1);
      }
    },
  }));
}

/** The first and last time of each piece, and the periods in which it meets another that it is to be compared with. */
function survey(pieces: readonly Piece[], { step, period }: Grain) {
  const spans = new Map<Piece, { from: number; to: number }>();
  const byPeriod = new Map<number, Piece[]>();
  for (const piece of pieces) {
    const span = { from: Infinity, to: -Infinity };
    const periods = new Set<number>();
    piece.each((time) => {
      periods.add(Math.floor(time / period));
      if (time === NO_DAY) return;
      span.from = Math.min(span.from, time - (time % step));
      span.to = Math.max(span.to, time - (time % step));
    });
    spans.set(piece, span);
    for (const each of periods) getOrInsertComputed(byPeriod, each, () => []).push(piece);
  }
  const isShared = (all: Piece[]): boolean => all.length > 1 && (step === 1 || all.some(({ hasClock }) => !hasClock));
  return { spans, shared: new Set([...byPeriod].flatMap(([each, all]) => (isShared(all) ? each : []))) };
}

/** Groups of alike hits, each in the order of the pieces. */
function alikeHits(pieces: readonly Piece[], shared: ReadonlySet<number>, { step, period }: Grain): Entry[][] {
  const periods = new Map([...shared].map((each) => [each, new Map<number, Entry[]>()]));
  for (const piece of pieces) {
    const { kinds, list } = piece.log;
    const kindHashes = new Map<number, number>();
    piece.each((exact, url, kind, hits) => {
      const groups = periods.get(Math.floor(exact / period));
      if (!groups) return;
      const time = exact - (exact % step);
      const { bot, status } = kinds[kind]!;
      const urlMark = url >= 0 ? unkeptUrl(list.urls[url]!) : step === 1 ? url : NO_URL;
      const mark = urlMark ^ getOrInsertComputed(kindHashes, kind, () => hashOf(`${bot.toLowerCase()} ${status}`));
      const group = getOrInsertComputed(groups, (time % period) * 2 ** 32 + (mark >>> 0), () => []);
      const own = group.findLast((entry) => entry.piece === piece && entry.kind === kind && entry.url === url);
      if (own) own.kept = own.hits += hits;
      else group.push({ piece, time, url, kind, hits, kept: hits });
    });
  }
  return [...periods.values()].flatMap((groups) => [...groups.values()]);
}

/** Leaves out those of a piece's hits that the earlier entries have kept. A real hit and a fake one may be alike. */
function dropRepeats(own: readonly Entry[], earlier: readonly Entry[]): void {
  const proofOf = ({ piece, kind }: Entry): Proof => piece.log.kinds[kind]!.proof;
  const left = earlier.map(({ kept }) => kept);
  for (const needsSameProof of [true, false])
    for (const entry of own)
      for (const [at, other] of earlier.entries()) {
        if (needsSameProof && proofOf(entry) !== proofOf(other)) continue;
        const repeats = Math.min(entry.kept, left[at]!);
        entry.kept -= repeats;
        left[at]! -= repeats;
      }
}

/** Takes each piece's entries in a group, with those of the pieces before it. */
function eachLater(
  groups: readonly Entry[][],
  take: (piece: Piece, own: Entry[], earlier: [Piece, Entry[]][]) => void,
): void {
  for (const group of groups) {
    if (group[0]!.piece === group.at(-1)!.piece) continue;
    const byPiece = [...Map.groupBy(group, ({ piece }) => piece)];
    for (let at = 1; at < byPiece.length; at++) take(...byPiece[at]!, byPiece.slice(0, at));
  }
}

interface Evidence {
  alike: number;
  /** Those of `alike` that lie strictly within the time that both cover. A file may end in the middle of a second. */
  alikeWithin: number;
  isWithin: (time: number) => boolean;
}

/** `within` is the smaller of the two pieces' hits in the time that both cover. Undefined for two servers. */
function likenessOf({ alike, alikeWithin }: Evidence, within: number, hasClocks: boolean) {
  if (within === 0) return { isOneLog: true, isSure: alike <= MOST_AT_A_SEAM };
  const share = alikeWithin / within;
  if (share < TWO_SERVERS) return undefined;
  // Two servers may well get the same requests on a day, but hardly in the same seconds.
  return hasClocks ? { isOneLog: true, isSure: share >= ONE_LOG } : { isOneLog: share >= ONE_LOG, isSure: false };
}

/** Gives whether the hits that two pieces have alike count once. */
type Decide = (earlier: Piece, later: Piece, likeness: { isOneLog: boolean; isSure: boolean }, hits: number) => boolean;

/** Gives the entries that an earlier piece holds some of. */
function findRepeats(pieces: readonly Piece[], grain: Grain, decide: Decide): Entry[] {
  const hasClocks = grain === BY_SECOND;
  const { spans, shared } = survey(pieces, grain);
  const groups = alikeHits(pieces, shared, grain);
  const evidence = new Map<Piece, Map<Piece, Evidence>>();

  function noEvidence(a: Piece, b: Piece): Evidence {
    const from = Math.max(spans.get(a)!.from, spans.get(b)!.from);
    const to = Math.min(spans.get(a)!.to, spans.get(b)!.to);
    const isUndated = from === Infinity;
    const isWithin = (time: number): boolean =>
      hasClocks ? time > from && time < to : isUndated || (time >= from && time <= to);
    return { alike: 0, alikeWithin: 0, isWithin };
  }

  eachLater(groups, (later, own, before) => {
    // Two pieces with clocks have been compared by those.
    if (!hasClocks && later.hasClock) return;
    const against = getOrInsertComputed(evidence, later, () => new Map<Piece, Evidence>());
    for (const [earlier, others] of before) {
      const found = getOrInsertComputed(against, earlier, () => noEvidence(earlier, later));
      const alike = Math.min(hitsIn(own), hitsIn(others));
      found.alike += alike;
      if (found.isWithin(own[0]!.time)) found.alikeWithin += alike;
    }
  });
  if (evidence.size === 0) return [];

  const entries = Map.groupBy(groups.flat(), ({ piece }) => piece);
  const hitsWithin = (piece: Piece, { isWithin }: Evidence): number =>
    hitsIn(entries.get(piece)!.filter(({ time }) => isWithin(time)));
  for (const [later, own] of evidence)
    for (const [earlier, found] of own) {
      const likeness = likenessOf(found, Math.min(hitsWithin(earlier, found), hitsWithin(later, found)), hasClocks);
      if (!likeness || !decide(earlier, later, likeness, found.alike)) own.delete(earlier);
    }

  eachLater(groups, (later, own, before) => {
    const ofSameLog = before.flatMap(([earlier, others]) => (evidence.get(later)?.has(earlier) ? others : []));
    dropRepeats(own, ofSameLog);
  });
  return groups.flatMap((group) => group.filter(({ hits, kept }) => kept < hits));
}

function without(log: Log, repeats: Repeats[number]): Log {
  if (repeats.size === 0) return log;
  function less(pairs: number[], url: number): number[] {
    const own = repeats.get(url);
    if (!own) return pairs;
    return pairs.flatMap((kind, at) => {
      const left = at % 2 ? 0 : pairs[at + 1]! - (own.get(kind) ?? 0);
      return left > 0 ? [kind, left] : [];
    });
  }
  return { ...log, hits: log.hits.map(less), unlisted: less(log.unlisted, NO_URL) };
}

/** A hit stays in the first piece that has it, so those that know most of it come first. */
const rankOf = ({ hasClock, log }: Piece): number => (hasClock ? 0 : 2) + (log.verification ? 0 : 1);

/** The same logs, each without the hits that another file holds too. */

export function countOnce(logs: readonly Log[], answers: OverlapAnswers = {}): { logs: Log[]; overlaps: Overlap[] } {
  const pieces = logs.flatMap(piecesOf).sort((a, b) => rankOf(a) - rankOf(b));
  if (pieces.length < 2) return { logs: [...logs], overlaps: [] };
  const overlaps = new Map<string, Overlap>();

  const decide: Decide = (earlier, later, { isOneLog, isSure }, hits) => {
    const key = [earlier.log.fingerprint, later.log.fingerprint].sort().join(' ');
    const countsOnce = answers[key] ?? isOneLog;
    const between: Overlap['between'] = [earlier.owner, later.owner];
    const overlap = getOrInsertComputed(overlaps, key, () => ({ key, between, hits: 0, countsOnce, isOpen: false }));
    overlap.hits += hits;
    overlap.countsOnce ||= countsOnce;
    overlap.isOpen ||= !isSure && answers[key] === undefined;
    return countsOnce;
  };

  const repeats: Repeats = logs.map(() => new Map());
  const timed = pieces.filter(({ hasClock }) => hasClock);
  const repeated = [
    ...findRepeats(timed, BY_SECOND, decide),
    ...(timed.length < pieces.length ? findRepeats(pieces, BY_DAY, decide) : []),
  ];
  for (const { piece, url, kind, hits, kept } of repeated) {
    const own = getOrInsertComputed(repeats[piece.owner]!, Math.max(url, NO_URL), () => new Map<number, number>());
    own.set(kind, (own.get(kind) ?? 0) + hits - kept);
  }
  const all = [...overlaps.values()];
  const inDoubt = new Set(all.flatMap(({ isOpen, between }) => (isOpen ? between : [])));
  const counted = logs.map((log, at) => without(inDoubt.has(at) ? { ...log, mayOverlap: true } : log, repeats[at]!));
  return { logs: counted, overlaps: all };
}
