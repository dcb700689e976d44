import { Parser } from 'htmlparser2';
import type { Cell } from '../rows/numbers';
import { type Chunks, DamageError } from '../unpack/chunks';
import type { Member } from '../unpack/file-parts';
import type { GridRow } from './sheet';

const WORKBOOK = 'xl/workbook.xml';
/** The number formats that ECMA-376 sets aside for dates and times, those of Asian languages included. */
const DATE_FORMATS = [
  [14, 22],
  [27, 36],
  [45, 47],
  [50, 58],
  [71, 81],
] as const;
/** The day numbers of 1 January 1970, in a workbook's two calendars. */
const UNIX_EPOCH = { from1900: 25_569, from1904: 24_107 };
const DAY_S = 86_400;

export const isWorkbook = (members: readonly Member[]): boolean => members.some(({ name }) => name === WORKBOOK);

const broken = (): DamageError =>
  new DamageError('The workbook is damaged. Open it in a spreadsheet program, and save it again or as “CSV UTF-8”.');

interface XmlListener {
  open?(name: string, attributes: Record<string, string>, parent?: string): void;
  /** `text` is what stood in an element that has no children. */
  close?(name: string, text: string, parent?: string): void;
}

const withoutPrefix = (name: string): string => name.slice(name.indexOf(':') + 1);

async function readXml(chunks: Chunks, { open, close }: XmlListener): Promise<void> {
  const parents: string[] = [];
  let hasRoot = false;
  let text = '';
  const parser = new Parser(
    {
      onopentag(name, attributes) {
        const own = withoutPrefix(name);
        hasRoot = true;
        text = '';
        open?.(own, attributes, parents.at(-1));
        parents.push(own);
      },
      ontext(more) {
        text += more;
      },
      onclosetag() {
        const own = parents.pop()!;
        close?.(own, text, parents.at(-1));
      },
    },
    { xmlMode: true },
  );
  const decoder = new TextDecoder();
  for await (const chunk of chunks) parser.write(decoder.decode(chunk, { stream: true }));
  if (!hasRoot || parents.length > 0) throw broken();
}

/** A string comes in runs, beside hints on how to pronounce it. */
const isRun = (name: string, parent: string | undefined): boolean => name === 't' && parent !== 'rPh';

/** Excel writes a control character as `_x000D_`. */
const unescaped = (text: string): string =>
  text.replace(/_x([\da-f]{4})_/gi, (_, hex: string) => String.fromCharCode(Number.parseInt(hex, 16))).trim();

async function readStrings(chunks: Chunks): Promise<string[]> {
  const strings: string[] = [];
  let runs = '';
  await readXml(chunks, {
    close(name, text, parent) {
      if (isRun(name, parent)) runs += text;
      if (name !== 'si') return;
      strings.push(unescaped(runs));
      runs = '';
    },
  });
  return strings;
}

/** For each cell style, whether it shows a number as a date. */
async function readDateStyles(chunks: Chunks): Promise<boolean[]> {
  const codes = new Map<number, string>();
  const styles: boolean[] = [];
  function isDate(format: number): boolean {
    const code = codes.get(format)?.replace(/"[^"]*"|\[[^\][]*\]|[\\_*]./g, '');
    return code ? /[ymdhs]/i.test(code) : DATE_FORMATS.some(([from, to]) => format >= from && format <= to);
  }
  await readXml(chunks, {
    open(name, { numFmtId, formatCode = '' }, parent) {
      if (name === 'numFmt') codes.set(Number(numFmtId), formatCode);
      else if (name === 'xf' && parent === 'cellXfs') styles.push(isDate(Number(numFmtId)));
    },
  });
  return styles;
}

interface Lookups {
  strings: string[];
  dateStyles: boolean[];
  unixEpoch: number;
}

const dateText = (date: Date): string => (date.toJSON() ?? '').replace(/(T00:00:00)?\.\d+Z$/, '').replace('T', ' ');

function cellOf(value: string, { t: type = 'n', s: style }: Record<string, string>, lookups: Lookups): Cell {
  if (type === 's') {
    const text = lookups.strings[Number(value)];
    if (text === undefined) throw broken();
    return text;
  }
  if (type === 'b') return String(value === '1');
  const number = type === 'n' ? Number(value) : Number.NaN;
  if (Number.isNaN(number)) return unescaped(value);
  if (!lookups.dateStyles[Number(style)]) return number;
  return dateText(new Date(Math.round((number - lookups.unixEpoch) * DAY_S) * 1000));
}

/** 0 for `A1`, 26 for `AA1`. */
function columnOf(reference: string): number {
  let column = 0;
  for (let at = 0; reference.charCodeAt(at) > 0x40; at++) column = column * 26 + (reference.charCodeAt(at) & 0x1f);
  return column - 1;
}

/** Keeps only the cells that hold something. The size that a sheet states for itself is often wrong, and is not used. */
async function readGrid(chunks: Chunks, lookups: Lookups): Promise<GridRow[]> {
  const rows: GridRow[] = [];
  let row: GridRow = { number: 0, columns: [], cells: [] };
  let column = -1;
  let cellAttributes: Record<string, string> = {};
  let value = '';
  let runs = '';
  await readXml(chunks, {
    open(name, attributes) {
      if (name === 'c') {
        column = attributes.r ? columnOf(attributes.r) : column + 1;
        cellAttributes = attributes;
        value = '';
        runs = '';
      } else if (name === 'row') {
        row = { number: Number(attributes.r) || row.number + 1, columns: [], cells: [] };
        column = -1;
      }
    },
    close(name, text, parent) {
      if (name === 'v') value = text;
      if (isRun(name, parent)) runs += text;
      if (name !== 'c') return;
      const cell = runs ? unescaped(runs) : value && cellOf(value, cellAttributes, lookups);
      if (cell === '') return;
      if (row.cells.push(cell) === 1) rows.push(row);
      row.columns.push(column);
    },
  });
  return rows;
}

/** The sheets in the order of their tabs. A chart tab has no rows. Each part is read through `metered`. */
export async function readWorkbook(
  members: readonly Member[],
  metered: (chunks: Chunks) => Chunks,
): Promise<{ name: string; rows: GridRow[] }[]> {
  const parts = new Map(members.map((member) => [member.name.toLowerCase(), member]));
  function part(path: string | undefined): Chunks {
    const member = parts.get(path?.toLowerCase() ?? '');
    if (!member || 'why' in member) throw broken();
    // Tabs that shared a part would multiply the work.
    parts.delete(member.name.toLowerCase());
    return metered(member.open());
  }

  const relations: { id?: string; type?: string; path: string }[] = [];
  await readXml(part('xl/_rels/workbook.xml.rels'), {
    open(_name, { Id: id, Type: type, Target: target }) {
      const path = target?.startsWith('/') ? target.slice(1) : `xl/${target}`;
      if (target) relations.push({ id, type: type?.split('/').at(-1), path });
    },
  });
  const tabs: { name: string; id?: string }[] = [];
  let unixEpoch = UNIX_EPOCH.from1900;
  await readXml(part(WORKBOOK), {
    open(name, attributes) {
      if (name === 'workbookPr' && /^(1|true)$/.test(attributes.date1904 ?? '')) unixEpoch = UNIX_EPOCH.from1904;
      const id = Object.entries(attributes).find(([key]) => key.endsWith(':id'))?.[1];
      if (name === 'sheet') tabs.push({ name: attributes.name ?? '', id });
    },
  });
  /** Some writers name a part that they had no need to write. */
  async function optional<Item>(type: string, read: (chunks: Chunks) => Promise<Item[]>): Promise<Item[]> {
    const path = relations.find((each) => each.type === type)?.path ?? `xl/${type}.xml`;
    return parts.has(path.toLowerCase()) ? read(part(path)) : [];
  }
  const lookups = {
    strings: await optional('sharedStrings', readStrings),
    dateStyles: await optional('styles', readDateStyles),
    unixEpoch,
  };
  const byId = new Map(relations.map((relation) => [relation.id, relation]));
  const sheets = [];
  for (const { name, id } of tabs) {
    const relation = byId.get(id);
    // A tab of macros has no part of its own.
    const hasCells = id && (relation?.type ?? 'worksheet') === 'worksheet';
    sheets.push({ name, rows: hasCells ? await readGrid(part(relation?.path), lookups) : [] });
  }
  return sheets;
}
