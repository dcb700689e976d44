// The package's index would bundle its word and JSON differs too.
import { diffArrays } from 'diff/lib/diff/array.js';
import { fileOf } from '../crawl/judge';
import type { Outcome } from '../crawl/snapshot';
import { lineText } from '../robots/source-lines';
import { commonEnds } from './common-ends';
import type { Versions } from './versions';

export interface DiffLine {
  kind: 'added' | 'removed' | 'same' | 'gap';
  /** In the earlier version for a removed line, otherwise in the later one. */
  line: number;
  text: string;
}

export interface LineDiff {
  added: number;
  removed: number;
  lines: DiffLine[];
  isCut: boolean;
}

const CONTEXT = 2;
const LINES_KEPT = 5000;
/** A diff costs the square of its edits. Past this many, the differing middle is shown as replaced whole. */
const EDIT_LIMIT = 1500;

function linesOf(outcome: Outcome): string[] {
  const file = fileOf(outcome);
  return file ? file.lineStarts.map((_, at) => lineText(file, at + 1)) : [];
}

interface LineRun {
  added?: boolean;
  removed?: boolean;
  value: string[];
}

function replacedMiddle(old: string[], current: string[]): LineRun[] {
  const { head, tail } = commonEnds(old, current);
  return [
    { value: old.slice(0, head) },
    { removed: true, value: old.slice(head, old.length - tail) },
    { added: true, value: current.slice(head, current.length - tail) },
    { value: old.slice(old.length - tail) },
  ];
}

export function lineRuns(old: string[], current: string[]): LineRun[] {
  return diffArrays(old, current, { maxEditLength: EDIT_LIMIT, timeout: 2000 }) ?? replacedMiddle(old, current);
}

export function lineDiff({ before, after }: Versions): LineDiff {
  const changes = lineRuns(linesOf(before), linesOf(after));
  const diff: LineDiff = { added: 0, removed: 0, lines: [], isCut: false };
  let oldLine = 0;
  let line = 0;
  changes.forEach(({ added, removed, value }, place) => {
    const kind = added ? 'added' : removed ? 'removed' : 'same';
    if (kind !== 'same') diff[kind] += value.length;
    value.forEach((text, at) => {
      if (!added) oldLine++;
      if (!removed) line++;
      const isNearChange = (place > 0 && at < CONTEXT) || (place < changes.length - 1 && at >= value.length - CONTEXT);
      if (kind === 'same' && !isNearChange) {
        if (diff.lines.at(-1)?.kind !== 'gap' && !diff.isCut) diff.lines.push({ kind: 'gap', line: 0, text: '' });
      } else if (diff.lines.length < LINES_KEPT) diff.lines.push({ kind, line: removed ? oldLine : line, text });
      else diff.isCut = true;
    });
  });
  return diff;
}
