import type { VNode } from 'preact';
import { LOG_FIELDS, type LogField } from '../../core/import/logs/find-fields';
import type { LogPreview } from '../../core/import/logs/preview';
import { revealHidden } from '../../core/text/site-text';
import { relativeTo } from '../../core/urls/web-url';
import { Code } from '../../ui/site-text';
import { Table } from '../../ui/table';
import { useWorkbench } from '../model';

const SHOWN = ['request', 'status', 'time', 'address', 'agent'] as const;
const WIDTHS: Partial<Record<LogField, number>> = { status: 64, time: 104, address: 128 };
const NEEDED: readonly LogField[] = ['request', 'agent'];

interface Props {
  preview: LogPreview;
  onChoose: (field: LogField, key: string) => void;
}

/** A log's first rows, and the cell that each field is taken from. */
export function LogFields({ preview: { keys, columns, rows }, onChoose }: Props): VNode {
  const { sources, site } = useWorkbench();
  return (
    <>
      <Table
        label="The log’s first rows"
        rows={rows}
        rowKey={(row) => rows.indexOf(row)}
        columns={SHOWN.map((field) => ({
          head: LOG_FIELDS[field],
          width: WIDTHS[field],
          cell: (row: LogPreview['rows'][number]) =>
            row[field] ? (
              <span title={row[field]}>
                <Code text={relativeTo(site?.origin, row[field])} limit={90} />
              </span>
            ) : (
              <span class="muted">None</span>
            ),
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
              {NEEDED.includes(field) ? (
                !keys[field] && <option value="">Choose…</option>
              ) : (
                <option value="">None</option>
              )}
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
