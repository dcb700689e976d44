// Archives and workbooks, made from `{ name: content }`.
import { zipSync } from 'fflate';
import { packTar } from 'modern-tar';

const entriesOf = (files) => Object.entries(files).map(([name, content]) => [name, Buffer.from(content)]);

export const zip = (files, options = {}) => zipSync(Object.fromEntries(entriesOf(files)), options);

export const tar = (files) =>
  packTar(entriesOf(files).map(([name, body]) => ({ header: { name, size: body.length }, body })));

/** `at` counts from the end where it is negative. */
export function withByteFlipped(bytes, at) {
  return Uint8Array.from(bytes).with(at, bytes.at(at) ^ 0x55);
}

/** Each tab is the XML of its rows, or null for a chart. `parts` adds to the workbook's files or replaces them. */
export function workbookOf(tabs, parts = {}) {
  const sheets = Object.entries(tabs).map(([name, rows], at) => {
    const type = rows === null ? 'chartsheet' : 'worksheet';
    const inner = rows === null ? '' : `<dimension ref="A1:XFD1048576"/><sheetData>${rows}</sheetData>`;
    return {
      tab: `<sheet name="${name}" sheetId="${at + 1}" r:id="r${at}"/>`,
      relation: `<Relationship Id="r${at}" Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/${type}" Target="${type}s/s${at}.xml"/>`,
      file: [`xl/${type}s/s${at}.xml`, `<${type}>${inner}</${type}>`],
    };
  });
  return zip({
    'xl/workbook.xml': `<workbook><sheets>${sheets.map(({ tab }) => tab).join('')}</sheets></workbook>`,
    'xl/_rels/workbook.xml.rels': `<Relationships>${sheets.map(({ relation }) => relation).join('')}</Relationships>`,
    ...Object.fromEntries(sheets.map(({ file }) => file)),
    ...parts,
  });
}
