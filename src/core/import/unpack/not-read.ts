import { count } from '../../text/format';
import { quote } from '../../text/sentence';

/** Why a file of an archive, or a sheet of a workbook, is not part of the result. */
export const NOT_READ_CAUSES = {
  'other-list': 'Another list of URLs. You can choose it under Sheet',
  'few-urls': 'Not a list of URLs, though it holds a few. You can choose it under Sheet',
  'no-urls': 'It holds no URLs',
  'beside-logs': 'Not an access log that we know. If it is a list, unpack it and add it on its own',
  log: 'An access log. Unpack it, and add it on its own',
  'same-log': 'It starts with the same lines as another log in this archive, so its hits would count twice',
  'no-agents': 'A log without user agents, so bots cannot be told from visitors',
  empty: 'It is empty',
  'mac-metadata': 'macOS’s own note on a file or folder',
  link: 'A link or a device, not a file',
  password: 'It is protected by a password',
  method: 'It is packed in a way that we cannot unpack. Unpack it, and add it on its own',
  'too-deep': 'It is packed too many times over. Unpack it, and add it on its own',
  'too-large': 'It is over the limit of 250 MB, unpacked. Export fewer columns, or split it',
  'old-excel': 'It is an old Excel file (.xls), or one protected by a password',
  binary: 'It is not text, an .xlsx workbook, or a zip, tar or gzip archive',
  markup: 'It is XML or a web page, not a list. To test a sitemap, give its URL',
  json: 'It is JSON, but not a log: a list of requests, each with its path and user agent',
} as const;

export type NotReadCause = keyof typeof NOT_READ_CAUSES;

export interface NotRead {
  /** With the names of the archives around it. Empty for the file that the user gave. */
  name: string;
  why: NotReadCause;
}

const HARMLESS: readonly NotReadCause[] = ['few-urls', 'no-urls', 'empty', 'mac-metadata'];

/** As against a file that may hold URLs which the result lacks. */
export const isHarmless = ({ why }: NotRead): boolean => HARMLESS.includes(why);

export const harmlessLast = (parts: readonly NotRead[]): NotRead[] =>
  parts.toSorted((a, b) => Number(isHarmless(a)) - Number(isHarmless(b)));

const PARTS_NAMED = 3;
const SAVE_AS_CSV = 'Save the sheet as .xlsx or “CSV UTF-8”, or copy the URL column and paste it here.';

/** The error for a file that is refused because of these parts. */
export function refusal(notRead: readonly NotRead[]): Error {
  const parts = harmlessLast(notRead);
  const sentences = [
    parts[0]?.name !== '' && 'No URLs could be read from it.',
    ...parts.slice(0, PARTS_NAMED).map(({ name, why }) => `${name && `${quote(name)}: `}${NOT_READ_CAUSES[why]}.`),
    parts.length > PARTS_NAMED && `${count(parts.length - PARTS_NAMED, 'more part was', 'more parts were')} not read.`,
    parts.some(({ why }) => why === 'old-excel' || why === 'binary' || why === 'markup') && SAVE_AS_CSV,
  ];
  return new Error(sentences.filter(Boolean).join(' '));
}
