import { blocks, type Rule } from '../robots/file';
import { ROBOTS_PATH } from '../robots/matcher';
import { matchedPath } from '../robots/path';
import type { Pattern } from '../robots/pattern';
import { type EffectiveRules, type RuleSet, winnerAmong } from '../robots/rule-set';
import type { Task } from '../task';
import { type Budget, costOfTries } from './budget';
import { EVERY_PATH } from './common-paths';
import { type KeyedPattern, partsNear, patternsOnlyIn } from './differing-patterns';
import { exampleFor, NO_EXAMPLE } from './example-path';
import { partnersOf, type Shape, shapesOf } from './partners';

/*
 * Say that path p is blocked in X by rule B, and allowed in Y by rule A or by no rule. Keep of p only the letters
 * that B or A spell out, with a hole where both were in a star. A rule can match a hole only with a star, so this
 * general path meets no rival that p did not: B and A still win, and it flips too. Trying every general path of
 * every pair therefore misses nothing.
 */

/** One pair of deciding rules between which some URL flips. */
export interface Change {
  /** An example that flips. */
  path: string;
  /** Its new verdict. */
  allowed: boolean;
  /** The rules that decide. Undefined where none matches. */
  before: Rule | undefined;
  after: Rule | undefined;
  /** Whether `after` is new to this bot. If not, the change comes of `before` being gone. */
  isAdded: boolean;
}

export interface Difference {
  /** False when the budget ran out, so that there may be more changes. With no changes, true is a proof. */
  complete: boolean;
  changes: Change[];
}

const PAIR_COST = 20;
const PAUSE_EVERY = 100_000;

/** One of the two files, as the search needs it. */
interface Side {
  parts: RuleSet[];
  /** The patterns that the other side lacks, and their keys. */
  own: KeyedPattern[];
  ownKeys: Set<string>;
}

type Pair = [block: Shape, allow: Shape | undefined];

/**
 * The pairs of a blocking and an allowing rule that could flip a URL; "no rule" counts as allowing. Two rules that are
 * in both files cannot swap ranks, so one rule of each pair was added or removed. Pairs are grouped by that cause: the
 * later file's rule if it is new, or else the earlier file's.
 */
function* pairsByCause(blocking: Side, allowing: Side, allowed: boolean): Generator<[Shape, Iterable<Pair>]> {
  function* againstBlocks(allow: Shape): Generator<Pair> {
    for (const block of partnersOf(allow, blocking.parts, 'blocking'))
      if (allowed || !blocking.ownKeys.has(block.key)) yield [block, allow];
  }
  function* againstAllows(block: Shape): Generator<Pair> {
    for (const allow of partnersOf(block, allowing.parts, 'allowing'))
      if (!allowed || !allowing.ownKeys.has(allow.key)) yield [block, allow];
  }
  const ownBlocks = blocking.own.filter(({ pattern }) => blocks(pattern.rule)).flatMap(shapesOf);
  const ownAllows = allowing.own.filter(({ pattern }) => !blocks(pattern.rule)).flatMap(shapesOf);
  // The plainest changes first, in case the budget ends.
  for (const block of ownBlocks) yield [block, [[block, undefined]]];
  for (const allow of ownAllows) yield [allow, againstBlocks(allow)];
  for (const block of ownBlocks) yield [block, againstAllows(block)];
}

interface Search {
  budget: Budget;
  /** A URL whose own flip is not to be reported. */
  except?: string;
  /**
   * Report only one change for each rule that causes any. A wildcard rule would otherwise give one for every opposing
   * rule.
   */
  oncePerCause?: boolean;
}

/** Every way in which two sets of effective rules differ. Their dialects must escape paths in the same way. */
export function* differenceBetween(before: EffectiveRules, after: EffectiveRules, search: Search): Task<Difference> {
  const { budget, except, oncePerCause } = search;
  if (budget.left <= 0) return { complete: false, changes: [] };
  const { dialect } = after;
  const removed = patternsOnlyIn(before, after);
  const added = patternsOnlyIn(after, before);
  if (removed.length + added.length === 0) return { complete: true, changes: [] };
  const sideOf = (effective: EffectiveRules, own: KeyedPattern[]): Side => ({
    parts: partsNear(effective, [...removed, ...added]),
    own,
    ownKeys: new Set(own.map(({ key }) => key)),
  });
  const earlier = sideOf(before, removed);
  const later = sideOf(after, added);
  const skipped = [ROBOTS_PATH, except && matchedPath(except, dialect)];
  const changes = new Map<string, Change>();
  let lacksExample = false;
  let pauseAt = budget.left;

  function winnerOn({ parts }: Side, path: string): Pattern | undefined {
    const tries = (): number => parts.reduce((sum, part) => sum + part.tries, 0);
    const triedBefore = tries();
    const winner = winnerAmong(parts, path);
    budget.left -= costOfTries(tries() - triedBefore, path);
    return winner;
  }

  /** Gives whether the pair has a change. */
  function tryPair([block, allow]: Pair, allowed: boolean): boolean {
    const [blocking, allowing] = allowed ? [earlier, later] : [later, earlier];
    // If the higher-ranking rule is in both files, it beats the other in both, so this pair flips nothing.
    const blockWins = !allow || block.pattern.rank > allow.pattern.rank;
    if (!(blockWins ? blocking.ownKeys.has(block.key) : allowing.ownKeys.has(allow.key))) return false;
    const pair = `${allowed} ${block.pattern.rule.line} ${allow?.pattern.rule.line}`;
    if (changes.has(pair)) return false;

    const flipsByPair = (path: string): boolean =>
      !skipped.includes(path) &&
      winnerOn(blocking, path)?.rule === block.pattern.rule &&
      winnerOn(allowing, path)?.rule === allow?.pattern.rule;
    const path = exampleFor(block.glob, allow?.glob ?? EVERY_PATH, flipsByPair, dialect, budget);
    if (path === NO_EXAMPLE) lacksExample = true;
    if (typeof path !== 'string') return false;
    const [was, is] = allowed ? [block, allow] : [allow, block];
    const isAdded = is !== undefined && later.ownKeys.has(is.key);
    changes.set(pair, { path, allowed, before: was?.pattern.rule, after: is?.pattern.rule, isAdded });
    return true;
  }

  for (const allowed of [false, true]) {
    const settled = new Set<Rule>();
    for (const [{ pattern }, pairs] of pairsByCause(allowed ? earlier : later, allowed ? later : earlier, allowed)) {
      if (settled.has(pattern.rule) || budget.left <= 0) continue;
      for (const pair of pairs) {
        budget.left -= PAIR_COST;
        if (budget.left <= 0) break;
        if (budget.left < pauseAt) {
          pauseAt = budget.left - PAUSE_EVERY;
          yield;
        }
        if (!tryPair(pair, allowed) || !oncePerCause) continue;
        settled.add(pattern.rule);
        break;
      }
    }
  }
  return { complete: budget.left > 0 && !lacksExample, changes: [...changes.values()] };
}
