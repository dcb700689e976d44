import type { VNode } from 'preact';
import { LOG_FIELDS, type LogField } from '../../core/import/logs/find-fields';
import { linesOf } from '../../core/import/logs/log';
import type { LogPreview } from '../../core/import/logs/preview';
import type { SourceInfo } from '../../core/import/source';
import { count } from '../../core/text/format';
import { revealHidden, shorten } from '../../core/text/site-text';
import { Code } from '../../ui/site-text';
import { Notice } from '../../ui/status';
import { Table } from '../../ui/table';
import { useWorkbench } from '../model';

const SHOWN = ['request', 'status', 'time', 'address', 'agent'] as const;
const NEEDED: readonly LogField[] = ['request', 'agent'];

function Preview({ id, preview: { keys, columns, rows } }: { id: string; preview: LogPreview }): VNode {
  const { logs, sources } = useWorkbench();
  return (
    <details class="log-preview">
      <summary class="muted">How it was read</summary>
      <Table
        label="The log’s first rows"
        rows={rows}
        rowKey={(row) => rows.indexOf(row)}
        columns={SHOWN.map((field) => ({
          head: LOG_FIELDS[field],
          width: field === 'status' ? 64 : undefined,
          cell: (row: LogPreview['rows'][number]) =>
            row[field] ? (
              <span title={row[field]}>
                <Code text={row[field]} limit={90} />
              </span>
            ) : (
              <span class="muted">None</span>
            ),
        }))}
      />
      <div class="row choices" title="A correction is remembered for this site’s logs of this format.">
        {(Object.keys(LOG_FIELDS) as LogField[]).map((field) => (
          <label class="row">
            {LOG_FIELDS[field]}
            <select
              name={`log-${field}`}
              value={keys[field] ?? ''}
              disabled={sources.isReading.value}
              onChange={(event) => logs.correct(id, field, event.currentTarget.value)}
            >
              {!NEEDED.includes(field) && <option value="">None</option>}
              {columns.map(({ key, label }) => (
                <option value={key}>{revealHidden(label)}</option>
              ))}
            </select>
          </label>
        ))}
      </div>
    </details>
  );
}

/** What a log lacks, how it was read, and the means to have it read otherwise. */
export function LogNotes({ id, log }: { id: string; log: NonNullable<SourceInfo['log']> }): VNode {
  const { logs, sources } = useWorkbench();
  const { stopped, days, hasStatuses, preview } = log;
  const overlap = logs.overlapOf(id);
  const replaced = sources.replaced.value.get(id);
  const nameOf = (name: string): string => revealHidden(shorten(name, 60));
  return (
    <>
      {stopped && (
        <Notice>
          This result is partial: it covers the first {count(linesOf(log), 'line')}. {stopped}
        </Notice>
      )}
      {replaced && (
        <Notice tone="muted">
          This holds all the hits of {nameOf(replaced)}, and has taken its place, so that no hit counts twice.
        </Notice>
      )}
      {overlap && (
        <Notice>
          Some of its files are in {nameOf(overlap.name)} too, so their hits count twice. Remove one of the two.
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
