import { startsWith } from '../unpack/chunks';
import { type GridRow, type SheetContent, withPlainLineEnds } from './sheet-rows';

/** A text file, still in its own encoding, or a tab of a workbook. */
export type Sheet = { name: string } & ({ bytes: Uint8Array<ArrayBuffer> } | { rows: GridRow[] });

export const UNMARKED_UTF16 = /^([^\0]\0){3}|^(\0[^\0]){3}/;

/** A byte order mark overrules the user's choice. */
export function encodingOf(head: Uint8Array, chosen = 'utf-8'): string {
  return startsWith(head, [0xff, 0xfe]) ? 'utf-16le' : startsWith(head, [0xfe, 0xff]) ? 'utf-16be' : chosen;
}

export function textOf(bytes: Uint8Array, chosen: string | undefined): string {
  return withPlainLineEnds(new TextDecoder(encodingOf(bytes, chosen)).decode(bytes));
}

export function contentOf(sheet: Sheet, encoding: string | undefined): SheetContent {
  return 'rows' in sheet ? sheet.rows : textOf(sheet.bytes, encoding);
}
