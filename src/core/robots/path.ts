import { type Dialect, GOOGLE_PARSER } from './dialect';
import type { Rule } from './file';

const HAS_SPELLINGS = /[%|\u0080-\uffff]/;
/**
 * A fast route for the usual URL, whose path needs no normalising. After a match, `lastIndex` is where the path starts.
 */
const BEFORE_PLAIN_PATH = /https?:\/\/[^/?#]+(?=\/[^%|#\u0080-\uffff]*$)/y;
const NEEDS_NORMALISING = /%.?[a-f]|[\u0080-\uffff]/;
const ESCAPE = /%[0-9a-f]{2}/gi;

/** Escapes what is past ASCII and upper-cases existing escapes. Nothing is ever decoded. */
function normalise(text: string): string {
  if (!NEEDS_NORMALISING.test(text)) return text;
  return text
    .replace(ESCAPE, (hex) => hex.toUpperCase())
    .replace(/[\u0080-\uffff]+/g, (run) => encodeURI(run.toWellFormed()));
}

const DECODED = /%(?:2[4ADE]|3\d|[46][1-9A-F]|[57][0-9A]|5F|7E)/g;

/** Decodes letters, digits and `-._~` (RFC 9309, 2.2.2), and `*` and `$` (2.2.3). */
export function decodeEscapes(text: string): string {
  return text.includes('%') ? text.replace(DECODED, decodeURIComponent) : text;
}

/** Chromium escapes a `|` before the query and Firefox does not, so both spellings are normalised to one. */
function withOnePipe(path: string, escapesPipe: boolean): string {
  if (!path.includes(escapesPipe ? '|' : '%7C')) return path;
  return path.replace(/^[^?]*/, (start) => start.replace(/\||%7C/g, escapesPipe ? '%7C' : '|'));
}

/** The part of a URL that rules are matched against: path and query, without the fragment. */
export function matchedPath(url: string, dialect: Dialect = GOOGLE_PARSER): string {
  BEFORE_PLAIN_PATH.lastIndex = 0;
  if (BEFORE_PLAIN_PATH.test(url)) return url.slice(BEFORE_PLAIN_PATH.lastIndex);
  const fragment = url.indexOf('#');
  const end = fragment === -1 ? url.length : fragment;
  let start = 0;
  if (url.charCodeAt(0) !== 0x2f) {
    const scheme = url.indexOf('://');
    start = scheme === -1 ? 0 : scheme + 3;
    while (start < end && url.charCodeAt(start) !== 0x2f && url.charCodeAt(start) !== 0x3f) start++;
  }
  const path = url.charCodeAt(start) === 0x2f ? url.slice(start, end) : `/${url.slice(start, end)}`;
  if (!HAS_SPELLINGS.test(path)) return path;
  const sent = withOnePipe(normalise(path), dialect.escapesPipe);
  return dialect.decodesEscapes ? decodeEscapes(sent) : sent;
}

/** A rule's pattern as matched. It is built from bytes, since those need not be UTF-8. */
export function patternOf({ bytes, valueStart, valueEnd }: Rule): string {
  const codes: number[] = [];
  let hasEscape = false;
  for (let at = valueStart; at < valueEnd; at++) {
    const byte = bytes[at]!;
    if (byte < 0x80) codes.push(byte);
    else codes.push(0x25, hexDigit(byte >> 4), hexDigit(byte & 15));
    hasEscape ||= byte === 0x25;
  }
  const pattern = String.fromCharCode.apply(null, codes);
  return hasEscape ? normalise(pattern) : pattern;
}

function hexDigit(value: number): number {
  return '0123456789ABCDEF'.charCodeAt(value);
}
