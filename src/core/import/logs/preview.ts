import { shorten } from '../../text/site-text';
import { hideCredentials } from '../../urls/web-url';
import { formatDay, NO_DAY } from './days';
import { type DetectedLog, LOG_DELIMITERS, possibleLogs } from './detect-log';
import { findFields, type LogCorrections, type LogLayout } from './find-fields';
import { Hit, plainAgent, urlFinder } from './hits';
import { isNamed, keysOf } from './line-readers';

const ROWS_SHOWN = 5;

/** A log's first rows as they were read. It holds visitors, so it is shown and never saved. */
export type LogPreview = ReturnType<typeof previewOf>;

const STYLE_NAMES = { spaces: 'spaces', pairs: 'key=value', ltsv: 'LTSV' };

/** How its lines are cut up, in words. */
function describeCut({ syntax, format }: DetectedLog): string {
  if (syntax.kind === 'table' && !syntax.wrapped) return LOG_DELIMITERS[syntax.delimiter]!;
  const style = syntax.wrapped?.style ?? (syntax.kind === 'lines' && syntax.style);
  const name = style && format !== 'json' ? STYLE_NAMES[style] : 'JSON';
  return syntax.wrapped ? `${name}, inside ${shorten(syntax.wrapped.key, 40)}` : name;
}

/** `columns` has every cell that a field could be in, with an example. */
export function previewOf(detected: DetectedLog, layout: LogLayout, site: string) {
  const urlOf = urlFinder(site);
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

/** Each way to read a text as a log, with the fields that the user has chosen for it. */
export function previewLogs(start: string, site: string, corrections: LogCorrections): LogPreview[] {
  return possibleLogs(start, site).map((log) =>
    previewOf(log, findFields(log.sample, site, corrections[log.format]), site),
  );
}
