import type { RobotsFile } from '../robots/file';
import { isWebPage, startOf } from '../robots/web-page';

/** Says what a file is when it is not plain text. Crawlers still try each line of it. */
export function formatProblem(file: RobotsFile): string | undefined {
  const start = startOf(file);
  const effect =
    file.groups.length > 0 ? 'Crawlers obey only the lines that look like rules.' : 'Crawlers find no rules in it.';
  if (/^\ufffd\ufffd[^\0]*\0|^([^\0]\0){4}|^(\0[^\0]){4}/.test(start)) {
    return `The file is saved as UTF-16. ${effect} Save it as UTF-8.`;
  }
  if (/^\s*\{\\rtf/.test(start)) return `The file is rich text from a word processor. ${effect} Save it as plain text.`;
  if (isWebPage(file)) {
    return `The server sent a web page in place of a robots.txt. ${effect} Serve plain text, or a 404.`;
  }
  if (file.groups.length === 0 && start.includes('\0')) return `The file is binary data, not text. ${effect}`;
  return undefined;
}

/** The first line that the size limit cuts short or drops. */
export function firstUnreadLine({ bytes, lineStarts }: RobotsFile): number {
  return lineStarts.length + (bytes.at(-1) === 0x0a || bytes.at(-1) === 0x0d ? 1 : 0);
}
