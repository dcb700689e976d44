const LONG_PATH = 512;

/** For the last long path searched: a bit set for each ASCII character, which marks the positions where it occurs. */
let placesIn = { path: '', words: 0, bits: new Int32Array() };

function mapPlaces(path: string): typeof placesIn {
  const words = (path.length >> 5) + 2;
  const bits = new Int32Array(128 * words);
  for (let at = 0; at < path.length; at++) bits[path.charCodeAt(at) * words + (at >> 5)]! |= 1 << at;
  return { path, words, bits };
}

/**
 * `path.indexOf(piece, from)` for ASCII text. On a long, repetitive path `indexOf` takes seconds over
 * a file full of wildcards, so there 32 starting places are tried at once.
 */
export function find(path: string, piece: string, from: number): number {
  if (path.length < LONG_PATH || piece.length === 0) return path.indexOf(piece, from);
  if (placesIn.path !== path) placesIn = mapPlaces(path);
  // Keep the caller's own string: comparing a string with itself is instant, while an equal copy is compared in full.
  placesIn.path = path;
  const { words, bits } = placesIn;
  const lastWord = (path.length - piece.length) >> 5;
  for (let word = from >> 5; word <= lastWord; word++) {
    let starts = word === from >> 5 ? -1 << from : -1;
    for (let at = 0; starts !== 0 && at < piece.length; at++) {
      const cell = piece.charCodeAt(at) * words + word + (at >> 5);
      starts &= (bits[cell]! >>> at) | (at & 31 ? bits[cell + 1]! << -at : 0);
    }
    if (starts !== 0) return 32 * word + 31 - Math.clz32(starts & -starts);
  }
  return -1;
}
