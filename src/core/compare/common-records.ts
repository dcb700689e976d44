import { areSameBytes } from '../robots/ascii';
import type { RobotsRecord } from '../robots/record';

function isSameRecord(a: RobotsRecord, b: RobotsRecord): boolean {
  const length = a.valueEnd - a.keyStart;
  return length === b.valueEnd - b.keyStart && areSameBytes(a.bytes, a.keyStart, b.bytes, b.keyStart, length);
}

/** How many records two lists start with, and end with, that are written the same. */
export function commonEnds(a: readonly RobotsRecord[], b: readonly RobotsRecord[]): [head: number, tail: number] {
  const shorter = Math.min(a.length, b.length);
  let [head, tail] = [0, 0];
  while (head < shorter && isSameRecord(a[head]!, b[head]!)) head++;
  while (head + tail < shorter && isSameRecord(a[a.length - 1 - tail]!, b[b.length - 1 - tail]!)) tail++;
  return [head, tail];
}
