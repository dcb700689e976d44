import type { Control } from '../core/task';
import type { Job } from '../state/job';
import { download } from '../ui/files';

/** Has the web worker write a file, with progress and Cancel, and downloads it. */
export function startExport(job: Job, fileName: string, write: (control: Control) => Promise<Blob>): void {
  void job.enqueue(async ({ signal, step }) => {
    const file = await write(step('Writing the file', true));
    if (!signal.aborted) download(file, fileName);
  });
}
