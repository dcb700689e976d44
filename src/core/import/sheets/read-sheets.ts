import type { MapTarget } from '../../page/checks/check';
import { type Control, checkpoint } from '../../task';
import { count } from '../../text/format';
import { quote } from '../../text/sentence';
import { NOT_URL_CAUSES } from '../rows/url-cell';
import type { UrlTable } from '../rows/url-list';
import { isHarmless, type NotRead, refusal } from '../unpack/not-read';
import { detectLayout, EARLIER, type Interpretation, isHeaderAlone, isListOfUrls, type Layout } from './detect-layout';
import { isUrl, URL_LIKE_HEADER } from './find-header';
import { type GoogleReason, listsReasons, metadataIn, NO_REASON_OPENED } from './indexing-export';
import { type RowReport, readTable } from './read-table';
import { findMapColumns, type MapColumns, type MapReport, NO_TARGETS, readRedirectMap } from './redirect-map';
import { hasAddresses, packSheets, type Sheets, withoutAddresses } from './saved-copy';
import { contentOf, type SheetContent, UNMARKED_UTF16 } from './sheet';

/** What the user may overrule. `sheet`, `reading` and `targets` are indexes into what the report offers. */
export interface Choices {
  encoding?: string;
  sheet?: number;
  reading?: number;
  /** The reading that holds a redirect map's new URLs. */
  targets?: number;
}

export interface FileReport extends RowReport, Pick<Layout, 'readings' | 'unclearDelimiter'> {
  /** Those that hold URLs, the likeliest first. */
  sheets: string[];
  /** Some bytes mean nothing in the encoding that was used. */
  isGarbled: boolean;
  /** The readings in use, whether chosen or found. */
  columns: MapColumns;
  /** `unclear`: it has the shape of a redirect map, and the user has not said whether it is one. */
  map?: MapReport | 'unclear';
  /** Set for Search Console's exports of Page indexing. */
  reason?: GoogleReason;
  /** The file holds IP addresses, which its saved copy lacks. */
  hadAddresses: boolean;
}

export interface TableContent {
  kind: 'table';
  table: UrlTable;
  report: FileReport;
  /** Set for a redirect map. It goes by each old URL's index in the table's list. */
  mapTargets?: Map<number, MapTarget>;
  notRead: NotRead[];
  /** What may be saved: the file, or a copy without its IP addresses and the members that were not looked into. */
  toSave: Blob;
}

const ADDRESSES =
  'It holds IP addresses but no URLs, so it may be a log without requests or user agents. Ask for one in the combined format. To test an address as a site, write http:// before it.';

/** Whether it is only the encoding that hides the URLs. The user can choose one only for a file that was taken. */
function awaitsEncoding(content: SheetContent, { skipped }: RowReport, site: string | undefined): boolean {
  if (typeof content === 'string' && UNMARKED_UTF16.test(content))
    return detectLayout(content.replaceAll('\0', ''), site).score > 0;
  return skipped.rows.some(({ why, text }) => why === 'encoding' && isUrl(text));
}

function whyNoUrls({ skipped }: RowReport, holdsAddresses: boolean): string {
  if (skipped.rows.some(({ why }) => why === 'no-site'))
    return 'It holds only paths, which need a site. Enter one above, then add it again.';
  if (holdsAddresses) return ADDRESSES;
  // The first row may be a header.
  const example = skipped.rows[1] ?? skipped.rows[0];
  if (!example) return 'It holds no URLs.';
  const { row, text, why } = example;
  return `No URL was found in its ${count(skipped.count, 'row')}. Row ${row} is ${quote(text)}: ${NOT_URL_CAUSES[why!]}.`;
}

/** The index of the one to start with: the first, unless it is of another site or period and a later one is not. */
function likeliestOf(readings: readonly Interpretation[]): number {
  const first = readings[0]!;
  const own = first.owner && readings.find(({ owner }) => owner === 'own');
  const noRival = readings.find(({ owner, label }) => owner === 'unknown' && URL_LIKE_HEADER.test(label));
  const best = own ?? (first.owner === 'rival' ? noRival : undefined) ?? first;
  const current = EARLIER.test(best.label) ? readings.find(({ column }) => column === best.twin) : undefined;
  return readings.indexOf(current ?? best);
}

function columnsInUse(choices: Choices, found: MapColumns | undefined, { readings }: Layout): MapColumns {
  const reading = Math.min(choices.reading ?? found?.reading ?? likeliestOf(readings), readings.length - 1);
  const targets = choices.targets ?? found?.targets ?? NO_TARGETS;
  return { reading, targets: targets === reading ? NO_TARGETS : targets };
}

/** Reads the likeliest sheet of `file`, or the chosen one. Throws, with the cause, where that gives no URL. */
export async function readSheets(
  file: Blob,
  { sheets, notRead, hadAddresses = false }: Sheets,
  site: string | undefined,
  choices: Choices,
  control: Control,
): Promise<TableContent> {
  const laidOut = [];
  for (const sheet of sheets) {
    await checkpoint(control, laidOut.length, sheets.length);
    const content = contentOf(sheet, choices.encoding);
    laidOut.push({ sheet, content, layout: detectLayout(content, site), holdsAddresses: hasAddresses(sheet) });
  }
  const metadata = sheets.length > 1 ? laidOut.find(({ content }) => metadataIn(content)) : undefined;
  const reason = metadata && metadataIn(metadata.content)!.reason;
  const isOffered = (each: { layout: Layout }): boolean =>
    (each.layout.score > 0 && each !== metadata) || sheets.length === 1;
  const offered = laidOut.filter(isOffered).sort((a, b) => b.layout.score - a.layout.score);
  const withoutUrls = laidOut.filter((each) => !isOffered(each) && !(each === metadata && reason));
  const leftOut = [...notRead, ...withoutUrls.map(({ sheet }): NotRead => ({ name: sheet.name, why: 'no-urls' }))];
  // A saved choice may point past the end, where a sheet of IP addresses is no longer among those offered.
  const picked = offered[Math.min(choices.sheet ?? 0, offered.length - 1)];
  if (picked ? listsReasons(picked.content) : metadata && !reason) throw new Error(NO_REASON_OPENED);
  if (!picked) throw refusal(leftOut);
  // An export without rows still names a URL among its filters, which must not pass for the list.
  const emptied = laidOut.find((each) => each !== picked && isHeaderAlone(each.content));
  if (emptied && !offered.some((each) => isListOfUrls(each.layout)))
    throw new Error(`${quote(emptied.sheet.name)} has a header but no URLs. Export it again.`);

  const { content, layout } = picked;
  const { readings, unclearDelimiter } = layout;
  const found = findMapColumns(readings);
  const columns = columnsInUse(choices, found === 'unclear' ? undefined : found, layout);
  const targets = readings[columns.targets];
  // In a redirect map, a row without its old URL must not borrow the new one.
  const reading = { ...readings[columns.reading]!, ...(targets && { twin: undefined }) };
  const { table, report, cellsIn } = await readTable(content, reading, site, control);
  if (table.indexes.length === 0 && !awaitsEncoding(content, report, site)) {
    if (leftOut.length > 0 && layout.score === 0)
      throw refusal([...leftOut, { name: picked.sheet.name, why: 'no-urls' }]);
    throw new Error(isHeaderAlone(content) ? 'It has a header but no URLs.' : whyNoUrls(report, picked.holdsAddresses));
  }

  const map = targets && readRedirectMap(table, cellsIn(targets.column), site);
  if (reason) table.columns.push({ name: 'Google’s reason', cellAt: () => reason.text });

  const holdsAddresses =
    hadAddresses ||
    notRead.some(({ why }) => why === 'log' || why === 'no-agents') ||
    laidOut.some((each) => each.holdsAddresses);
  const copyOf = ({ sheet, layout, holdsAddresses }: typeof picked) =>
    holdsAddresses ? withoutAddresses(sheet, layout.readings[0]!.delimiter) : sheet;
  // A member that was not looked into could be anything, a log too.
  const mayKeepFile = !holdsAddresses && notRead.every(isHarmless);
  const lists = metadata ? [...offered, metadata] : offered;
  const toSave = mayKeepFile
    ? file
    : packSheets({ sheets: lists.map(copyOf), notRead: leftOut, hadAddresses: holdsAddresses });
  const others = offered
    .filter((each) => each !== picked)
    .map(({ sheet, layout }): NotRead => ({ name: sheet.name, why: isListOfUrls(layout) ? 'other-list' : 'few-urls' }));
  return {
    kind: 'table',
    table,
    toSave,
    mapTargets: map?.targets,
    notRead: [...others, ...leftOut],
    report: {
      ...report,
      readings,
      unclearDelimiter,
      isGarbled: typeof content === 'string' && (content.includes('\ufffd') || UNMARKED_UTF16.test(content)),
      columns,
      map: map?.report ?? (found === 'unclear' && choices.targets === undefined ? found : undefined),
      reason,
      sheets: offered.map(({ sheet }) => sheet.name),
      hadAddresses: holdsAddresses,
    },
  };
}
