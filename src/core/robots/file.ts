// A parsed robots.txt: its records, and the groups that they form.
import { getOrInsertComputed } from '../get-or-insert';
import { startsWithIgnoringCase } from './ascii';
import type { Dialect } from './dialect';

export type Field = 'user-agent' | 'allow' | 'disallow' | 'sitemap' | 'crawl-delay' | 'other';

const utf8 = new TextDecoder('utf-8', { ignoreBOM: true });

export function decodeRange(bytes: Uint8Array, start: number, end: number): string {
  return utf8.decode(bytes.subarray(start, end));
}

/**
 * One `key: value` line, held as byte offsets. Text is decoded only when asked for:
 * a verdict needs very few of a file's lines, and strings are most of a parser's cost.
 */
export class RobotsRecord {
  declare readonly bytes: Uint8Array;
  /** Counted from 1. */
  declare readonly line: number;
  declare readonly field: Field;
  declare readonly keyStart: number;
  declare readonly keyEnd: number;
  declare readonly valueStart: number;
  declare readonly valueEnd: number;

  constructor(
    bytes: Uint8Array,
    line: number,
    field: Field,
    keyStart: number,
    keyEnd: number,
    valueStart: number,
    valueEnd: number,
  ) {
    this.bytes = bytes;
    this.line = line;
    this.field = field;
    this.keyStart = keyStart;
    this.keyEnd = keyEnd;
    this.valueStart = valueStart;
    this.valueEnd = valueEnd;
  }

  get key(): string {
    return decodeRange(this.bytes, this.keyStart, this.keyEnd);
  }

  get value(): string {
    return decodeRange(this.bytes, this.valueStart, this.valueEnd);
  }

  /** The record as written, without its comment. */
  get text(): string {
    return decodeRange(this.bytes, this.keyStart, this.valueEnd);
  }

  get isEmpty(): boolean {
    return this.valueStart === this.valueEnd;
  }

  get hasColon(): boolean {
    for (let at = this.keyEnd; at < this.valueStart; at++) if (this.bytes[at] === 0x3a) return true;
    return false;
  }

  /** Whether only a lenient parser takes it for its field: the key is misspelt, or the colon is missing. */
  get isTypo(): boolean {
    const { bytes, field, keyStart, keyEnd } = this;
    if (!this.hasColon) return true;
    if (field === 'other') return false;
    return keyEnd - keyStart !== field.length || !startsWithIgnoringCase(bytes, keyStart, keyEnd, field);
  }
}

/** A record whose field is `allow` or `disallow`. */
export type Rule = RobotsRecord;

export function isRule(record: RobotsRecord): boolean {
  return record.field === 'disallow' || record.field === 'allow';
}

export function blocks(rule: Rule): boolean {
  return rule.field === 'disallow' && !rule.isEmpty;
}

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
