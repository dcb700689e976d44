import type { VNode } from 'preact';
import { NOT_URL_CAUSES } from '../../core/import/rows/url-cell';
import { DELIMITER_NAMES, WHOLE_LINE } from '../../core/import/sheets/detect-layout';
import type { Choices, FileReport } from '../../core/import/sheets/read-sheets';
import { ROW_REMARKS, type RowRemark } from '../../core/import/sheets/read-table';
import { NO_TARGETS } from '../../core/import/sheets/redirect-map';
import { harmlessLast, isHarmless, NOT_READ_CAUSES, type NotRead } from '../../core/import/unpack/not-read';
import type { SourceRecord } from '../../core/list/workspace';
import { count, formatNumber, listSome } from '../../core/text/format';
import { oneLine } from '../../core/text/site-text';
import { Code } from '../../ui/site-text';
import { SomeList } from '../../ui/some-of';
import { Notice } from '../../ui/status';
import { Tag } from '../../ui/tag';
import { useWorkbench } from '../model';

const ENCODINGS = {
  'utf-8': 'UTF-8',
  'windows-1252': 'Western European (Windows-1252)',
  'windows-1250': 'Central European (Windows-1250)',
  'windows-1251': 'Cyrillic (Windows-1251)',
  'windows-1253': 'Greek (Windows-1253)',
  'windows-1254': 'Turkish (Windows-1254)',
  'windows-1255': 'Hebrew (Windows-1255)',
  'windows-1256': 'Arabic (Windows-1256)',
  'windows-1257': 'Baltic (Windows-1257)',
  'windows-1258': 'Vietnamese (Windows-1258)',
  'windows-874': 'Thai (Windows-874)',
  macintosh: 'Mac Roman',
  shift_jis: 'Japanese (Shift JIS)',
  gb18030: 'Simplified Chinese (GB 18030)',
  big5: 'Traditional Chinese (Big5)',
  'euc-kr': 'Korean (EUC-KR)',
  'utf-16le': 'UTF-16, little-endian',
  'utf-16be': 'UTF-16, big-endian',
};

interface ChoiceProps {
  label: string;
  options: readonly string[];
  chosen?: number;
  onChoose: (at: number) => void;
}

export function Choice({ label, options, chosen = 0, onChoose }: ChoiceProps): VNode | null {
  if (options.length < 2) return null;
  return (
    <label class="row">
      {label}
      <select value={chosen} onChange={(event) => onChoose(Number(event.currentTarget.value))}>
        {options.map((option, at) => (
          <option value={at}>{oneLine(option, 60)}</option>
        ))}
      </select>
    </label>
  );
}

interface NotesProps {
  title: string;
  /** The first of `total`: each a row or a file, with the cause. */
  notes: { row?: number; text: string; cause?: string }[];
  total: number;
  isHarmless?: boolean;
  isOpen?: boolean;
}

function Notes({ title, notes, total, isHarmless, isOpen }: NotesProps): VNode | null {
  if (total === 0) return null;
  return (
    <details open={isOpen || (total <= 3 && !isHarmless)}>
      <summary>
        <Tag tone={isHarmless ? 'muted' : 'warn'}>{title}</Tag>
        {total > notes.length && ` The first ${formatNumber(notes.length)} are listed.`}
      </summary>
      <SomeList items={notes} first={10} look="">
        {({ row, text, cause }) => (
          <>
            {row && <span class="muted">Row {row} </span>}
            <Code text={text} limit={200} /> {cause && <span class="muted">· {cause}</span>}
          </>
        )}
      </SomeList>
    </details>
  );
}

/** The files of an archive, or the sheets of a workbook, that are not part of the result. */
export function PartsNotRead({ parts }: { parts: readonly NotRead[] }): VNode {
  const notes = harmlessLast(parts).map(({ name, why }) => ({ text: name, cause: NOT_READ_CAUSES[why] }));
  const title = `Not read: ${listSome(notes.map(({ text }) => oneLine(text, 40)))}`;
  return <Notes title={title} notes={notes} total={notes.length} isHarmless={parts.every(isHarmless)} />;
}

const ROW_TITLES: Record<RowRemark, (rows: number) => string> = {
  skipped: (rows) => count(rows, 'row is not a URL', 'rows are not URLs'),
  blank: (rows) => `${count(rows, 'row has', 'rows have')} nothing in the URL column`,
  rejoined: (rows) => `${count(rows, 'row has', 'rows have')} more cells than the header: the URL was kept whole`,
  unbroken: (rows) => `${count(rows, 'URL has', 'URLs have')} a line break: the lines were joined`,
  overlong: (rows) => `${count(rows, 'row has', 'rows have')} more cells than the header: check the other columns`,
};

/** The readings that could hold a redirect map's new URLs. */
const otherColumns = ({ readings, columns }: FileReport): number[] =>
  [...readings.keys()].filter((at) => at !== columns.reading && readings[at]!.label !== WHOLE_LINE);

/** How a file was read, and the means to have it read otherwise. */
export function FileNotes({ record, report }: { record: SourceRecord; report: FileReport }): VNode {
  const { reopen, infos } = useWorkbench().sources;
  const { readings, sheets, unclearDelimiter, isGarbled, decomposed, columns, map } = report;
  const { choices } = record;
  const { encoding, sheet } = choices;
  const onChoose = (next: Choices): unknown => reopen(record, next);
  const targets = [NO_TARGETS, ...otherColumns(report)];
  const { withoutTarget = 0, conflicting = 0 } = typeof map === 'object' ? map : {};
  const isMap = columns.targets !== NO_TARGETS;
  const encodings = Object.keys(ENCODINGS);
  return (
    <>
      {isGarbled && (
        <Notice>
          Some of this file’s characters are not {ENCODINGS[(encoding ?? 'utf-8') as keyof typeof ENCODINGS]}. Choose
          the encoding that shows its accents right.
        </Notice>
      )}
      {unclearDelimiter && (
        <Notice>
          The list has no header, so its {DELIMITER_NAMES[unclearDelimiter]} could separate columns or be part of the
          URLs. Check the choice below.
        </Notice>
      )}
      {decomposed > 0 && (
        <Notice>
          {count(decomposed, 'URL writes', 'URLs write')} accents as separate characters, as macOS can. We test URLs as
          written: to a crawler, e%CC%81 is not é (%C3%A9).
        </Notice>
      )}
      <div class="row choices">
        {(isGarbled || encoding) && (
          <Choice
            label="Encoding"
            options={Object.values(ENCODINGS)}
            chosen={encodings.indexOf(encoding ?? 'utf-8')}
            onChoose={(at) => onChoose({ encoding: encodings[at] })}
          />
        )}
        <Choice label="Sheet" options={sheets} chosen={sheet} onChoose={(at) => onChoose({ encoding, sheet: at })} />
        <Choice
          label={isMap ? 'Old URLs are in' : 'URLs are in'}
          options={readings.map(({ label }) => label)}
          chosen={columns.reading}
          onChoose={(at) => onChoose({ ...choices, reading: at })}
        />
        {map !== 'unclear' && readings[columns.reading]!.label !== WHOLE_LINE && (
          <Choice
            label="Redirect targets are in"
            options={targets.map((at) => readings[at]?.label ?? 'No column')}
            chosen={targets.indexOf(columns.targets)}
            onChoose={(at) => onChoose({ ...choices, reading: columns.reading, targets: targets[at] })}
          />
        )}
      </div>
      {withoutTarget > 0 && <Notice>{count(withoutTarget, 'row has', 'rows have')} no new URL to compare with.</Notice>}
      {conflicting > 0 && (
        <Notice>{count(conflicting, 'old URL has', 'old URLs have')} more than one target. The first counts.</Notice>
      )}
      {ROW_REMARKS.map((remark) => (
        <Notes
          title={ROW_TITLES[remark](report[remark].count)}
          notes={report[remark].rows.map(({ why, ...row }) => ({ ...row, cause: why && NOT_URL_CAUSES[why] }))}
          total={report[remark].count}
          isHarmless={remark === 'blank'}
          isOpen={infos.value.get(record.id)?.urls === 0}
        />
      ))}
    </>
  );
}

/** It stands above the results, since no redirect is compared until it is answered. */
export function MapQuestion(): VNode | null {
  const { active, infos, reopen } = useWorkbench().sources;
  const record = active.value.find(({ id }) => infos.value.get(id)?.file?.map === 'unclear');
  if (!record) return null;
  const report = infos.value.get(record.id)!.file!;
  const { readings, columns } = report;
  const pair = [columns.reading, otherColumns(report)[0]!].sort((a, b) => readings[a]!.column - readings[b]!.column);
  return (
    <Notice>
      <div class="row">
        Is {oneLine(record.name, 40)} a redirect map?
        {[pair, pair.toReversed()].map(([reading, targets]) => (
          <button type="button" onClick={() => reopen(record, { ...record.choices, reading, targets })}>
            Yes: {oneLine(readings[reading!]!.label, 40)} → {oneLine(readings[targets!]!.label, 40)}
          </button>
        ))}
        <button type="button" onClick={() => reopen(record, { ...record.choices, targets: NO_TARGETS })}>
          No
        </button>
      </div>
    </Notice>
  );
}
