interface Splice {
  start: number;
  end: number;
  inserted: string[];
}

/** The one stretch of `from` whose replacement gives `to`. */
function spliceOf(from: readonly string[], to: readonly string[]): Splice {
  const shorter = Math.min(from.length, to.length);
  let start = 0;
  while (start < shorter && from[start] === to[start]) start++;
  let sameAtEnd = 0;
  while (start + sameAtEnd < shorter && from.at(-1 - sameAtEnd) === to.at(-1 - sameAtEnd)) sameAtEnd++;
  return { start, end: from.length - sameAtEnd, inserted: to.slice(start, to.length - sameAtEnd) };
}

/** Two edits of one note, made without knowledge of each other. Nothing that either typed is lost. */
export function joinEdits(base: string, earlier: string, later: string): string {
  if (earlier === later) return later;
  const from = [...base];
  const [first, second] = [earlier, later]
    .map((text) => spliceOf(from, [...text]))
    .sort((a, b) => a.start - b.start) as [Splice, Splice];
  return [
    from.slice(0, first.start),
    first.inserted,
    from.slice(first.end, second.start),
    second.inserted,
    from.slice(Math.max(first.end, second.end)),
  ]
    .flat()
    .join('');
}
