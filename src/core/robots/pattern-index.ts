import { type GramIndex, indexGrams } from './gram-index';
import type { Pattern } from './pattern';

/*
 * A tree over the text before each pattern's first wildcard. A path walks down it, and meets only the patterns that
 * start as it does. A branch is split when a path first comes to it, so one URL pays for little of a large file.
 *
 *   "/" ─┬─ own: /*.pdf
 *        ├─ "c": /cart, /checkout        /shop/a meets /*.pdf and /shop/*?
 *        └─ "s": /shop/*?
 */
interface Branch {
  /** Before the branch is split: every pattern at or below it. Afterwards: only those whose plain start ends here. */
  patterns: Pattern[];
  /** How many characters its patterns start with in common. They are skipped here, and checked by matching. */
  depth: number;
  /** By character code. Undefined until it is split. */
  children: (Branch | undefined)[] | undefined;
  grams: GramIndex | undefined;
}

/** With fewer patterns than this, trying them all is quicker than an index. */
const GRAMS_FROM = 6;

const branchOf = (patterns: Pattern[], depth: number): Branch => ({
  patterns,
  depth,
  children: undefined,
  grams: undefined,
});

function commonLength(patterns: readonly Pattern[], from: number): number {
  const first = patterns[0]!.pieces[0]!;
  let length = first.length;
  for (const { pieces } of patterns) {
    let at = from;
    while (at < length && pieces[0]!.charCodeAt(at) === first.charCodeAt(at)) at++;
    length = at;
  }
  return length;
}

function split(branch: Branch): void {
  const depth = commonLength(branch.patterns, branch.depth);
  const own: Pattern[] = [];
  const children: (Branch | undefined)[] = new Array(128).fill(undefined);
  for (const pattern of branch.patterns) {
    const head = pattern.pieces[0]!;
    if (head.length === depth) own.push(pattern);
    else {
      const code = head.charCodeAt(depth);
      children[code] ??= branchOf([], depth + 1);
      children[code].patterns.push(pattern);
    }
  }
  branch.depth = depth;
  branch.patterns = own;
  branch.children = children;
  if (own.length >= GRAMS_FROM) branch.grams = indexGrams(own);
}

/** Gives the lists of patterns that are worth trying on a path. */
export type PatternIndex = (path: string) => Pattern[][];

export function indexPatterns(patterns: readonly Pattern[]): PatternIndex {
  const root = branchOf([...patterns], 0);
  return (path) => {
    const candidates: Pattern[][] = [];
    let branch: Branch | undefined = root;
    while (branch) {
      if (!branch.children && branch.patterns.length > 1) split(branch);
      const depth: number = branch.depth;
      if (depth > path.length) break;
      if (branch.grams) branch.grams(path, depth, candidates);
      else if (branch.patterns.length > 0) candidates.push(branch.patterns);
      branch = depth < path.length ? branch.children?.[path.charCodeAt(depth)] : undefined;
    }
    return candidates;
  };
}
