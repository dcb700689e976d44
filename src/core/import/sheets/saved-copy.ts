import { addressesIn, holdsAddresses } from '../rows/ip-addresses';
import type { Cell } from '../rows/numbers';
import { startsWith } from '../unpack/chunks';
import type { NotRead } from '../unpack/not-read';
import { encodingOf, type GridRow, type Sheet } from './sheet';

const SIGNATURE = '\0sheets 1\n';
const SIGNATURE_BYTES = [...new TextEncoder().encode(SIGNATURE)];
const SAMPLE_BYTES = 200_000;
const SAMPLE_ROWS = 400;
const SPACE = 0x20;

/** The lists in a file. */
export interface Sheets {
  sheets: Sheet[];
  notRead: NotRead[];
  /** Set in a saved copy that IP addresses were taken out of. */
  hadAddresses?: boolean;
}

/** One character for each byte, or for each two in UTF-16. Addresses look the same in every other encoding. */
function asUnits(bytes: Uint8Array): { text: string; unit: number } {
  const unmarked = bytes[0] === 0 ? 'utf-16be' : bytes[1] === 0 ? 'utf-16le' : 'windows-1252';
  const encoding = encodingOf(bytes, unmarked);
  const text = new TextDecoder(encoding, { ignoreBOM: true }).decode(bytes);
  return { text, unit: encoding.startsWith('utf') ? 2 : 1 };
}

export function hasAddresses(sheet: Sheet): boolean {
  if ('bytes' in sheet) return holdsAddresses(asUnits(sheet.bytes.subarray(0, SAMPLE_BYTES)).text);
  const lines = sheet.rows.slice(0, SAMPLE_ROWS).map(({ cells }) => cells.join('\t'));
  return holdsAddresses(lines.join('\n'));
}

function blankedCell(cell: Cell): Cell {
  if (typeof cell === 'number') return cell;
  return [...addressesIn(cell)].reduceRight((text, [start, end]) => text.slice(0, start) + text.slice(end), cell);
}

/** A text keeps its other bytes as they are, so that its encoding can still be chosen. */
export function withoutAddresses(sheet: Sheet, delimiter: string | undefined): Sheet {
  if ('rows' in sheet)
    return { ...sheet, rows: sheet.rows.map((row) => ({ ...row, cells: row.cells.map(blankedCell) })) };
  const bytes = sheet.bytes.slice();
  const { text, unit } = asUnits(bytes);
  for (const [start, end] of addressesIn(text, delimiter))
    for (let at = start * unit; at < end * unit; at++) bytes[at] &&= SPACE;
  return { ...sheet, bytes };
}

type Index = Omit<Sheets, 'sheets'> & { sheets: ({ name: string } & ({ size: number } | { rows: GridRow[] }))[] };

/** What is saved in place of a file that holds more than may be kept: a signature, a line of JSON, then each text's bytes. */
export function packSheets({ sheets, ...rest }: Sheets): Blob {
  const index: Index = {
    ...rest,
    sheets: sheets.map((sheet) => ('rows' in sheet ? sheet : { name: sheet.name, size: sheet.bytes.length })),
  };
  const texts = sheets.flatMap((sheet) => ('bytes' in sheet ? [sheet.bytes] : []));
  return new Blob([SIGNATURE, JSON.stringify(index), '\n', ...texts]);
}

/** Undefined for any file but one that `packSheets` made. */
export async function unpackSheets(file: Blob): Promise<Sheets | undefined> {
  if (!startsWith(new Uint8Array(await file.slice(0, SIGNATURE.length).arrayBuffer()), SIGNATURE_BYTES))
    return undefined;
  const bytes = new Uint8Array(await file.slice(SIGNATURE.length).arrayBuffer());
  let at = bytes.indexOf(0x0a) + 1;
  const index: Index = JSON.parse(new TextDecoder().decode(bytes.subarray(0, at)));
  const sheets = index.sheets.map((sheet): Sheet => {
    if ('rows' in sheet) return sheet;
    at += sheet.size;
    return { name: sheet.name, bytes: bytes.subarray(at - sheet.size, at) };
  });
  return { ...index, sheets };
}
