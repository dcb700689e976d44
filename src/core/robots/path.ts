import type { Rule } from './record';

const NEEDS_ESCAPING = /[%\u0080-\uffff]/;
const ESCAPE = /%[0-9a-f]{2}/gi;

/** Escapes what is past ASCII and upper-cases existing escapes. Nothing is ever decoded. */
function normalise(text: string): string {
  if (!NEEDS_ESCAPING.test(text)) return text;
  return text
    .replace(ESCAPE, (hex) => hex.toUpperCase())
    .replace(/[\u0080-\uffff]+/g, (run) => encodeURI(run.toWellFormed()));
}

/** The part of a URL that rules are matched against: path and query, without the fragment. */
export function matchedPath(url: string): string {
  const fragment = url.indexOf('#');
  const end = fragment === -1 ? url.length : fragment;
  let start = 0;
  if (url.charCodeAt(0) !== 0x2f) {
    const scheme = url.indexOf('://');
    start = scheme === -1 ? 0 : scheme + 3;
    while (start < end && url.charCodeAt(start) !== 0x2f && url.charCodeAt(start) !== 0x3f) start++;
  }
  const path = normalise(url.slice(start, end));
  return path.charCodeAt(0) === 0x2f ? path : `/${path}`;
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
