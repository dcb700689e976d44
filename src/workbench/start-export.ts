import type { Pace } from '../core/pace';
import { paceFor } from '../ui/engine/connect';
import { download } from '../ui/files';
import type { Job } from '../ui/use-job';

/** Has the engine write a file, with progress and Cancel, and downloads it. */
export function startExport(job: Job, fileName: string, write: (pace: Pace) => Promise<Blob>): void {
  job.start(async ({ signal, step }) =>
    download(await write(paceFor(signal, step('Writing the file', true))), fileName),
  );
}
