import Papa from 'papaparse';
import type { Cell } from '../import/rows/numbers';
import { type Control, inSlices } from '../task';
import { revealHidden } from '../text/site-text';

const ROWS_PER_PART = 5000;
/** A negative number is no formula. */
const FORMULA = /^(?!-\d[\d.,]*%?$)\s*[=+@-]/;
/** Line breaks, the spaces that group digits and the joiners of Persian and Indic words belong to the text. */
const BETWEEN_KEPT = /(?:(?!\u200c|\u200d)[^\n\u00a0])+/g;

/** Where Excel splits at semicolons, what follows one or a line break starts a cell and could run. */
function defuse(cell: Cell): Cell {
  if (typeof cell === 'number' || !/[^ -:<-~]/.test(cell)) return cell;
  return cell.replace(BETWEEN_KEPT, revealHidden).replace(/[;\n](?=[ \t\u00a0"]*[=+@-])/g, "$&'");
}

/** UTF-8 with a byte order mark and CRLF, which is what Excel needs to read accents. */
export async function toCsv(
  header: string[],
  total: number,
  rowAt: (at: number) => Cell[],
  control: Control,
): Promise<Blob> {
  const parts: BlobPart[] = ['\ufeff'];
  let rows: Cell[][] = [header.map(defuse)];
  function flush(): void {
    // A Blob for each part lets its strings be freed as we go.
    parts.push(
      new Blob([Papa.unparse(rows, { escapeFormulae: FORMULA, quotes: (cell) => /[;\t]/.test(cell) }), '\r\n']),
    );
    rows = [];
  }
  await inSlices(total, control, (at) => {
    if (rows.length === ROWS_PER_PART) flush();
    rows.push(rowAt(at).map(defuse));
  });
  flush();
  return new Blob(parts, { type: 'text/csv;charset=utf-8' });
}
