import type { Pattern } from '../robots/pattern';
import type { Budget } from './budget';

/** Stands for any text that no rule spells out. No rule can hold it, since a NUL ends a line. */
export const HOLE = '\0';

/** No rule can hold a line break either. */
const STAR = '\n';

/** A pattern that must match a whole path, with STAR for its wildcards. */
export type Glob = string;

export const EVERY_PATH: Glob = `/${STAR}`;

/**
 * A pattern as globs. There are none if it cannot match a path's first slash, and two if it starts with a star, which
 * may or may not cover that slash.
 */
export function globsOf({ pieces, anchored }: Pattern): Glob[] {
  const glob = (pieces.join(STAR) + (anchored ? '' : STAR)).replace(/\n+/g, STAR);
  if (glob[0] !== STAR) return glob[0] === '/' ? [glob] : [];
  return glob[1] === '/' ? [glob.slice(1), `/${glob}`] : [`/${glob}`];
}

/** The text that every path of a glob starts with. */
export function headOf(glob: Glob): string {
  const star = glob.indexOf(STAR);
  return star === -1 ? glob : glob.slice(0, star);
}

/**
 * The most general paths that both globs match: only letters that one of them spells out, and a hole wherever
 * both are in a star. Any path that both match is one of these with its holes filled.
 */
export function* commonPaths(a: Glob, b: Glob, budget: Budget): Generator<string> {
  const open: [i: number, j: number, path: string][] = [[0, 0, '']];
  while (open.length > 0 && budget.left > 0) {
    let [i, j, path] = open.pop()!;
    const from = i;
    while (i < a.length && a[i] === b[j] && a[i] !== STAR) {
      i++;
      j++;
    }
    budget.left -= 2 + i - from;
    path += a.slice(from, i);
    const [inA, inB] = [a[i] === STAR, b[j] === STAR];
    if (inA && inB) {
      path += HOLE;
      if (i + 1 === a.length && j + 1 === b.length) yield path;
      else {
        // Whichever star ends first, the other may end at the same place.
        if (i + 1 < a.length) open.push([i + 1, j, path]);
        if (j + 1 < b.length) open.push([i, j + 1, path]);
      }
    } else if (inA) {
      if (j < b.length) open.push([i, j + 1, path + b[j]]);
      if (j === b.length ? i + 1 === a.length : a[i + 1] === b[j]) open.push([i + 1, j, path]);
    } else if (inB) {
      if (i < a.length) open.push([i + 1, j, path + a[i]]);
      if (i === a.length ? j + 1 === b.length : b[j + 1] === a[i]) open.push([i, j + 1, path]);
    } else if (i === a.length && j === b.length) yield path;
  }
}

/** Globs that together match exactly the paths that both of these do. */
export function commonGlobs(a: Glob, b: Glob, budget: Budget): Glob[] {
  return Array.from(commonPaths(a, b, budget), (path) => path.replace(/\0+/g, STAR));
}
