// Makes the URL in the popup a key URL of its watched site, which must keep its present verdict.
import { computed, type ReadonlySignal, signal } from '@preact/signals';
import type { PageReport } from '../../core/page/checks/page-report';
import { matchedPath } from '../../core/robots/path';
import type { AskWorker } from '../../platform/requests';
import { createJob } from '../job';

export function createKeyUrl(verdict: ReadonlySignal<PageReport | undefined>, askWorker: AskWorker) {
  const job = createJob();
  const mustBe = computed(() => {
    const state = verdict.value?.crawl.state;
    return state === 'allowed' || state === 'blocked' ? state : undefined;
  });
  const shown = computed(() => [verdict.value?.url, verdict.value?.bot.name, mustBe.value].join(' '));
  const added = signal<string>();
  return {
    /** Undefined where there is no verdict to keep. */
    mustBe,
    job,
    isAdded: computed(() => added.value === shown.value),
    add: () =>
      job.start(async () => {
        const { url, bot, snapshot } = verdict.value!;
        const key = shown.value;
        await askWorker('key-url', {
          origin: snapshot.origin,
          path: matchedPath(url),
          bot: bot.name,
          mustBe: mustBe.value!,
        });
        added.value = key;
      }),
  };
}
