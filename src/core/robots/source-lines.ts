import { getOrInsertComputed } from '../get-or-insert';
import { decodeRange, type Group, memoPerFile, type RobotsFile, type RobotsRecord } from './file';

export type TokenKind = RobotsRecord['field'] | 'value' | 'comment' | 'plain' | 'unread';

export interface Token {
  kind: TokenKind;
  text: string;
}

/** A line's byte range, without its line end. */
export function lineRange({ bytes, lineStarts }: RobotsFile, line: number): [start: number, end: number] {
  const start = lineStarts[line - 1] ?? bytes.length;
  let end = lineStarts[line] ?? bytes.length;
  while (end > start && (bytes[end - 1] === 0x0a || bytes[end - 1] === 0x0d)) end--;
  return [start, end];
}

export function lineText(file: RobotsFile, line: number): string {
  return decodeRange(file.bytes, ...lineRange(file, line));
}

const recordsByLine = memoPerFile<number, RobotsRecord>();

export function recordAt(file: RobotsFile, line: number): RobotsRecord | undefined {
  const byLine = recordsByLine(file);
  if (byLine.size === 0) for (const record of file.records) byLine.set(record.line, record);
  return byLine.get(line);
}

/** A line cut into the parts that the parser saw, for syntax colour. Their texts add up to the line. */
export function lineTokens(file: RobotsFile, line: number): Token[] {
  const [start, end] = lineRange(file, line);
  const record = recordAt(file, line);
  const part = (kind: TokenKind, from: number, to: number): Token => ({
    kind,
    text: decodeRange(file.bytes, from, to),
  });
  const tokens = record
    ? [
        part('plain', start, record.keyStart),
        part(record.field, record.keyStart, record.valueStart),
        part('value', record.valueStart, record.valueEnd),
      ]
    : [];
  const rest = decodeRange(file.bytes, record?.valueEnd ?? start, end);
  const hash = rest.includes('#') ? rest.indexOf('#') : rest.length;
  const beforeHash = rest.slice(0, hash);
  tokens.push(
    { kind: beforeHash.trim() ? 'unread' : 'plain', text: beforeHash },
    { kind: 'comment', text: rest.slice(hash) },
  );
  return tokens.filter((token) => token.text);
}

const groupsByLine = memoPerFile<number, Group>();
const agentLists = memoPerFile<Group, string>();

export function groupAt(file: RobotsFile, line: number): Group | undefined {
  const byLine = groupsByLine(file);
  if (byLine.size === 0)
    for (const group of file.groups)
      for (const record of [...group.agents, ...group.rules, ...group.others]) byLine.set(record.line, group);
  return byLine.get(line);
}

/** What a line says, and to whom. It stays the same when the line moves, or its spacing or comment changes. */
export function lineKey(file: RobotsFile, line: number): string {
  const record = recordAt(file, line);
  if (!record) return lineText(file, line).trim();
  const group = record.field === 'sitemap' ? undefined : groupAt(file, line);
  const agents =
    group &&
    getOrInsertComputed(agentLists(file), group, () =>
      [...new Set(group.agents.map(({ value }) => value.toLowerCase()))].sort().join(', '),
    );
  return `${record.field}: ${record.value}${agents === undefined ? '' : `\n${agents}`}`;
}
