// A site's key URLs, for Draft and Changes alike.
import { computed, type ReadonlySignal, signal } from '@preact/signals';
import type { WorkbenchCalls } from '../../compute/workbench-calls';
import { rulesAreKnown } from '../../core/crawl/file-status';
import type { SiteFile } from '../../core/crawl/site-file';
import type { Outcome } from '../../core/crawl/snapshot';
import { type KeyUrl, withKeyUrls } from '../../core/watch/key-urls';
import type { OnChange } from '../../platform/changes';
import type { AskWorker } from '../../platform/requests';
import { createJob, type Job } from '../job';
import { type Resource, resource, revision, track } from '../reactive';

export interface KeyUrlsIo {
  isPrivate: boolean;
  compute: WorkbenchCalls;
  onChange: OnChange;
  askWorker: AskWorker;
  readKeyUrls: (origin: string) => Promise<KeyUrl[] | undefined>;
  changeKeyUrls: (origin: string, initial: KeyUrl[], change: (urls: KeyUrl[]) => KeyUrl[]) => Promise<void>;
}

export interface KeyUrls {
  /** The default ones, for a site that has never had any. Undefined in a private window. */
  urls: Resource<KeyUrl[] | undefined>;
  /** What judges them, unless a draft does. Undefined where we have not seen it. */
  live: ReadonlySignal<Outcome | undefined>;
  /** The last one removed, until that is undone. */
  removed: ReadonlySignal<KeyUrl | undefined>;
  saving: Job;
  add: (make: () => Promise<KeyUrl[]> | KeyUrl[]) => Promise<void>;
  remove: (url: KeyUrl) => Promise<void>;
  undo: () => Promise<void>;
}

export function createKeyUrls(origin: string, file: ReadonlySignal<SiteFile | undefined>, io: KeyUrlsIo): KeyUrls {
  const changes = revision(io.onChange, ['site'], () => origin);
  const live = computed(() => (file.value && rulesAreKnown(file.value.inUse) ? file.value.inUse.outcome : undefined));
  const urls = resource(async () => {
    track(changes);
    const outcome = live.value;
    return io.isPrivate
      ? undefined
      : ((await io.readKeyUrls(origin)) ?? (outcome ? await io.compute.defaultKeyUrls(outcome) : []));
  });
  const removed = signal<KeyUrl>();
  const saving = createJob();
  async function add(added: KeyUrl[]): Promise<void> {
    await io.changeKeyUrls(origin, urls.value!, (stored) => withKeyUrls(stored, added));
    await io.askWorker('run-due-checks', {});
  }
  return {
    urls,
    live,
    removed,
    saving,
    add: (make) => saving.enqueue(async () => add(await make())),
    remove: ({ path, mustBe, bots }) =>
      saving.enqueue(async () => {
        // Another tab may have added bots that this one has not shown yet.
        const withoutShown = (url: KeyUrl): KeyUrl =>
          url.path === path && url.mustBe === mustBe
            ? { ...url, bots: url.bots.filter((bot) => !bots.includes(bot)) }
            : url;
        await io.changeKeyUrls(origin, urls.value!, (stored) =>
          stored.map(withoutShown).filter((url) => url.bots.length > 0),
        );
        removed.value = { path, mustBe, bots };
      }),
    undo: () =>
      saving.enqueue(async () => {
        await add([removed.value!]);
        removed.value = undefined;
      }),
  };
}
