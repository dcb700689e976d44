import { getOrInsertComputed } from '../get-or-insert';
import type { Dialect } from '../robots/dialect';
import { matchingKey } from '../robots/dialect';
import { ROBOTS_PATH } from '../robots/matcher';
import { matchedPath } from '../robots/path';
import type { Pattern } from '../robots/pattern';
import { bestMatch, patternKey } from '../robots/pattern';
import { indexPatterns } from '../robots/pattern-index';
import type { Rule } from '../robots/record';
import { blocks } from '../robots/record';
import { winnerAmong } from '../robots/rule-set';
import type { Task } from '../task';
import type { Audience } from './effect';
import { causeKey } from './effect';
import { patternsOnlyIn } from './partners';

/** A list's URLs by path: one path on two hosts is one URL of the file that is being compared. */
export interface ListedPaths {
  paths: string[];
  /** The first URL with each path. */
  urls: string[];
  weights?: number[];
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
  return getOrInsertComputed(
    getOrInsertComputed(spellings, listed, () => new Map()),
    matchingKey(dialect),
    () => listed.paths.map((path) => matchedPath(path, dialect)),
  );
}

/** By `causeKey`. Only a URL that a changed rule matches can flip, so the rest are set aside unjudged. */
export function* listedFlips({ before, after }: Audience, listed: ListedPaths): Task<Map<string, ListedFlip[]>> {
  const paths = pathsIn(after.dialect, listed);
  const added = patternsOnlyIn(after, before).map(([, pattern]) => pattern);
  const changed = indexPatterns([...added, ...patternsOnlyIn(before, after).map(([, pattern]) => pattern)]);
  const isNew = new Set(added.map(patternKey));
  const newness = new Map<Pattern, boolean>();
  const flips = new Map<string, ListedFlip[]>();
  for (let place = 0; place < paths.length; place++) {
    if (place % PAUSE_EVERY === 0) yield;
    const path = paths[place]!;
    if (!bestMatch(changed(path), path) || path === ROBOTS_PATH) continue;
    const [was, is] = [winnerAmong(before.parts, path), winnerAmong(after.parts, path)];
    const allowed = !is || !blocks(is.rule);
    if (allowed === (!was || !blocks(was.rule))) continue;
    const isAdded = is !== undefined && getOrInsertComputed(newness, is, () => isNew.has(patternKey(is)));
    const flip = { place, allowed, before: was?.rule, after: is?.rule };
    getOrInsertComputed(flips, causeKey(allowed, isAdded, (isAdded ? is : was)!.rule), () => []).push(flip);
  }
  return flips;
}
