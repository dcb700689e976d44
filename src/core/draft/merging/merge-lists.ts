import { lineRuns } from '../../compare/line-diff';
import { type Block, isBlock, type Line, note } from './outline';

/** One thing in each version of a file. `ours` and `theirs` both came from `base`. */
export interface Three<Thing> {
  ours: Thing;
  base: Thing;
  theirs: Thing;
}

export function mapThree<From, To>({ ours, base, theirs }: Three<From>, map: (each: From) => To): Three<To> {
  return { ours: map(ours), base: map(base), theirs: map(theirs) };
}

type Part = Line | Block;

export const keysOf = (parts: readonly Part[]): Set<string> => new Set(parts.map(({ key }) => key));

/** A key that is the same for lists with the same lines in any order. */
export const signatureOf = (lines: readonly Line[]): string => [...keysOf(lines)].sort().join('\n');

/** The lines that a side added, and those that both kept. */
export function mergeSets(lines: Three<Line[]>): Line[] {
  const { ours, base, theirs } = mapThree(lines, keysOf);
  return [...lines.ours, ...lines.theirs.filter(({ key }) => !ours.has(key))].filter(
    ({ key }) => !base.has(key) || (ours.has(key) && theirs.has(key)),
  );
}

const countedAs = ({ kind, key }: Part): string => `${kind} ${key}`;
const spelling = (part: Part): string => (isBlock(part) ? `\n${part.key}` : part.text);
const commentOf = (part: Part): string => (isBlock(part) ? '' : (/#.*/s.exec(part.text)?.[0] ?? ''));

function countsOf(parts: readonly Part[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const key of parts.map(countedAs)) counts.set(key, (counts.get(key) ?? 0) + 1);
  return counts;
}

/**
 * Drops the second copy of what both sides added in different places, and drops what one side moved and the other
 * deleted. A new comment stays.
 */
export function withoutSurplus<Each extends Part>(
  merged: Each[],
  versions: Three<Part[]>,
  isCounted: (part: Each) => boolean,
): (Each | Line)[] {
  const counts = mapThree(versions, countsOf);
  const comments = new Set(versions.base.map(commentOf)).add('');
  const seen = new Map<string, number>();
  return merged.flatMap((part): (Each | Line)[] => {
    if (!isCounted(part)) return [part];
    const key = countedAs(part);
    const { ours, base, theirs } = mapThree(counts, (each) => each.get(key) ?? 0);
    const wanted = base + Math.max(0, ours - base, theirs - base) + Math.min(0, ours - base, theirs - base);
    seen.set(key, (seen.get(key) ?? 0) + 1);
    const comment = commentOf(part);
    const isNewComment = !comments.has(comment);
    comments.add(comment);
    return seen.get(key)! <= wanted ? [part] : isNewComment ? [note(comment)] : [];
  });
}

/** What one side did to the base. Additions are listed under the index of the base's part that they come before. */
function changesTo<Each extends Part>(
  base: Each[],
  side: Each[],
): { removed: Set<number>; added: Map<number, Each[]> } {
  const removed = new Set<number>();
  const added = new Map<number, Each[]>();
  let [inBase, inSide] = [0, 0];
  for (const run of lineRuns(base.map(spelling), side.map(spelling))) {
    const { length } = run.value;
    if (run.added) added.set(inBase, side.slice(inSide, inSide + length));
    if (run.removed) for (let at = 0; at < length; at++) removed.add(inBase + at);
    if (!run.added) inBase += length;
    if (!run.removed) inSide += length;
  }
  return { removed, added };
}

function holds(parts: Part[], run: Part[]): boolean {
  const joined = (some: Part[]): string => `\r${some.map(spelling).join('\r')}\r`;
  return run.length === 0 || joined(parts).includes(joined(run));
}

/** Both sides' changes, ours first where they meet. Parts that are `kept` outlast a deletion. */
export function mergeLists<Each extends Part>(
  versions: Three<Each[]>,
  kept: ReadonlySet<Part> = new Set(),
): (Each | Line)[] {
  const { ours, base, theirs } = versions;
  const [own, other] = [changesTo(base, ours), changesTo(base, theirs)];
  const isRemoved = (at: number): boolean => own.removed.has(at) || other.removed.has(at);
  const isKept = (at: number): boolean =>
    kept.has(base[at]!) || (spelling(base[at]!) === '' && kept.has(base[at + 1]!));
  const runs: Each[][] = [];
  for (let at = 0; at <= base.length; at++) {
    const [mine = [], incoming = []] = [own.added.get(at), other.added.get(at)];
    // One side's additions may contain the other's, as when part of a draft has gone live. They are then written once.
    if (holds(mine, incoming)) runs.push(mine);
    else runs.push(holds(incoming, mine) ? [] : mine, incoming);
    if (at < base.length && (!isRemoved(at) || isKept(at))) runs.push([base[at]!]);
  }
  return withoutSurplus(runs.flat(), versions, (part) => part.kind !== 'note' && !kept.has(part));
}
