import type { Pattern } from './pattern';

/*
 * A pattern can match only a path that holds all of its text. So each is filed under its rarest
 * gram (a run of four characters), and a path is tried only against the patterns filed under its own grams.
 *
 *   /*.pdf       -> ".pdf"        /shop/a.pdf holds "shop", "hop/", ... ".pdf",
 *   /*?sort=     -> "ort="        so only the first pattern is tried.
 *
 * Grams are hashed into slots; a collision costs a wasted try, never a wrong answer.
 */
const GRAM = 4;

interface Bucket {
  patterns: Pattern[];
  /** The last lookup that tried this bucket, so that a gram which a path repeats is tried only once. */
  triedIn: number;
}

/** Patterns and paths are ASCII once escaped, so four characters fill 32 bits exactly. */
function roll(gram: number, text: string, at: number): number {
  return (gram << 8) | text.charCodeAt(at);
}

/** Adds to `candidates` the lists of patterns that are worth trying on a path, whose first `from` characters they all match. */
export type GramIndex = (path: string, from: number, candidates: Pattern[][]) => void;

/** For patterns that start alike, so that only what follows their first wildcard tells them apart. */
export function indexGrams(patterns: readonly Pattern[]): GramIndex {
  const bits = Math.min(18, Math.ceil(Math.log2(patterns.length + 1)) + 5);
  const slotOf = (gram: number): number => Math.imul(gram, 0x9e3779b1) >>> (32 - bits);

  function visitSlots({ pieces }: Pattern, visit: (slot: number) => void): void {
    for (const piece of pieces.slice(1)) {
      let gram = 0;
      for (let at = 0; at < piece.length; at++) {
        gram = roll(gram, piece, at);
        if (at >= GRAM - 1) visit(slotOf(gram));
      }
    }
  }

  const uses = new Uint32Array(1 << bits);
  const countUse = (slot: number): void => void uses[slot]!++;
  for (const pattern of patterns) visitSlots(pattern, countUse);

  const buckets: Bucket[] = [{ patterns: [], triedIn: 0 }];
  const bucketAt = new Uint32Array(1 << bits);
  /** Patterns with no piece as long as a gram are tried on every path. */
  const short = buckets[0]!.patterns;
  let rarest = -1;
  const keepRarest = (slot: number): void => {
    if (rarest === -1 || uses[slot]! <= uses[rarest]!) rarest = slot;
  };
  for (const pattern of patterns) {
    rarest = -1;
    visitSlots(pattern, keepRarest);
    if (rarest === -1) short.push(pattern);
    else if (bucketAt[rarest]) buckets[bucketAt[rarest]!]!.patterns.push(pattern);
    else bucketAt[rarest] = buckets.push({ patterns: [pattern], triedIn: 0 }) - 1;
  }

  let lookups = 0;
  return (path, from, candidates) => {
    const lookup = ++lookups;
    if (short.length > 0) candidates.push(short);
    let gram = 0;
    for (let at = from; at < path.length; at++) {
      gram = roll(gram, path, at);
      const place = bucketAt[slotOf(gram)]!;
      if (place === 0) continue;
      const bucket = buckets[place]!;
      if (bucket.triedIn === lookup) continue;
      bucket.triedIn = lookup;
      candidates.push(bucket.patterns);
    }
  };
}
