import { LIST_FILE_LIMIT_BYTES, LimitError } from '../input-limits';
import { type Control, UNATTENDED } from '../task';
import { detectLog, type LogHints, possibleLogs } from './logs/detect-log';
import type { Log } from './logs/log';
import type { LogPreview } from './logs/preview';
import { type LogReader, logReader, type Texts } from './logs/read-log';
import type { AddressList } from './logs/verify';
import { type Choices, readSheets, type TableContent } from './sheets/read-sheets';
import { type Sheets, unpackSheets } from './sheets/saved-copy';
import { encodingOf, gridTexts, type Sheet, textOf, UNMARKED_UTF16 } from './sheets/sheet';
import { isWorkbook, readWorkbook } from './sheets/workbook';
import { type Chunks, readWhole, startsWith } from './unpack/chunks';
import { HEAD_BYTES, nameWithin, type PartListener, visitParts } from './unpack/file-parts';
import { type NotRead, type NotReadCause, refusal } from './unpack/not-read';

export type FileContent = TableContent | { kind: 'log'; log: Log; preview?: LogPreview };

export interface LogOptions extends LogHints {
  /** Called only once the file has turned out to be a log. Without lists, bots stay claimed. */
  loadAddressLists?: () => Promise<AddressList[] | undefined>;
}

/** A piece this small stays in the processor's cache while its lines are read. */
const TEXT_PIECE_BYTES = 32_768;
const OLD_EXCEL = [0xd0, 0xcf, 0x11, 0xe0];

function otherFormat(start: string): NotReadCause | undefined {
  if (/^%PDF|^\{\\rtf|\0/.test(start) && !UNMARKED_UTF16.test(start)) return 'binary';
  if (/^\s*<(\?xml|!doctype|html|urlset|sitemapindex|rss|feed|table)\b/i.test(start)) return 'markup';
  return /^\s*(\[\s*)?\{\s*"/.test(start) ? 'json' : undefined;
}

export function startOf(sheet: Sheet, encoding: string | undefined): string {
  return 'rows' in sheet
    ? (gridTexts(sheet.rows).next().value ?? '')
    : textOf(sheet.bytes.subarray(0, HEAD_BYTES), encoding);
}

async function* textsOf(chunks: Chunks, decoder: TextDecoder): AsyncGenerator<string> {
  for await (const chunk of chunks)
    for (let at = 0; at < chunk.length; at += TEXT_PIECE_BYTES)
      yield decoder.decode(chunk.subarray(at, at + TEXT_PIECE_BYTES), { stream: true });
}

/** Says whether a part was read as a log, or why it is left out. Undefined where it is no log. */
export type LogTaker = (name: string, start: string, texts: () => Texts) => Promise<'read' | NotReadCause | undefined>;

/** The sheets in a file. Once `takeLog` has read a log, they are left out. */
export async function readParts(
  file: Blob,
  encoding: string | undefined,
  control: Control,
  takeLog: LogTaker,
): Promise<Sheets & { stopped?: string }> {
  const sheets: Sheet[] = [];
  const notRead: NotRead[] = [];
  const leaveOut = (name: string, why: NotReadCause): void => void notRead.push({ name, why });
  let hasLogs = false;
  let room = LIST_FILE_LIMIT_BYTES;

  async function isLog(...[name, start, texts]: Parameters<LogTaker>): Promise<boolean> {
    const taken = await takeLog(name, start, () => {
      // Set before the reading, which a limit may end.
      hasLogs = true;
      return texts();
    });
    if (taken && taken !== 'read') leaveOut(name, taken);
    return taken !== undefined;
  }

  const listener: PartListener = {
    leaveOut,

    async onFile({ name, head, chunks, size }) {
      const start = textOf(head.subarray(0, HEAD_BYTES), encoding);
      if (await isLog(name, start, () => textsOf(chunks, new TextDecoder(encodingOf(head, encoding))))) return;
      const why = startsWith(head, OLD_EXCEL) ? 'old-excel' : (otherFormat(start) ?? (hasLogs && 'beside-logs'));
      if (why) return leaveOut(name, why);
      const bytes = size <= room && (await readWhole(chunks, room));
      room = bytes ? room - bytes.length : 0;
      if (bytes) sheets.push({ name, bytes });
      else leaveOut(name, 'too-large');
    },

    async onZip(name, members, metered) {
      if (!isWorkbook(members)) return false;
      const size = members.reduce((sum, member) => sum + (/\.xml$/i.test(member.name) ? member.size : 0), 0);
      if (hasLogs || size > room) {
        leaveOut(name, hasLogs ? 'beside-logs' : 'too-large');
        return true;
      }
      room -= size;
      for (const tab of await readWorkbook(members, metered)) {
        const sheet = { ...tab, name: nameWithin(name, tab.name) };
        if (!(await isLog(sheet.name, startOf(sheet, encoding), () => gridTexts(tab.rows)))) sheets.push(sheet);
      }
      return true;
    },
  };
  const stopped = await visitParts(file, control, listener).catch((error) => {
    // The hits up to a limit are worth having, while half an export would mislead.
    if (hasLogs && error instanceof LimitError) return error.message;
    throw error;
  });

  if (hasLogs) {
    for (const { name } of sheets) leaveOut(name, 'beside-logs');
    return { sheets: [], notRead, stopped: stopped || undefined };
  }
  // What is left of an export would pass for the whole.
  const tooLarge = notRead.filter(({ why }) => why === 'too-large');
  if (tooLarge.length > 0) throw refusal(tooLarge.slice(0, 1));
  return { sheets, notRead };
}

/**
 * Reads a list, an export or a log, whatever its name. Paths belong to `site`. Throws, with the cause, where it cannot,
 * or where the file gives no URL.
 */
export async function readFile(
  file: Blob,
  site: string | undefined,
  choices: Choices,
  control: Control,
  { loadAddressLists, ...hints }: LogOptions = {},
): Promise<FileContent> {
  let logs: LogReader | undefined;
  const { stopped, ...parts } = await readParts(file, choices.encoding, control, async (name, start, texts) => {
    const log = detectLog(start, site, hints);
    if (!log) return undefined;
    if (name && !log.layout.keys.agent && !hints.corrections?.[log.format]?.agent) return 'no-agents';
    if (!site)
      throw new Error('This is an access log, which holds only paths. Enter its site above, then add it again.');
    logs ??= logReader(site, hints.corrections, await loadAddressLists?.());
    return (await logs.read(log, start, texts())) ? 'read' : 'same-log';
  });
  if (logs) {
    const { log, preview } = logs.finish();
    return { kind: 'log', log: { ...log, notRead: parts.notRead, stopped }, preview };
  }
  return readSheets(file, parts, site, choices, control);
}

/** Reads what was saved of a table: a copy of its lists, or a file that holds nothing else. Neither has a log. */
export async function readSavedTable(
  saved: Blob,
  site: string | undefined,
  choices: Choices,
  control: Control,
): Promise<TableContent> {
  const parts =
    (await unpackSheets(saved)) ?? (await readParts(saved, choices.encoding, control, async () => undefined));
  return readSheets(saved, parts, site, choices, control);
}

/** The start of the first text in a file that can be cut into fields. It may hold visitors, so it is never saved. */
export async function findLogStart(file: Blob): Promise<string | undefined> {
  const search = new AbortController();
  let found: string | undefined;
  await readParts(file, undefined, { ...UNATTENDED, signal: search.signal }, async (_name, start) => {
    const isText = (otherFormat(start) ?? 'json') === 'json';
    if (isText && possibleLogs(start).length > 0) found ??= start;
    if (found) search.abort();
    return 'no-urls';
  }).catch(() => {
    // The search has ended early, or the file is damaged, which reading it has already said.
  });
  return found;
}
