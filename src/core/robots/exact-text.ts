import { concatBytes } from '../concat-bytes';
import { getOrInsertComputed } from '../get-or-insert';
import { decodeRange, type RobotsFile } from './file';
import { parseRobots } from './parse';

/*
 * A draft is edited and stored as text, and must come back byte for byte. So a byte that is not UTF-8 stands in
 * the text as a private-use character, and the text keeps its byte order mark and line ends.
 */
const STAND_IN_BASE = 0xf700;

export const STAND_IN = /[\uf780-\uf7ff]/;

export function byteOfStandIn(code: number): number {
  return code - STAND_IN_BASE;
}

const LOSSY = /[\ufffd\uf780-\uf7ff]/;
const LINE = /[^\r\n]*(?:\r\n?|\n)|[^\r\n]+/g;

export function exactText(bytes: Uint8Array): string {
  const text = decodeRange(bytes, 0, bytes.length);
  if (!LOSSY.test(text)) return text;
  const parts: string[] = [];
  for (let start = 0, end = 0; start < bytes.length; start = end) {
    while (end < bytes.length && (end === start || (bytes[end] !== 0x0a && bytes[end] !== 0x0d))) end++;
    const line = decodeRange(bytes, start, end);
    const standIn = (byte: number): string => String.fromCharCode(byte < 0x80 ? byte : STAND_IN_BASE + byte);
    parts.push(LOSSY.test(line) ? Array.from(bytes.subarray(start, end), standIn).join('') : line);
  }
  return parts.join('');
}

export function exactBytes(text: string): Uint8Array {
  const encoder = new TextEncoder();
  return concatBytes(
    text
      .split(/([\uf780-\uf7ff]+)/)
      .map((part, at) =>
        at % 2 ? Uint8Array.from(part, (each) => byteOfStandIn(each.charCodeAt(0))) : encoder.encode(part),
      ),
  );
}

export const parseExactText = (text: string): RobotsFile => parseRobots(exactBytes(text));

/** As an editor holds it: no byte order mark, and one kind of line end. */
export function editableText(exact: string): string {
  return exact.replace(/^\ufeff/, '').replace(/\r\n?/g, '\n');
}

/** Gives edited text the byte order mark and line ends of the text that it came from. */
export function withLayoutOf(exact: string, edited: string): string {
  const mark = exact.startsWith('\ufeff') ? '\ufeff' : '';
  if (!exact.includes('\r')) return mark + edited;
  const kinds = new Set(exact.match(/\r\n?|\n/g));
  const [usual = '\n'] = kinds;
  if (kinds.size < 2) return mark + edited.replaceAll('\n', usual);
  const endsByLine = new Map<string, string[]>();
  for (const line of exact.slice(mark.length).match(LINE)!.reverse()) {
    const content = line.replace(/[\r\n]+$/, '');
    if (content !== line) getOrInsertComputed(endsByLine, content, () => []).push(line.slice(content.length));
  }
  let last = '';
  return (
    mark +
    edited.replace(/([^\n]*)(\n|$)/g, (_, content: string, lineEnd: string) => {
      if (!lineEnd) return content;
      const end = endsByLine.get(content)?.pop() ?? usual;
      // A CR before an empty line's LF would read as one line end.
      last = last === '\r' && !content && end === '\n' ? '\r' : end;
      return content + last;
    })
  );
}
