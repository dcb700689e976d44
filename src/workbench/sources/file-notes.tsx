import type { VNode } from 'preact';
import { NOT_URL_CAUSES, type NotUrlCause } from '../../core/import/rows/url-cell';
import { DELIMITER_NAMES, WHOLE_LINE } from '../../core/import/sheets/detect-layout';
import type { Choices, FileReport } from '../../core/import/sheets/read-sheets';
import type { RowNotes } from '../../core/import/sheets/read-table';
import { NO_TARGETS } from '../../core/import/sheets/redirect-map';
import { harmlessLast, isHarmless, NOT_READ_CAUSES, type NotRead } from '../../core/import/unpack/not-read';
import { count, formatNumber, listSome } from '../../core/text/format';
import { revealHidden, shorten } from '../../core/text/site-text';
import { Code } from '../../ui/site-text';
import { SomeOf } from '../../ui/some-of';
import { Notice } from '../../ui/status';
import { Tag } from '../../ui/tag';
import { MapNotes, otherColumns } from './redirect-map';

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
          <option value={at}>{revealHidden(shorten(option, 60))}</option>
        ))}
      </select>
    </label>
  );
}

function Rows({
  notes,
  title,
  isOpen,
}: {
  notes: RowNotes<{ why?: NotUrlCause }>;
  title: string;
  isOpen?: boolean;
}): VNode | null {
  if (notes.count === 0) return null;
  return (
    <details open={isOpen || notes.count <= 3}>
      <summary>
        <Tag tone="warn">{title}</Tag>
        {notes.count > notes.rows.length && ` The first ${formatNumber(notes.rows.length)} are listed.`}
      </summary>
      <SomeOf items={notes.rows} first={10}>
        {(shown) =>
          shown.map(({ row, text, why }) => (
            <p key={row}>
              <span class="muted">Row {row}</span> <Code text={text} />{' '}
              {why && <span class="muted">· {NOT_URL_CAUSES[why]}</span>}
            </p>
          ))
        }
      </SomeOf>
    </details>
  );
}

/** The files of an archive, or the sheets of a workbook, that are not part of the result. */
export function PartsNotRead({ parts }: { parts: readonly NotRead[] }): VNode | null {
  if (parts.length === 0) return null;
  const sorted = harmlessLast(parts);
  const matters = !parts.every(isHarmless);
  return (
    <details open={matters && parts.length <= 3}>
      <summary>
        <Tag tone={matters ? 'warn' : 'muted'}>
          Not read: {listSome(sorted.map(({ name }) => revealHidden(shorten(name, 40))))}
        </Tag>
      </summary>
      <SomeOf items={sorted} first={10}>
        {(shown) =>
          shown.map(({ name, why }) => (
            <p>
              <Code text={shorten(name, 200)} /> <span class="muted">· {NOT_READ_CAUSES[why]}</span>
            </p>
          ))
        }
      </SomeOf>
    </details>
  );
}

interface Props {
  report: FileReport;
  choices: Choices;
  isEmpty: boolean;
  onChoose: (choices: Choices) => void;
}

function TargetsChoice({ report, choices, onChoose }: Omit<Props, 'isEmpty'>): VNode | null {
  if (report.readings[report.columns.reading]!.label === WHOLE_LINE) return null;
  const offered = [NO_TARGETS, ...otherColumns(report)];
  return (
    <Choice
      label="Redirect targets are in"
      options={offered.map((at) => report.readings[at]?.label ?? 'No column')}
      chosen={offered.indexOf(report.columns.targets)}
      onChoose={(at) => onChoose({ ...choices, reading: report.columns.reading, targets: offered[at] })}
    />
  );
}

/** How a file was read, and the means to have it read otherwise. */
export function FileNotes({ report, choices, isEmpty, onChoose }: Props): VNode {
  const { readings, sheets, unclearDelimiter, isGarbled, skipped, rejoined, unbroken, overlong, decomposed } = report;
  const { encoding, sheet } = choices;
  const isMap = report.columns.targets !== NO_TARGETS;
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
          chosen={report.columns.reading}
          onChoose={(at) => onChoose({ ...choices, reading: at })}
        />
        {report.map !== 'unclear' && <TargetsChoice report={report} choices={choices} onChoose={onChoose} />}
      </div>
      <MapNotes report={report} />
      <Rows notes={skipped} isOpen={isEmpty} title={count(skipped.count, 'row is not a URL', 'rows are not URLs')} />
      <Rows
        notes={rejoined}
        title={`${count(rejoined.count, 'row has', 'rows have')} more cells than the header: the URL was kept whole`}
      />
      <Rows
        notes={unbroken}
        title={`${count(unbroken.count, 'URL has', 'URLs have')} a line break: the lines were joined`}
      />
      <Rows
        notes={overlong}
        title={`${count(overlong.count, 'row has', 'rows have')} more cells than the header: check the other columns`}
      />
    </>
  );
}
