/** How many items two lists start with, and end with, that are the same. Most edits leave little in between. */
export function commonEnds<Item>(
  a: ArrayLike<Item>,
  b: ArrayLike<Item>,
  isSame: (a: Item, b: Item) => boolean = Object.is,
): { head: number; tail: number } {
  const shorter = Math.min(a.length, b.length);
  let head = 0;
  while (head < shorter && isSame(a[head]!, b[head]!)) head++;
  let tail = 0;
  while (head + tail < shorter && isSame(a[a.length - 1 - tail]!, b[b.length - 1 - tail]!)) tail++;
  return { head, tail };
}
