import { concatBytes } from '../concat-bytes';
import { LIST_FILE_LIMIT_BYTES } from '../input-limits';
import { isLog } from '../logs/log-lines';
import { type Log, readLog } from '../logs/read-log';
import type { Pace } from '../pace';
import { quote } from '../text/sentence';
import { isWorkbook, tooLarge, unzip, workbookSheets } from './archives';
import { detectLayout, isHeaderAlone, isListOfUrls, type Layout } from './detect-layout';
import { type RowReport, readTable } from './read-table';
import { type SheetContent, withPlainLineEnds } from './rows';
import { type Chunks, inPieces, peek, startsWith, unpacked } from './unpack';
import type { UrlTable } from './url-table';

/** What the user may overrule. `sheet` and `reading` are indexes into what the report offers. */
export interface Choices {
  encoding?: string;
  sheet?: number;
  reading?: number;
}

export interface FileReport extends RowReport, Pick<Layout, 'readings' | 'doubt'> {
  /** Those that hold URLs, the likeliest first. */
  sheets: string[];
  /** Some bytes mean nothing in the encoding that was used. */
  isGarbled: boolean;
}

export type FileContent = { kind: 'table'; table: UrlTable; report: FileReport } | { kind: 'log'; log: Log };

interface Sheet {
  name: string;
  content: SheetContent;
}

const HEAD_BYTES = 65_536;
const PIECE_BYTES = 1024 ** 2;
const ZIP = [0x50, 0x4b, 3, 4];
const OLD_EXCEL = [0xd0, 0xcf, 0x11, 0xe0];
const UNMARKED_UTF16 = /^([^\0]\0){3}|^(\0[^\0]){3}/;
const SAVE_AS_CSV = 'Save the sheet as .xlsx or “CSV UTF-8”, or copy the URL column and paste it here.';

function decoderFor(head: Uint8Array, chosen = 'utf-8'): TextDecoder {
  const marked = startsWith(head, [0xff, 0xfe]) ? 'utf-16le' : startsWith(head, [0xfe, 0xff]) ? 'utf-16be' : undefined;
  return new TextDecoder(marked ?? chosen);
}

function textOf(bytes: Uint8Array, encoding: string | undefined): string {
  return withPlainLineEnds(decoderFor(bytes, encoding).decode(bytes));
}

const startOf = (bytes: Uint8Array, encoding: string | undefined): string =>
  textOf(bytes.subarray(0, HEAD_BYTES), encoding);

function refuseOtherFormats(head: Uint8Array, start: string): void {
  if (startsWith(head, OLD_EXCEL))
    throw new Error(`This is an old Excel file (.xls), or one protected by a password. ${SAVE_AS_CSV}`);
  if (/^%PDF|^\{\\rtf|\0/.test(start) && !UNMARKED_UTF16.test(start))
    throw new Error(`This file is not text, a workbook or an archive. ${SAVE_AS_CSV}`);
  if (/^\s*<(\?xml|!doctype|html|urlset|sitemapindex|rss|feed|table)\b/i.test(start))
    throw new Error(`This is XML or a web page, not a list. To test a sitemap, give its address. ${SAVE_AS_CSV}`);
  if (/^\s*(\[\s*)?\{\s*"/.test(start))
    throw new Error('This is JSON, but not a log with one request on each line, each with its path and user agent.');
}

async function readWhole(
  chunks: Chunks,
  pace: () => ReturnType<Pace>,
  room = LIST_FILE_LIMIT_BYTES,
): Promise<Uint8Array> {
  const parts: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of chunks) {
    size += chunk.length;
    if (size > room) throw tooLarge();
    parts.push(chunk);
    await pace();
  }
  return concatBytes(parts);
}

/** A file inside an archive, which may itself be gzipped. */
function entryChunks(entry: Uint8Array): Chunks {
  async function* pieces(): Chunks {
    yield* inPieces(entry, PIECE_BYTES);
  }
  return unpacked(pieces());
}

async function* joinedLogs(entries: readonly Uint8Array[]): Chunks {
  for (const entry of entries) {
    yield* entryChunks(entry);
    yield Uint8Array.of(0x0a);
  }
}

async function readSheets(
  sheets: Sheet[],
  site: string | undefined,
  choices: Choices,
  pace: Pace,
): Promise<FileContent> {
  const laidOut = sheets.map((sheet) => ({ ...sheet, layout: detectLayout(sheet.content, site) }));
  const offered = laidOut
    .filter(({ layout }) => layout.promise > 0 || sheets.length === 1)
    .sort((a, b) => b.layout.promise - a.layout.promise);
  const sheet = offered[choices.sheet ?? 0] ?? offered[0];
  if (!sheet)
    throw new Error(
      sheets.length > 0
        ? 'None of its sheets holds URLs.'
        : `It holds no .csv, .tsv, .txt or .log file. ${SAVE_AS_CSV}`,
    );
  const { content, layout } = sheet;
  const { readings, doubt } = layout;
  // An export without rows still names a URL among its filters, which must not pass for the list.
  const emptied = laidOut.find((each) => each !== sheet && isHeaderAlone(each.content));
  if (emptied && !offered.some((each) => isListOfUrls(each.layout)))
    throw new Error(`${quote(emptied.name)} has a header but no URLs. Export it again.`);
  const { table, report } = await readTable(content, readings[choices.reading ?? 0] ?? readings[0]!, site, pace);
  const isGarbled = typeof content === 'string' && (content.includes('\ufffd') || UNMARKED_UTF16.test(content));
  return {
    kind: 'table',
    table,
    report: { ...report, readings, doubt, isGarbled, sheets: offered.map(({ name }) => name) },
  };
}

/** Reads a list, an export or a log, whatever its name. Paths belong to `site`. Throws, with advice, where it cannot. */
export async function readFile(
  file: Blob,
  site: string | undefined,
  choices: Choices,
  pace: Pace,
): Promise<FileContent> {
  if (file.size === 0) throw new Error('The file is empty.');
  const { encoding } = choices;
  let bytesRead = 0;
  const paceByBytes = (): ReturnType<Pace> => pace(bytesRead, file.size);
  const pieceAt = (start: number): Promise<ArrayBuffer> => file.slice(start, start + PIECE_BYTES).arrayBuffer();
  async function* fileChunks(): Chunks {
    for (let next = pieceAt(0); bytesRead < file.size; bytesRead += PIECE_BYTES) {
      const piece = await next;
      // The disk works on the next piece while we work on this one.
      next = pieceAt(bytesRead + PIECE_BYTES);
      yield new Uint8Array(piece);
    }
  }
  async function asLog(head: Uint8Array, chunks: Chunks): Promise<FileContent> {
    return { kind: 'log', log: await readLog(chunks, decoderFor(head, encoding), site, paceByBytes) };
  }

  const { head, all } = await peek(unpacked(fileChunks()), HEAD_BYTES);
  const isZip = startsWith(head, ZIP);
  const start = startOf(head, encoding);
  if (!isZip && isLog(start)) return asLog(head, all);
  if (!isZip) refuseOtherFormats(head, start);
  if (file.size > LIST_FILE_LIMIT_BYTES) throw tooLarge();
  const bytes = await readWhole(all, paceByBytes);
  if (!isZip) return readSheets([{ name: '', content: textOf(bytes, encoding) }], site, choices, pace);
  const entries = unzip(bytes);
  if (isWorkbook(entries)) return readSheets(await workbookSheets(entries), site, choices, pace);

  const logs: { head: Uint8Array; entry: Uint8Array }[] = [];
  for (const entry of Object.values(entries)) {
    const first = await peek(entryChunks(entry), HEAD_BYTES);
    if (isLog(startOf(first.head, encoding))) logs.push({ head: first.head, entry });
  }
  if (logs[0]) return asLog(logs[0].head, joinedLogs(logs.map(({ entry }) => entry)));
  const sheets: Sheet[] = [];
  let room = LIST_FILE_LIMIT_BYTES;
  for (const [name, entry] of Object.entries(entries)) {
    const whole = await readWhole(entryChunks(entry), paceByBytes, room);
    room -= whole.length;
    sheets.push({ name, content: textOf(whole, encoding) });
  }
  return readSheets(sheets, site, choices, pace);
}
