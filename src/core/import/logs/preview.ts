import { shorten } from '../../text/site-text';
import { hideCredentials } from '../../urls/web-url';
import { formatDay, NO_DAY } from './days';
import type { DetectedLog } from './detect-log';
import type { FieldKeys, LogLayout } from './find-fields';
import { Hit, plainAgent } from './hits';
import { isNamed } from './log-rows';

const ROWS_SHOWN = 5;

/** A log's first rows as they were read. It holds visitors, so it is shown and never saved. */
export interface LogPreview {
  format: string;
  keys: FieldKeys;
  /** Every cell that a field could be in, with an example. */
  columns: { key: string; label: string }[];
  rows: { request: string; status: string; time: string; address: string; agent: string }[];
}

export function previewOf(
  { sample, format }: DetectedLog,
  layout: LogLayout,
  urlOf: (hit: Hit) => string | undefined,
): LogPreview {
  const shown = (text: string, limit: number): string => shorten(hideCredentials(text), limit);
  const columns = [...new Set(sample.flatMap((row) => row.keys()))].map((key, at) => {
    const example = sample.map((row) => row.cell(key)).find((cell) => cell && cell !== '-') ?? '-';
    return { key, label: `${isNamed(key) ? shown(key, 40) : at + 1}: ${shown(example, 40)}` };
  });
  const rows = sample.slice(0, ROWS_SHOWN).map((row) => {
    const hit = new Hit(row, layout);
    return {
      request: shown(urlOf(hit) ?? '', 200),
      status: String(hit.status || ''),
      time: hit.day === NO_DAY ? '' : formatDay(hit.day),
      address: shown(hit.address, 50),
      agent: shown(plainAgent(hit.agent), 200),
    };
  });
  return { format, keys: layout.keys, columns, rows };
}
