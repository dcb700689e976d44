import { type Dialect, GOOGLE_PARSER } from './dialect';
import type { Rule } from './file';
import { find } from './long-path-search';
import { decodeEscapes, patternOf } from './path';

export interface Wildcards {
  /** The text between wildcards. The first piece must start the path. */
  pieces: string[];
  /** Whether the last piece must end the path. */
  anchored: boolean;
}

export function readWildcards(text: string): Wildcards {
  const anchored = text.charCodeAt(text.length - 1) === 0x24;
  const body = anchored ? text.slice(0, -1) : text;
  return { pieces: body.includes('*') ? body.split('*') : [body], anchored };
}

/** A rule made ready for matching. */
export interface Pattern extends Wildcards {
  rule: Rule;
  /** The length that ranks it, counted after escaping. */
  length: number;
  /** Twice the length, and one more for an Allow, which wins a tie. */
  rank: number;
  /** Whether it stands for the folder of an allowed index page, not for the rule's own text. */
  isFolderOfIndex: boolean;
}

function compileText(rule: Rule, text: string, dialect: Dialect, isFolderOfIndex: boolean): Pattern {
  let { pieces, anchored } = readWildcards(text);
  if (dialect.decodesEscapes && text.includes('%')) pieces = pieces.map(decodeEscapes);
  let length = 0;
  for (const piece of pieces) length += piece.length;
  if (dialect.countsWildcards) length += pieces.length - 1 + Number(anchored);
  // A lone `*` matches what `/` does, so it ranks as one character.
  else if (text) length ||= 1;
  const standsForAllowAll = !text && rule.field === 'disallow' && dialect.emptyDisallowAllows;
  if (standsForAllowAll) length = 1;
  const rank = 2 * length + Number(rule.field === 'allow' || standsForAllowAll);
  return { rule, pieces, anchored, length, rank, isFolderOfIndex };
}

export function compilePattern(rule: Rule, dialect: Dialect = GOOGLE_PARSER): Pattern {
  return compileText(rule, patternOf(rule), dialect, false);
}

export function addPatterns(rule: Rule, dialect: Dialect, patterns: Pattern[]): void {
  const text = patternOf(rule);
  patterns.push(compileText(rule, text, dialect, false));
  if (rule.field !== 'allow' || !dialect.indexOpensFolder) return;
  const slash = text.lastIndexOf('/');
  if (slash !== -1 && text.startsWith('index.htm', slash + 1))
    patterns.push(compileText(rule, `${text.slice(0, slash + 1)}$`, dialect, true));
}

/** A key that is the same, in any file, for patterns that match the same paths with the same rank and verdict. */
export function patternKey({ rule, rank, anchored, pieces }: Pattern): string {
  return `${rank}${rule.isEmpty ? 'e' : anchored ? '$' : '*'}${pieces.join('\n')}`;
}

/**
 * Taking each piece at its earliest place never misses a match, so there is no backtracking.
 * `starts`, when given, receives where each piece was found.
 */
export function matches({ pieces, anchored }: Wildcards, path: string, starts?: number[]): boolean {
  const first = pieces[0]!;
  if (!path.startsWith(first)) return false;
  starts?.push(0);
  let at = first.length;
  const last = pieces.length - 1;
  for (let i = 1; i <= last; i++) {
    const piece = pieces[i]!;
    const found = find(path, piece, anchored && i === last ? Math.max(at, path.length - piece.length) : at);
    if (found === -1) return false;
    starts?.push(found);
    at = found + piece.length;
  }
  return !anchored || at === path.length;
}

/** The longest wins; then Allow; then the first line. */
export function outranks(pattern: Pattern, rival: Pattern | undefined): boolean {
  if (!rival) return true;
  return pattern.rank === rival.rank ? pattern.rule.line < rival.rule.line : pattern.rank > rival.rank;
}

export function bestMatch(lists: readonly Pattern[][], path: string): Pattern | undefined {
  let best: Pattern | undefined;
  for (const patterns of lists) {
    for (const pattern of patterns) if (outranks(pattern, best) && matches(pattern, path)) best = pattern;
  }
  return best;
}

/** Every pattern that matches the path, the winner first. */
export function rankMatches(patterns: readonly Pattern[], path: string): Pattern[] {
  return patterns.filter((pattern) => matches(pattern, path)).sort((a, b) => (outranks(a, b) ? -1 : 1));
}
