import type { Mark, Markable } from '../issues/intended';

/** The mark in force by which an issue is intended. Where it has several lines or URLs, each must be marked. */
export function markOn({ origin, fault, lines, urls, label }: Markable, marks: readonly Mark[]): Mark | undefined {
  const own = marks.filter((mark) => mark.lapsedAt === undefined && mark.origin === origin && mark.fault === fault);
  if (lines.length === 0 && !urls) return own.find((mark) => mark.label === label);
  const markOf = new Map(own.flatMap((mark) => (mark.urls ?? mark.lines).map((part) => [part, mark])));
  const found = (urls ?? lines).map((part) => markOf.get(part));
  return found.every(Boolean) ? found[0] : undefined;
}
