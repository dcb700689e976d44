import { isSpace } from './ascii';
import { decodeRange, type Field, type RobotsFile, type RobotsRecord, type Rule } from './file';
import { patternOf } from './path';
import { lineRange } from './source-lines';

export const FIELD_NAMES: Record<Exclude<Field, 'other'>, string> = {
  'user-agent': 'User-agent',
  disallow: 'Disallow',
  allow: 'Allow',
  sitemap: 'Sitemap',
  'crawl-delay': 'Crawl-delay',
};

export function nameOfField({ field, key }: RobotsRecord): string {
  return field === 'other' ? key : FIELD_NAMES[field];
}

export function withValue(record: RobotsRecord, value: string): string {
  return `${nameOfField(record)}: ${value}`.trimEnd();
}

/** Rules as lines for another group. */
export function ruleLines(rules: readonly Rule[]): string[] {
  return rules.map((rule) => withValue(rule, patternOf(rule)));
}

export function agentLines(names: readonly string[]): string {
  return names.map((name) => `User-agent: ${name}`).join('\n');
}

/** A line's comment, with the space before it. */
export function commentOn(file: RobotsFile, line: number): Uint8Array {
  const bytes = file.bytes.subarray(...lineRange(file, line));
  let start = bytes.indexOf(0x23);
  if (start === -1) return new Uint8Array();
  while (isSpace(bytes[start - 1])) start--;
  return bytes.subarray(start);
}

/** What is to stand in a line's place, with that line's comment put back. */
export function keepingComment(file: RobotsFile, line: number, text: string): string {
  const bytes = commentOn(file, line);
  const comment = decodeRange(bytes, 0, bytes.length);
  return text ? text.replace(/\n|$/, (end) => comment + end) : comment.trimStart();
}
