import { getOrInsertComputed } from '../get-or-insert';
import { type Group, memoPerFile, type RobotsFile } from './file';
import { lineText, recordAt } from './source-lines';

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
