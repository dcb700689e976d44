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
import type { Inlinks } from '../urls/inlinks';
import { type KeyedPattern, patternsOnlyIn } from './differing-patterns';
import type { Audience } from './effect';
import { causeKey } from './effect';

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
  return getOrInsertComputed(
    getOrInsertComputed(spellings, listed, () => new Map()),
    matchingKey(dialect),
    () => listed.paths.map((path) => matchedPath(path, dialect)),
  );
}

type Winners = [was: Pattern | undefined, is: Pattern | undefined];

function bestAmong(patterns: readonly KeyedPattern[]): (path: string) => Pattern | undefined {
  if (patterns.length === 0) return () => undefined;
  const index = indexPatterns(patterns.map(({ pattern }) => pattern));
  return (path) => bestMatch(index(path), path);
}

/**
 * Gives a function for a path's winners. It gives nothing for a path that no changed rule matches, which cannot flip.
 * Where only one file's own rules match, the other's winner is all that they have to beat, so one index is enough.
 */
function winnersFor({ before, after }: Audience, added: KeyedPattern[]): (path: string) => Winners | undefined {
  const [bestAdded, bestRemoved] = [bestAmong(added), bestAmong(patternsOnlyIn(before, after))];
  return (path) => {
    const [gained, lost] = [bestAdded(path), bestRemoved(path)];
    if (gained && lost) return [winnerAmong(before.parts, path), winnerAmong(after.parts, path)];
    const changed = gained ?? lost;
    if (!changed) return undefined;
    const rival = winnerAmong((gained ? before : after).parts, path);
    if (rival && rival.rank >= changed.rank) return undefined;
    return gained ? [rival, gained] : [lost, rival];
  };
}

/** By `causeKey`. */
export function* listedFlips(audience: Audience, listed: ListedPaths): Task<Map<string, ListedFlip[]>> {
  const paths = pathsIn(audience.after.dialect, listed);
  const added = patternsOnlyIn(audience.after, audience.before);
  const winnersOn = winnersFor(audience, added);
  const isNew = new Set(added.map(({ key }) => key));
  const newness = new Map<Pattern, boolean>();
  const flips = new Map<string, ListedFlip[]>();
  for (let place = 0; place < paths.length; place++) {
    if (place % PAUSE_EVERY === 0) yield;
    const path = paths[place]!;
    const winners = path !== ROBOTS_PATH && winnersOn(path);
    if (!winners) continue;
    const [was, is] = winners;
    const allowed = !is || !blocks(is.rule);
    if (allowed === (!was || !blocks(was.rule))) continue;
    const isAdded = is !== undefined && getOrInsertComputed(newness, is, () => isNew.has(patternKey(is)));
    const flip = { place, allowed, before: was?.rule, after: is?.rule };
    getOrInsertComputed(flips, causeKey(allowed, isAdded, (isAdded ? is : was)!.rule), () => []).push(flip);
  }
  return flips;
}
