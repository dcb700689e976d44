// How a log was read, and the means to choose its fields.
import type { VNode } from 'preact';
import { LOG_FIELDS, type LogField } from '../../core/import/logs/find-fields';
import { lineCount } from '../../core/import/logs/log';
import type { LogPreview } from '../../core/import/logs/preview';
import type { SourceInfo } from '../../core/import/source';
import { count } from '../../core/text/format';
import { oneLine, revealHidden } from '../../core/text/site-text';
import { relativeTo } from '../../core/urls/web-url';
import type { GivenFile } from '../../state/list/sources';
import { Dialog, DialogActions } from '../../ui/dialog';
import { JobStatus } from '../../ui/job';
import { Notice } from '../../ui/status';
import { Table } from '../../ui/table';
import { LinkButton } from '../links';
import { useWorkbench } from '../model';
import { Choice } from './file-notes';

const SHOWN = ['request', 'status', 'time', 'address', 'agent'] as const;
const WIDTHS: Partial<Record<LogField, number>> = { status: 64, time: 104, address: 128 };
const NEEDED: readonly LogField[] = ['request', 'agent'];

interface Props {
  preview: LogPreview;
  onChoose: (field: LogField, key: string) => void;
}

/** A log's first rows, and the cell that each field is taken from. */
function LogFields({ preview: { keys, columns, rows }, onChoose }: Props): VNode {
  const { sources, site } = useWorkbench();
  const cellOf = (text: string): VNode =>
    text ? <code title={text}>{oneLine(relativeTo(site?.origin, text), 90)}</code> : <span class="muted">None</span>;
  return (
    <>
      <Table
        label="The log’s first rows"
        rows={rows}
        rowKey={(row) => rows.indexOf(row)}
        columns={SHOWN.map((field) => ({
          head: LOG_FIELDS[field],
          width: WIDTHS[field],
          cell: (row: LogPreview['rows'][number]) => cellOf(row[field]),
        }))}
      />
      <div class="log-fields" title="A correction is remembered for this site’s logs of this format.">
        {(Object.keys(LOG_FIELDS) as LogField[]).map((field) => (
          <label>
            {LOG_FIELDS[field]}
            <select
              name={`log-${field}`}
              value={keys[field] ?? ''}
              disabled={sources.isReading.value}
              onChange={(event) => onChoose(field, event.currentTarget.value)}
            >
              {!NEEDED.includes(field) && <option value="">None</option>}
              {NEEDED.includes(field) && !keys[field] && <option value="">Choose…</option>}
              {columns.map(({ key, label }) => (
                <option value={key}>{revealHidden(label)}</option>
              ))}
            </select>
          </label>
        ))}
      </div>
    </>
  );
}

export function ReadAsLogButton({ given }: { given: GivenFile | undefined }): VNode | null {
  const { adding } = useWorkbench();
  if (!given || !adding.logChooser) return null;
  return <LinkButton onClick={() => adding.chooseLogFields(given)}>Read it as a log</LinkButton>;
}

export function LogChooserDialog(): VNode | null {
  const { adding, sources } = useWorkbench();
  const chooser = adding.logChooser;
  const choice = chooser?.choice.value;
  if (!chooser || !choice) return null;
  const { label, previews, chosen } = choice;
  const preview = previews[chosen];
  const isComplete = preview?.keys.request && preview.keys.agent;
  return (
    <Dialog title="Read it as a log" isWide onClose={chooser.close}>
      <div class="row choices">
        <span class="grow">
          <strong>{oneLine(label.name, 60)}</strong>{' '}
          <span class="muted">
            {preview
              ? 'Choose where its URLs and user agents are.'
              : 'Its lines have no fields to choose from. Ask for a log in the combined format.'}
          </span>
        </span>
        <Choice
          label="Split by"
          options={previews.map(({ cut }) => cut)}
          chosen={chosen}
          onChoose={chooser.chooseCut}
        />
      </div>
      {preview && <LogFields preview={preview} onChoose={chooser.chooseField} />}
      {choice.wasTried && <JobStatus job={sources.jobs[0]} />}
      <DialogActions>
        <button type="button" onClick={chooser.close}>
          Back
        </button>
        <button
          type="button"
          class="primary"
          disabled={!isComplete || sources.isReading.value}
          onClick={() => adding.showAdded(chooser.read)}
        >
          Read the log
        </button>
      </DialogActions>
    </Dialog>
  );
}

function Preview({ id, preview }: { id: string; preview: LogPreview }): VNode {
  const { logs, sources, adding } = useWorkbench();
  const { logChooser } = adding;
  const given = sources.fileOf(id);
  return (
    <details class="log-preview">
      <summary class="muted">How it was read</summary>
      <LogFields preview={preview} onChoose={(field, key) => logs.correct(id, field, key)} />
      {given && logChooser?.isCorrected(preview.format) && (
        <button type="button" class="quiet" onClick={() => logChooser.forget(preview.format, given)}>
          Forget my choices
        </button>
      )}
    </details>
  );
}

/** What a log lacks, how it was read, and the means to have it read otherwise. */
export function LogNotes({ id, log }: { id: string; log: NonNullable<SourceInfo['log']> }): VNode {
  const { sources } = useWorkbench();
  const { stopped, days, hasStatuses, preview } = log;
  const replaced = sources.replaced.value.get(id);
  return (
    <>
      {stopped && (
        <Notice>
          This result is partial: it covers the first {count(lineCount(log), 'line')}. {stopped}
        </Notice>
      )}
      {replaced && (
        <Notice tone="muted">
          This holds all the hits of {oneLine(replaced, 60)}, and has taken its place, so that no hit counts twice.
        </Notice>
      )}
      {!hasStatuses && <Notice>It has no statuses, so it shows no refusals or errors.</Notice>}
      {!days && (
        <Notice>It has no days. Add it again with dates such as 2026-02-01, since 01/02/2026 has two meanings.</Notice>
      )}
      {preview && <Preview id={id} preview={preview} />}
    </>
  );
}
