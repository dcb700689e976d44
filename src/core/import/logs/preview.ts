import { shorten } from '../../text/site-text';
import { hideCredentials } from '../../urls/web-url';
import { formatDay, NO_DAY } from './days';
import { type DetectedLog, LOG_DELIMITERS } from './detect-log';
import type { FieldKeys, LogLayout } from './find-fields';
import { Hit, plainAgent } from './hits';
import { isNamed, keysOf } from './log-row';

const ROWS_SHOWN = 5;

/** A log's first rows as they were read. It holds visitors, so it is shown and never saved. */
export interface LogPreview {
  format: string;
  /** How its lines are cut up, in words. */
  cut: string;
  keys: FieldKeys;
  /** Every cell that a field could be in, with an example. */
  columns: { key: string; label: string }[];
  rows: { request: string; status: string; time: string; address: string; agent: string }[];
}

const STYLE_NAMES = { spaces: 'spaces', pairs: 'key=value', ltsv: 'LTSV' };

function describeCut({ syntax, format }: DetectedLog): string {
  if (syntax.kind === 'table' && !syntax.wrapped) return LOG_DELIMITERS[syntax.delimiter]!;
  const style = syntax.wrapped?.style ?? (syntax.kind === 'lines' && syntax.style);
  const name = style && format !== 'json' ? STYLE_NAMES[style] : 'JSON';
  return syntax.wrapped ? `${name}, inside ${shorten(syntax.wrapped.key, 40)}` : name;
}

export function previewOf(
  detected: DetectedLog,
  layout: LogLayout,
  urlOf: (hit: Hit) => string | undefined,
): LogPreview {
  const { sample, format } = detected;
  const shown = (text: string, limit: number): string => shorten(hideCredentials(text), limit);
  const columns = keysOf(sample).map((key, at) => {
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
  return { format, cut: describeCut(detected), keys: layout.keys, columns, rows };
}
