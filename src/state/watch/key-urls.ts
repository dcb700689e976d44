// A site's key URLs, for Draft and Changes alike.

import { computed, type ReadonlySignal, signal } from '@preact/signals';
import type { WorkbenchCalls } from '../../compute/workbench-calls';
import { rulesAreKnown } from '../../core/crawl/file-status';
import type { SiteFile } from '../../core/crawl/site-file';
import type { Outcome } from '../../core/crawl/snapshot';
import { readMarkedUrls } from '../../core/draft/marked-urls';
import { matchedPath } from '../../core/robots/path';
import { type KeyUrl, withKeyUrls } from '../../core/watch/key-urls';
import { createJob } from '../job';
import { readOnly, resource, revision, track } from '../reactive';
import type { WatchingIo } from './watching';

export interface KeyUrlsIo extends WatchingIo {
  compute: WorkbenchCalls;
  readKeyUrls: (origin: string) => Promise<KeyUrl[] | undefined>;
  changeKeyUrls: (origin: string, initial: KeyUrl[], change: (urls: KeyUrl[]) => KeyUrl[]) => Promise<void>;
}

/** How many of a list's URLs `addTop` takes. */
export const TOP_ROWS = 20;

export type KeyUrls = ReturnType<typeof createKeyUrls>;

function asKeyUrls(paths: string[], mustBe: KeyUrl['mustBe'], bots: string[]): KeyUrl[] {
  return paths.map((path) => ({ path: matchedPath(path), mustBe, bots }));
}

export function createKeyUrls(origin: string, file: ReadonlySignal<SiteFile | undefined>, io: KeyUrlsIo) {
  const changes = revision(io.onChange, ['site'], () => origin);
  const live = computed(() => (file.value && rulesAreKnown(file.value.inUse) ? file.value.inUse.outcome : undefined));
  const urls = resource(async () => {
    track(changes);
    const outcome = live.value;
    if (io.isPrivate) return undefined;
    return (await io.readKeyUrls(origin)) ?? (outcome ? io.compute.defaultKeyUrls(outcome) : []);
  });
  const removed = signal<KeyUrl>();
  const saving = createJob();
  async function save(added: KeyUrl[]): Promise<void> {
    await io.changeKeyUrls(origin, urls.value!, (stored) => withKeyUrls(stored, added));
    await io.askWorker('run-due-checks', {});
  }
  function add(make: () => Promise<KeyUrl[]> | KeyUrl[]): Promise<void> {
    return saving.enqueue(async () => save(await make()));
  }
  return {
    /** The default ones, for a site that has never had any. Undefined in a private window. */
    urls,
    /** What judges them, unless a draft does. Undefined where we have not seen it. */
    live,
    /** The last one removed, until that is undone. */
    removed: readOnly(removed),
    saving,
    /** By a draft, or else by the live file. Undefined while there are no URLs to judge. */
    judge(draft?: Outcome) {
      const current = urls.peek();
      return current && io.compute.judgeKeyUrls(current, draft ?? live.peek());
    },
    add,
    /** Takes URLs or paths, one on a line. */
    addTyped: (text: string, mustBe: KeyUrl['mustBe'], bots: string[]) =>
      add(() => asKeyUrls(readMarkedUrls(text, origin), mustBe, bots)),
    /** The site's listed URLs with most clicks must stay allowed. */
    addTop: (bots: string[]) =>
      add(async () => asKeyUrls(await io.compute.topPaths(origin, TOP_ROWS), 'allowed', bots)),
    remove: ({ path, mustBe, bots }: KeyUrl) =>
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
        await io.askWorker('run-due-checks', {});
      }),
    undo: () =>
      saving.enqueue(async () => {
        await save([removed.value!]);
        removed.value = undefined;
      }),
  };
}
