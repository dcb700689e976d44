import { getOrInsertComputed } from '../get-or-insert';
import type { Dialect } from './dialect';
import { isRule, type RobotsRecord, type Rule } from './record';

export interface Group {
  agents: RobotsRecord[];
  rules: Rule[];
  /** Crawl-delay, Sitemap and unknown records that stand inside the group. */
  others: RobotsRecord[];
}

export interface RobotsFile {
  /** What crawlers read: the input up to the size limit. */
  bytes: Uint8Array;
  truncated: boolean;
  /** The input past the size limit, which an edit must not lose. */
  unread: Uint8Array;
  /** The offset at which each line starts; line 1 is at index 0. */
  lineStarts: number[];
  records: RobotsRecord[];
  /** As Google groups them. */
  groups: Group[];
  sitemaps: RobotsRecord[];
  /** Cached results for this file. They are kept here because a WeakMap lookup would slow the first verdict. */
  memos: Map<object, Map<unknown, unknown>>;
}

/** Makes a cache that has a separate map for each file. */
export function memoPerFile<Key, Value>(): (file: RobotsFile) => Map<Key, Value> {
  const id = {};
  const create = (): Map<unknown, unknown> => new Map();
  return (file) => getOrInsertComputed(file.memos, id, create) as Map<Key, Value>;
}

export function buildGroups(records: readonly RobotsRecord[], { readsTypos, runEnder }: Dialect): Group[] {
  const groups: Group[] = [];
  let group: Group | undefined;
  let inRun = false;
  for (const record of records) {
    if (!readsTypos && record.isTypo) {
      // A dialect that reads no typos sees an unknown field here or, if the colon is missing, no record at all.
      if (runEnder === 'any-record' && record.hasColon) inRun = false;
    } else if (record.field === 'user-agent') {
      if (group && inRun) {
        group.agents.push(record);
      } else {
        group = { agents: [record], rules: [], others: [] };
        groups.push(group);
        inRun = true;
      }
    } else if (isRule(record)) {
      group?.rules.push(record);
      inRun = false;
    } else {
      group?.others.push(record);
      if (runEnder === 'any-record' || runEnder === record.field) inRun = false;
    }
  }
  return groups;
}

/** A cache key: two lists of groups from one file have the same key exactly when they hold the same rules. */
export function rulesKey(groups: readonly Group[]): string {
  let key = '';
  for (const { rules } of groups) if (rules[0]) key += `${rules[0].line}-${rules.at(-1)!.line}:${rules.length} `;
  return key;
}
