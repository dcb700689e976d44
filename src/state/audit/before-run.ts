// The issues that need no run: those of robots.txt, and of the lists and pages that the workspace holds.
import { computed, effect, type ReadonlySignal, signal } from '@preact/signals';
import type { WorkbenchCalls } from '../../compute/workbench-calls';
import type { Bot } from '../../core/bots/bot';
import type { Mark } from '../../core/issues/intended';
import type { KeyUrl } from '../../core/watch/key-urls';
import type { FollowedSite } from '../files';
import type { CheckedPages } from '../list/checked-pages';
import type { List } from '../list/list';
import type { Sources } from '../list/sources';
import { errorOf, resource } from '../reactive';
import { isAbout } from './run-audit';

export interface BeforeRunInputs {
  origin: string;
  bot: ReadonlySignal<Bot>;
  live: FollowedSite;
  list: List;
  sources: Sources;
  pages: CheckedPages;
  keyUrls: ReadonlySignal<KeyUrl[] | undefined>;
  marks: ReadonlySignal<Mark[] | undefined>;
}

/** It is worked out only while `isWanted`, since with a large list it would hold up the other views. */
export function createBeforeRun(inputs: BeforeRunInputs, isWanted: ReadonlySignal<boolean>, compute: WorkbenchCalls) {
  const { origin, bot, live, list, sources, pages, keyUrls, marks } = inputs;
  const basis = computed(() => {
    const file = live.file.value;
    if (!file || !marks.value) return undefined;
    const isRead = (id: string): boolean => sources.infos.value.has(id);
    return {
      scope: { origin, bot: bot.value.name, keyUrls: keyUrls.value ?? [], marks: marks.value, earlier: [] },
      sourceIds: sources.active.value.filter((each) => isRead(each.id) && isAbout(each, origin)).map(({ id }) => id),
      snapshot: file.snapshot,
      files: new Map([...list.pageHosts.snapshots.value, ...list.hosts.snapshots.value, [origin, file.inUse]]),
      pagesVersion: pages.version.value,
    };
  });
  const asked = signal<typeof basis.value>();
  effect(() => {
    if (isWanted.value) asked.value = basis.value;
  });
  const audit = resource((control) => {
    if (!asked.value) return undefined;
    const { scope, sourceIds, snapshot, files } = asked.value;
    return compute.auditBeforeRun(scope, sourceIds, snapshot, files, control);
  });
  return {
    audit: computed(() => audit.value),
    /** False while what it rests on has changed, or is still being read. */
    isCurrent: computed(
      () =>
        asked.value === basis.value &&
        !audit.pending.value &&
        !sources.isReading.value &&
        !pages.isBusy.value &&
        !list.hosts.fetching.isRunning.value,
    ),
    error: computed(() => errorOf(audit)),
  };
}
