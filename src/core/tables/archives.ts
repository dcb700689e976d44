import { unzipSync, zipSync } from 'fflate';
import { LIST_FILE_LIMIT_BYTES, LimitError } from '../input-limits';
import { messageOf } from '../text/format';
import type { Cell } from './numbers';

export type Entries = Record<string, Uint8Array>;

const WORKBOOK = 'xl/workbook.xml';
const WORKBOOK_PART = /^xl\/(workbook|sharedStrings|styles|worksheets\/[^/]+|_rels\/workbook)\.xml(\.rels)?$/i;
/** Rotated logs have names such as `access_log`, `access.log-20260101` and `access.log.2.gz`. */
const TEXT_FILE = /\.(csv|tsv|txt|jsonl?|ndjson|gz)(\.\d+)?$|(^|[/_.-])log([_.-][^/]*)?$/i;
const MAC_METADATA = /(^|\/)(__MACOSX\/|\._)/;

export function tooLarge(): LimitError {
  return new LimitError('The file is over the limit of 250 MB, unpacked. Export fewer columns, or split it.');
}

/** The parts of a workbook, or the text files of an archive. Their stated sizes are added up before any is unpacked. */
export function unzip(bytes: Uint8Array): Entries {
  const isWanted = (name: string): boolean =>
    WORKBOOK_PART.test(name) || (TEXT_FILE.test(name) && !MAC_METADATA.test(name));
  let size = 0;
  try {
    unzipSync(bytes, {
      filter({ name, originalSize }) {
        if (isWanted(name)) size += originalSize;
        return false;
      },
    });
    if (size <= LIST_FILE_LIMIT_BYTES) return unzipSync(bytes, { filter: ({ name }) => isWanted(name) });
  } catch (cause) {
    throw new Error('The zip or .xlsx file is damaged, cut off or protected by a password.', { cause });
  }
  throw tooLarge();
}

export function isWorkbook(entries: Entries): boolean {
  return WORKBOOK in entries;
}

function cellOf(value: unknown): Cell {
  if (value instanceof Date) return (value.toJSON() ?? '').replace(/(T00:00:00)?\.\d+Z$/, '').replace('T', ' ');
  return typeof value === 'number' ? value : String(value ?? '');
}

export async function workbookSheets(entries: Entries): Promise<{ name: string; content: Cell[][] }[]> {
  const { default: readWorkbook } = await import('read-excel-file/universal');
  // Given packed parts, the library unpacks them in a worker made from a string, which an extension may not start.
  const stored = zipSync(entries, { level: 0 });
  const sheets = await readWorkbook(stored.buffer as ArrayBuffer).catch((cause) => {
    throw new Error(`The workbook could not be read (${messageOf(cause)}). Save the sheet as “CSV UTF-8”.`, { cause });
  });
  return sheets.map(({ sheet, data }) => ({ name: sheet, content: data.map((row) => row.map(cellOf)) }));
}
