import { meanTheSame } from '../../compare/same-meaning';
import { GOOGLE_PARSER } from '../../robots/dialect';
import { buildGroups, type RobotsFile, type RobotsRecord } from '../../robots/file';
import { agentLines, withValue } from '../../robots/write-lines';
import type { Task } from '../../task';

/** A group as its author and a platform's template see it: any record ends the run of agents. */
export interface Block {
  agents: string[];
  /** Without Sitemap lines, which belong to no group. */
  records: RobotsRecord[];
}

export function blocksOf(file: RobotsFile): Block[] {
  return buildGroups(file.records, { ...GOOGLE_PARSER, runEnder: 'any-record' }).map(({ agents, rules, others }) => ({
    agents: agents.map(({ value }) => value),
    records: [...rules, ...others.filter(({ field }) => field !== 'sitemap')].sort((a, b) => a.line - b.line),
  }));
}

/** A record in its usual spelling, without its comment. */
export const lineOf = (record: RobotsRecord): string => withValue(record, record.value);

export function textOfBlocks(blocks: readonly Block[]): string {
  return blocks.map(({ agents, records }) => `${[agentLines(agents), ...records.map(lineOf)].join('\n')}\n\n`).join('');
}

export const sitemapLines = (sitemaps: readonly RobotsRecord[]): string =>
  sitemaps.map((each) => `${lineOf(each)}\n`).join('');

/** Host, Clean-param and the like give no verdict, but some crawler reads each. */
function otherLines({ records }: RobotsFile): string {
  const others = records.filter(({ field }) => field === 'other' || field === 'crawl-delay');
  return [...new Set(others.map((record) => lineOf(record).toLowerCase()))].sort().join('\n');
}

/** Whether two files say the same in all their lines, whatever their comments and layout. */
export function* isSameFile(a: RobotsFile, b: RobotsFile): Task<boolean> {
  return otherLines(a) === otherLines(b) && (yield* meanTheSame(a, b));
}
