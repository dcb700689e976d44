import { getOrInsertComputed } from '../get-or-insert';
import type { RobotsRecord, Rule } from './record';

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
