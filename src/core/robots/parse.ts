import { isSpace, startsWithIgnoringCase, toLower } from './ascii';
import { LINE_LIMIT, SIZE_LIMIT } from './crawler-limits';
import { GOOGLE_PARSER } from './dialect';
import { buildGroups, type Field, type RobotsFile, RobotsRecord } from './file';

const [NUL, TAB, LF, CR, SPACE, HASH, COLON] = [0x00, 0x09, 0x0a, 0x0d, 0x20, 0x23, 0x3a] as const;
const NOTHING = new Uint8Array();
const BYTE_ORDER_MARK = [0xef, 0xbb, 0xbf];

/** Keys match by prefix. The misspellings are the ones Google accepts. */
const SPELLINGS: [Field, string[]][] = [
  ['disallow', ['disallow', 'dissallow', 'dissalow', 'disalow', 'diasllow', 'disallaw']],
  ['allow', ['allow']],
  ['user-agent', ['user-agent', 'useragent', 'user agent']],
  ['sitemap', ['sitemap', 'site-map']],
  ['crawl-delay', ['crawl-delay']],
];

interface Spelling {
  field: Field;
  text: string;
}

const UNKNOWN: Spelling = { field: 'other', text: '' };

/** The spellings, indexed by the character code of their first letter. */
const spellingsFrom: (Spelling[] | undefined)[] = new Array(256).fill(undefined);
for (const [field, texts] of SPELLINGS) spellingsFrom[field.charCodeAt(0)] = texts.map((text) => ({ field, text }));

function spellingAt(bytes: Uint8Array, start: number, end: number): Spelling {
  const spellings = spellingsFrom[toLower(bytes[start]!)];
  if (spellings === undefined) return UNKNOWN;
  for (let at = 0; at < spellings.length; at++) {
    if (startsWithIgnoringCase(bytes, start, end, spellings[at]!.text)) return spellings[at]!;
  }
  return UNKNOWN;
}

function findBlank(bytes: Uint8Array, start: number, end: number): number {
  while (start < end && bytes[start] !== SPACE && bytes[start] !== TAB) start++;
  return start;
}

/** Where the key ends in a line of exactly two words, or `end` for any other line. */
function findMissingColon(bytes: Uint8Array, start: number, end: number): number {
  const gap = findBlank(bytes, start, end);
  let second = gap;
  while (second < end && (bytes[second] === SPACE || bytes[second] === TAB)) second++;
  return findBlank(bytes, second, end) === end ? gap : end;
}

function readRecord(bytes: Uint8Array, line: number, start: number, end: number): RobotsRecord | undefined {
  while (start < end && isSpace(bytes[start])) start++;
  if (start === end) return undefined;
  while (isSpace(bytes[end - 1])) end--;

  const { field, text } = spellingAt(bytes, start, end);
  const spellingEnd = start + text.length;
  let separator = spellingEnd;
  while (separator < end && bytes[separator] !== COLON) separator++;
  if (separator === end) separator = findMissingColon(bytes, start, end);
  if (separator === end || separator === start) return undefined;

  let keyEnd = separator;
  while (isSpace(bytes[keyEnd - 1])) keyEnd--;
  let valueStart = separator + 1;
  while (valueStart < end && isSpace(bytes[valueStart])) valueStart++;
  // Without a colon, `User agent` is the key `User` with a value.
  return new RobotsRecord(bytes, line, keyEnd < spellingEnd ? 'other' : field, start, keyEnd, valueStart, end);
}

/** Finds every line that Google's parser does; a stricter dialect then passes over some. Any bytes are accepted. */
export function parseRobots(input: Uint8Array): RobotsFile {
  const truncated = input.length > SIZE_LIMIT;
  const bytes = truncated ? input.subarray(0, SIZE_LIMIT) : input;
  const size = bytes.length;
  const lineStarts: number[] = [];
  const records: RobotsRecord[] = [];
  const sitemaps: RobotsRecord[] = [];

  let at = 0;
  while (at < BYTE_ORDER_MARK.length && bytes[at] === BYTE_ORDER_MARK[at]) at++;

  while (at < size) {
    const start = at;
    let contentEnd = start + LINE_LIMIT;
    for (; at < size; at++) {
      const byte = bytes[at]!;
      if (byte > HASH) continue;
      if (byte === LF || byte === CR) break;
      if ((byte === HASH || byte === NUL) && at < contentEnd) contentEnd = at;
    }
    const record = readRecord(bytes, lineStarts.push(start), start, Math.min(contentEnd, at));
    if (record) {
      records.push(record);
      if (record.field === 'sitemap' && !record.isEmpty) sitemaps.push(record);
    }
    at += at + 1 < size && bytes[at] === CR && bytes[at + 1] === LF ? 2 : 1;
  }
  const unread = truncated ? input.subarray(SIZE_LIMIT) : NOTHING;
  return {
    bytes,
    truncated,
    unread,
    lineStarts,
    records,
    groups: buildGroups(records, GOOGLE_PARSER),
    sitemaps,
    memos: new Map(),
  };
}

export function parseRobotsText(text: string): RobotsFile {
  return parseRobots(new TextEncoder().encode(text));
}
