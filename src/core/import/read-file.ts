import { LIST_FILE_LIMIT_BYTES } from '../input-limits';
import type { Control } from '../task';
import { firstHits } from './logs/log-lines';
import { type Log, type LogReader, logReader } from './logs/read-log';
import { type Choices, readSheets, type TableContent } from './sheets/read-sheets';
import { type Sheets, unpackSheets } from './sheets/saved-copy';
import { encodingOf, type Sheet, textOf, UNMARKED_UTF16 } from './sheets/sheet';
import { isWorkbook, readWorkbook } from './sheets/workbook';
import { type Chunks, readWhole, startsWith } from './unpack/chunks';
import { HEAD_BYTES, nameWithin, visitParts } from './unpack/file-parts';
import { type NotRead, type NotReadCause, refusal } from './unpack/not-read';

export type FileContent = TableContent | { kind: 'log'; log: Log };

const OLD_EXCEL = [0xd0, 0xcf, 0x11, 0xe0];

function otherFormat(head: Uint8Array, start: string): NotReadCause | undefined {
  if (startsWith(head, OLD_EXCEL)) return 'old-excel';
  if (/^%PDF|^\{\\rtf|\0/.test(start) && !UNMARKED_UTF16.test(start)) return 'binary';
  if (/^\s*<(\?xml|!doctype|html|urlset|sitemapindex|rss|feed|table)\b/i.test(start)) return 'markup';
  return /^\s*(\[\s*)?\{\s*"/.test(start) ? 'json' : undefined;
}

/** The sheets in a file. With `takeLog`, a log goes there, and then the sheets are left out. */
async function readParts(
  file: Blob,
  encoding: string | undefined,
  control: Control,
  takeLog?: (chunks: Chunks, decoder: TextDecoder) => Promise<void>,
): Promise<Sheets> {
  const sheets: Sheet[] = [];
  const notRead: NotRead[] = [];
  const leaveOut = (name: string, why: NotReadCause): void => void notRead.push({ name, why });
  let hasLogs = false;
  let room = LIST_FILE_LIMIT_BYTES;

  await visitParts(file, control, {
    onNotRead: (part) => notRead.push(part),

    async onFile({ name, head, chunks, size }) {
      const start = textOf(head.subarray(0, HEAD_BYTES), encoding);
      const hits = firstHits(start);
      if (hits.length > 0) {
        if (name && hits.every(({ userAgent }) => userAgent === undefined)) return leaveOut(name, 'no-agents');
        if (!takeLog) return leaveOut(name, 'log');
        hasLogs = true;
        return takeLog(chunks, new TextDecoder(encodingOf(head, encoding)));
      }
      const why = otherFormat(head, start) ?? (hasLogs && 'beside-logs');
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
      for (const tab of await readWorkbook(members, metered)) sheets.push({ ...tab, name: nameWithin(name, tab.name) });
      return true;
    },
  });

  if (hasLogs) {
    for (const { name } of sheets) leaveOut(name, 'beside-logs');
    return { sheets: [], notRead };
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
): Promise<FileContent> {
  let logs: LogReader | undefined;
  const parts = await readParts(file, choices.encoding, control, (chunks, decoder) => {
    logs ??= logReader(site);
    return logs.read(chunks, decoder);
  });
  if (logs) return { kind: 'log', log: { ...logs.finish(), notRead: parts.notRead } };
  return readSheets(file, parts, site, choices, control);
}

/** Reads what was saved of a table. It stays a table, whatever else its archive holds. */
export async function readSavedTable(
  saved: Blob,
  site: string | undefined,
  choices: Choices,
  control: Control,
): Promise<TableContent> {
  const parts = (await unpackSheets(saved)) ?? (await readParts(saved, choices.encoding, control));
  return readSheets(saved, parts, site, choices, control);
}
