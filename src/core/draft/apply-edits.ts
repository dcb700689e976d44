import { concatBytes } from '../concat-bytes';
import { formatProblem } from '../explain/not-plain-text';
import { decodeRange, type RobotsFile } from '../robots/file';
import { parseRobots } from '../robots/parse';
import { lineRange } from '../robots/source-lines';
import { commentOn, keepingComment } from '../robots/write-lines';

export interface Edit {
  /** `after` line 0 is the top of the file. */
  place: 'after' | 'replacing';
  line: number;
  /** One line or more. Replacing a line by '' deletes it. */
  text: string;
}

const encoder = new TextEncoder();

/** The line end that the file's first line has, which new lines get too. */
function lineEndOf(file: RobotsFile): string {
  return decodeRange(file.bytes, lineRange(file, 1)[1], file.lineStarts[1] ?? file.bytes.length) || '\n';
}

const textOf = (bytes: Uint8Array): string => decodeRange(bytes, 0, bytes.length);

/** A comment that is kept is copied as bytes, since it need not be UTF-8. */
function replacementBytes(file: RobotsFile, { line, text }: Edit, lineEnd: string): Uint8Array[] {
  const spaced = commentOn(file, line);
  const comment = spaced.subarray(spaced.indexOf(0x23));
  const [first = '', ...rest] = text.split('\n');
  const kept = first.endsWith(textOf(comment)) ? comment : new Uint8Array();
  const own = first.slice(0, first.length - textOf(kept).length);
  return [encoder.encode(own), kept, encoder.encode(rest.map((each) => lineEnd + each).join(''))];
}

/** The only way in which we change a file. Lines are numbered as before any edit, and all other bytes stay. */
export function applyEdits(file: RobotsFile, edits: readonly Edit[]): Uint8Array {
  const { bytes, lineStarts } = file;
  const lineEnd = lineEndOf(file);
  const parts: Uint8Array[] = [];
  let copied = 0;
  function copyTo(end: number): void {
    parts.push(bytes.subarray(copied, end));
    copied = Math.max(copied, end);
  }
  const inOrder = [...edits].sort(
    (a, b) => a.line - b.line || Number(a.place === 'after') - Number(b.place === 'after'),
  );
  for (const edit of inOrder) {
    const { place, line, text } = edit;
    const [start, end] = lineRange(file, Math.max(line, 1));
    const nextLine = lineStarts[line] ?? bytes.length;
    if (place === 'replacing') {
      copyTo(start);
      if (text) parts.push(...replacementBytes(file, edit, lineEnd));
      copied = text ? end : nextLine;
    } else {
      copyTo(nextLine);
      const lines = text.replaceAll('\n', lineEnd);
      const lacksLineEnd = line > 0 && end === bytes.length;
      parts.push(encoder.encode(lacksLineEnd ? lineEnd + lines : lines + lineEnd));
    }
  }
  copyTo(bytes.length);
  return concatBytes([...parts, file.unread]);
}

export const withEdits = (file: RobotsFile, edits: readonly Edit[]): RobotsFile => parseRobots(applyEdits(file, edits));

/** An edit that replaces a line, or with '' deletes it, but keeps its comment. */
export function replacementOf(file: RobotsFile, line: number, text: string): Edit {
  return { place: 'replacing', line, text: keepingComment(file, line, text) };
}

/** Throws for a file on which an edit's effect on every URL cannot be proved. */
export function assertEditable(file: RobotsFile): void {
  const problem = formatProblem(file);
  if (problem) throw new Error(problem);
  if (file.truncated)
    throw new Error(
      'The file is over 500 KiB, so any edit moves the point where crawlers stop reading. Shorten it first.',
    );
}
