import { startsWithIgnoringCase } from './ascii';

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
