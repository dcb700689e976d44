import * as v from 'valibot';
import type { UserData } from './export-format';
import { APP, EXPORT_FORMAT, EXPORT_LIMIT_BYTES, EXPORT_MIGRATIONS, ExportSchema } from './export-format';

const AS_WRITTEN = 'Choose the file as Export wrote it.';

function attempt<Result>(step: () => Result, cause: string): Result {
  try {
    return step();
  } catch {
    throw new Error(`${cause} ${AS_WRITTEN}`);
  }
}

/** Reads an export of any released format. Throws, with the cause, for one that cannot be read whole. */
export async function readExport(file: Blob): Promise<UserData> {
  if (file.size > EXPORT_LIMIT_BYTES) throw new Error('The file is over the limit of 500 MB.');
  const bytes = await file.arrayBuffer();
  const text = attempt(
    () => new TextDecoder('utf-8', { fatal: true }).decode(bytes),
    'The file is not UTF-8: an editor may have saved it as Windows-1252 or UTF-16, which damages its text.',
  );
  const json = attempt(() => JSON.parse(text), 'The file is not JSON: it may be cut off or edited.');
  if (json?.app !== APP) throw new Error('This is not a Robots Inspector export.');
  if (!Number.isInteger(json.format) || json.format < 1) throw new Error('The export is damaged at format.');
  if (json.format > EXPORT_FORMAT) throw new Error('This export is in a newer format. Update the extension first.');

  try {
    const current = EXPORT_MIGRATIONS.slice(json.format - 1).reduce((older, migrate) => migrate(older), json);
    return v.parse(ExportSchema, current, { abortEarly: true });
  } catch (error) {
    if (!v.isValiError(error))
      throw new Error(`The export is damaged, and cannot be brought to today’s format. ${AS_WRITTEN}`);
    const [issue] = error.issues;
    throw new Error(
      `The export is damaged at ${v.getDotPath(issue)}${issue.type === 'check' ? `: ${issue.message}` : ''}.`,
    );
  }
}
