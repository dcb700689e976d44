import type { Mark, Markable } from '../issues/intended';

/** The mark in force by which a finding is intended. Where it has several lines, each must be marked. */
export function markOn({ origin, fault, lines, label }: Markable, marks: readonly Mark[]): Mark | undefined {
  const own = marks.filter((mark) => mark.lapsedAt === undefined && mark.origin === origin && mark.fault === fault);
  if (lines.length === 0) return own.find((mark) => mark.label === label);
  const found = lines.map((line) => own.find((mark) => mark.lines.includes(line)));
  return found.every(Boolean) ? found[0] : undefined;
}
