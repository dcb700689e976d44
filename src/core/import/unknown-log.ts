// For a file that was not recognised as a log, and whose fields the user is to choose.
import { UNATTENDED } from '../task';
import { possibleLogs } from './logs/detect-log';
import { findFields, type LogCorrections } from './logs/find-fields';
import { urlFinder } from './logs/hit-url';
import { type LogPreview, previewOf } from './logs/preview';
import { otherFormat, readParts } from './read-file';

/** The start of the first text in a file that can be cut into fields. It may hold visitors, so it is never saved. */
export async function findLogStart(file: Blob): Promise<string | undefined> {
  const search = new AbortController();
  let found: string | undefined;
  await readParts(file, undefined, { ...UNATTENDED, signal: search.signal }, async (_name, start) => {
    const isText = (otherFormat(start) ?? 'json') === 'json';
    if (isText && possibleLogs(start).length > 0) found ??= start;
    if (found) search.abort();
    return 'no-urls';
  }).catch(() => {
    // The search has ended early, or the file is damaged, which reading it has already said.
  });
  return found;
}

/** Each way to read a text as a log, with the fields that the user has chosen for it. */
export function previewLogs(start: string, site: string, corrections: LogCorrections): LogPreview[] {
  return possibleLogs(start, site).map((log) =>
    previewOf(log, findFields(log.sample, site, corrections[log.format]), urlFinder(site)),
  );
}
