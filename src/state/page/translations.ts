// A click requests the page's hreflang targets, which robots.txt alone cannot pass.
import { type ReadonlySignal, signal } from '@preact/signals';
import { HOST_LIMIT } from '../../core/input-limits';
import type { ServedPage } from '../../core/page/indexing/facts';
import { mayRequest } from '../../core/urls/may-act';
import { originOf } from '../../core/urls/web-url';
import type { Files } from '../files';
import { createJob } from '../job';
import { readOnly } from '../reactive';
import type { OpenPageIo } from './open-page';

export function createTranslations(
  url: ReadonlySignal<string | undefined>,
  files: Files,
  io: Pick<OpenPageIo, 'fetchPage'>,
) {
  const job = createJob();
  const pages = signal<ReadonlyMap<string, ServedPage>>(new Map());
  url.subscribe(() => {
    job.cancel();
    pages.value = new Map();
  });

  const request = (urls: readonly string[]): Promise<void> =>
    job.start(async ({ step, signal: cancelled }) => {
      const initiator = originOf(url.value!);
      const targets = urls.filter((each) => each !== url.value && mayRequest(each, 'crawled')).slice(0, HOST_LIMIT);
      await files.loadAll(new Map(targets.map((each) => [originOf(each), initiator])), step('Fetching robots.txt'));
      const { isRefusal } = await import('./second-look');
      const { onProgress } = step('Checking pages');
      for (const [done, target] of targets.entries()) {
        await onProgress(done, targets.length);
        const { served } = await io.fetchPage(target, initiator, cancelled, { trust: 'crawled' });
        cancelled.throwIfAborted();
        pages.value = new Map(pages.value).set(target, served);
        if (isRefusal(served)) return;
      }
    });

  return { pages: readOnly(pages), job, request };
}
