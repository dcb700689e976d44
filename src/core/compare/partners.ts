import { getOrInsertComputed } from '../get-or-insert';
import { blocks } from '../robots/file';
import type { Pattern } from '../robots/pattern';
import type { RuleSet } from '../robots/rule-set';
import { type Glob, globsOf, headOf } from './common-paths';
import type { KeyedPattern } from './differing-patterns';

/** A pattern with one of its globs. */
export interface Shape extends KeyedPattern {
  glob: Glob;
  head: string;
}

export function shapesOf({ key, pattern }: KeyedPattern): Shape[] {
  return globsOf(pattern).map((glob) => ({ key, pattern, glob, head: headOf(glob) }));
}

/**
 * Finds the shapes whose literal start fits a given one. Two globs can share a path only if one's start begins the
 * other's.
 */
type HeadIndex = (head: string) => Iterable<Shape>;

function indexHeads(shapes: Shape[]): HeadIndex {
  shapes.sort((a, b) => (a.head < b.head ? -1 : a.head > b.head ? 1 : 0));
  const lengths = [...new Set(shapes.map(({ head }) => head.length))].sort((a, b) => a - b);
  function firstFrom(head: string): number {
    let [low, high] = [0, shapes.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (shapes[middle]!.head < head) low = middle + 1;
      else high = middle;
    }
    return low;
  }
  const heads = new Set(shapes.map(({ head }) => head));
  return function* (head) {
    for (const length of lengths) {
      if (length >= head.length) break;
      const start = head.slice(0, length);
      if (heads.has(start)) for (let at = firstFrom(start); shapes[at]?.head === start; at++) yield shapes[at]!;
    }
    for (let at = firstFrom(head); shapes[at]?.head.startsWith(head); at++) yield shapes[at]!;
  };
}

const indexes = { blocking: new WeakMap<RuleSet, HeadIndex>(), allowing: new WeakMap<RuleSet, HeadIndex>() };

/** The rules of one kind that could meet `shape` on some path. */
export function* partnersOf(shape: Shape, parts: readonly RuleSet[], kind: keyof typeof indexes): Generator<Shape> {
  const isOfKind = (pattern: Pattern): boolean => blocks(pattern.rule) === (kind === 'blocking');
  for (const part of parts) {
    const index = getOrInsertComputed(indexes[kind], part, () =>
      indexHeads([...part.patterns].flatMap(([key, pattern]) => (isOfKind(pattern) ? shapesOf({ key, pattern }) : []))),
    );
    yield* index(shape.head);
  }
}
