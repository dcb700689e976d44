import { delaySeconds } from '../explain/crawl-delay';
import { statedPreferences } from '../explain/preferences';
import { getOrInsertComputed } from '../get-or-insert';
import { GOOGLE_PARSER } from '../robots/dialect';
import { buildGroups, type RobotsFile, type RobotsRecord } from '../robots/file';
import { hideCredentials } from '../urls/web-url';

/** A line that blocks nothing, but tells crawlers something. */
export interface Statement {
  kind: 'sitemap' | 'crawl-delay' | 'preference';
  line: number;
  text: string;
  /** The agents that it is for, as written. None means the whole site. */
  agents: string[];
}

export interface StatementChange extends Statement {
  isAdded: boolean;
}

/** More than any real group has. Without a limit, the work would grow with agents times preferences. */
const MOST_AGENTS = 500;

/** Keyed by what each says to one agent, so that order, case, spacing and grouping do not matter. */
function statementsOf(file: RobotsFile): Map<string, Statement> {
  const statements = new Map<string, Statement>();
  function add(kind: Statement['kind'], record: RobotsRecord, says: string, agents: readonly RobotsRecord[]): void {
    const statement = { kind, line: record.line, text: hideCredentials(record.text) };
    if (agents.length === 0) statements.set(says, { ...statement, agents: [] });
    for (const { value } of agents.slice(0, MOST_AGENTS))
      statements.set(`${value.toLowerCase()}\n${says}`, { ...statement, agents: [value] });
  }
  for (const record of file.sitemaps) add('sitemap', record, `sitemap ${record.value}`, []);
  for (const { agents, others } of buildGroups(file.records, { ...GOOGLE_PARSER, runEnder: 'crawl-delay' })) {
    const delay = others.find(({ field }) => field === 'crawl-delay');
    if (delay) add('crawl-delay', delay, `delay ${delaySeconds(delay) ?? delay.value}`, agents);
  }
  for (const { record, agents } of statedPreferences(file)) {
    const items = record.value
      .split(',')
      .map((item) => item.trim())
      .sort();
    add('preference', record, `${record.key.toLowerCase()} ${items}`, agents);
  }
  return statements;
}

/** Cached, since the live file stays the same while the user types. */
const stated = new WeakMap<RobotsFile, Map<string, Statement>>();
const statedIn = (file: RobotsFile): Map<string, Statement> =>
  getOrInsertComputed(stated, file, () => statementsOf(file));

export function statementChanges(before: RobotsFile, after: RobotsFile): StatementChange[] {
  const [old, current] = [statedIn(before), statedIn(after)];
  function onlyIn(own: Map<string, Statement>, other: Map<string, Statement>, isAdded: boolean): StatementChange[] {
    const byLine = new Map<number, StatementChange>();
    for (const [key, statement] of own) {
      if (other.has(key)) continue;
      const change = getOrInsertComputed(byLine, statement.line, () => ({ ...statement, agents: [], isAdded }));
      change.agents.push(...statement.agents);
    }
    return [...byLine.values()];
  }
  return [...onlyIn(old, current, false), ...onlyIn(current, old, true)];
}
