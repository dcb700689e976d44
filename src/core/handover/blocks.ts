import { GOOGLE_PARSER } from '../robots/dialect';
import type { RobotsFile } from '../robots/file';
import { buildGroups } from '../robots/groups';
import type { RobotsRecord } from '../robots/record';
import { agentLines, withValue } from '../robots/write-lines';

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
