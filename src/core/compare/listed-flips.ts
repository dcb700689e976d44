import { getOrInsertComputed } from '../get-or-insert';
import { type Dialect, matchingKey } from '../robots/dialect';
import type { Rule } from '../robots/file';
import { ROBOTS_PATH } from '../robots/matcher';
import { matchedPath } from '../robots/path';
import { bestMatch, type Pattern } from '../robots/pattern';
import { indexPatterns } from '../robots/pattern-index';
import { winnerAmong } from '../robots/rule-set';
import type { Task } from '../task';
import type { Inlinks } from '../urls/inlinks';
import { isBlocking, type KeyedPattern, patternsOnlyIn } from './differing-patterns';
import { type Audience, causeKey } from './effect';

/** A list's URLs by path: one path on two hosts is one URL of the file that is being compared. */
export interface ListedPaths {
  paths: string[];
  /** The first URL with each path. */
  urls: string[];
  weights?: number[];
  inlinksOf?: (url: string) => Inlinks | undefined;
}

export function byPath(urls: readonly string[], weights?: ArrayLike<number>): ListedPaths {
  const places = new Map<string, number>();
  const listed: ListedPaths = { paths: [], urls: [], weights: weights && [] };
  urls.forEach((url, row) => {
    const path = matchedPath(url);
    const place = getOrInsertComputed(places, path, () => {
      listed.urls.push(url);
      return listed.paths.push(path) - 1;
    });
    if (listed.weights) listed.weights[place] = (listed.weights[place] ?? 0) + (weights![row] || 0);
  });
  return listed;
}

export interface ListedFlip {
  /** The URL's index in the list. */
  place: number;
  allowed: boolean;
  before?: Rule;
  after?: Rule;
}

const PAUSE_EVERY = 2048;

/** Cached, since the list stays the same while the user types. */
const spellings = new WeakMap<ListedPaths, Map<number, string[]>>();

function pathsIn(dialect: Dialect, listed: ListedPaths): string[] {
  const byDialect = getOrInsertComputed(spellings, listed, () => new Map());
  return getOrInsertComputed(byDialect, matchingKey(dialect), () =>
    listed.paths.map((path) => matchedPath(path, dialect)),
  );
}

const rankOf = (pattern: Pattern | undefined): number => pattern?.rank ?? -1;

function bestAmong(patterns: readonly KeyedPattern[]): (path: string) => Pattern | undefined {
  if (patterns.length === 0) return () => undefined;
  const index = indexPatterns(patterns.map(({ pattern }) => pattern));
  return (path) => bestMatch(index(path), path);
}

/** By `causeKey`. It asks the earlier file wherever that will do, since its index outlasts a keystroke. */
export function* listedFlips({ before, after }: Audience, listed: ListedPaths): Task<Map<string, ListedFlip[]>> {
  const paths = pathsIn(after.dialect, listed);
  const bestAdded = bestAmong(patternsOnlyIn(after, before));
  const bestRemoved = bestAmong(patternsOnlyIn(before, after));
  const flips = new Map<string, ListedFlip[]>();
  for (let place = 0; place < paths.length; place++) {
    if (place % PAUSE_EVERY === 0) yield;
    const path = paths[place]!;
    const gained = bestAdded(path);
    const lost = bestRemoved(path);
    if ((!gained && !lost) || path === ROBOTS_PATH) continue;
    const was = winnerAmong(before.parts, path);
    const isOutranked = rankOf(gained) > rankOf(was);
    if (!isOutranked && rankOf(lost) < rankOf(was)) continue;
    const is = isOutranked ? gained : winnerAmong(after.parts, path);
    const allowed = !isBlocking(is);
    if (allowed !== isBlocking(was)) continue;
    const isAdded = is !== undefined && is.rule === gained?.rule && is.rank === gained.rank;
    const flip = { place, allowed, before: was?.rule, after: is?.rule };
    getOrInsertComputed(flips, causeKey(allowed, isAdded, (isAdded ? is : was)!.rule), () => []).push(flip);
  }
  return flips;
}
