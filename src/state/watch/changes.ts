// What Changes shows: a site's history, or its file beside another site's.
import { batch, computed, effect, type ReadonlySignal, signal, untracked } from '@preact/signals';
import type { Versions } from '../../core/compare/versions';
import { EXAMPLE_ORIGIN, EXAMPLE_STAGING } from '../../core/example-site';
import { lostFile, versionsOf } from '../../core/watch/event-versions';
import type { SiteEvent } from '../../core/watch/events';
import { type Version, type VersionPair, versionsAround } from '../../core/watch/history';
import { type KeyPage, type SitePages, stillWatched } from '../../core/watch/key-pages';
import type { SiteRecords } from '../../core/watch/record-fetch';
import { type Files, followSite } from '../files';
import type { WorkspaceModel } from '../list/workspace';
import { readOnly, resource, revision, track } from '../reactive';
import { createWatching, type WatchingIo } from './watching';

/** A round of 500 sites brings several changes a second. */
export const LEAST_GAP_MS = 250;

export interface ChangesIo extends WatchingIo {
  readSitePages: (origin: string) => Promise<SitePages | undefined>;
  readSite: (origin: string) => Promise<SiteRecords | undefined>;
  markSeen: (origin: string, upTo: number) => Promise<void>;
}

export interface SiteHistory {
  versions: Version[];
  events: SiteEvent[];
  pages: KeyPage[];
  /** The start of what was unseen when the view opened, or has come since; 0 for nothing. It outlasts being marked as seen. */
  newSince: number;
  unseenAt: number;
  /** From the last look to now, or else the last change. */
  pair: VersionPair;
  /** When the first change between the two was seen. */
  changedAt?: number;
  /** Set where the last news is that files take turns, or have stopped to. The pair is then two of those files. */
  switching?: SiteEvent;
  /** The file is gone, and the pair shows which rules went with it. */
  isLost: boolean;
}

/** Two versions, and the event that they were chosen by, if any. */
export type Choice = VersionPair & { eventAt?: number };

/** A first sight of the file has nothing before it, and an outage changes no rule. */
export function isComparable(event: SiteEvent): boolean {
  return event.kind === 'alternation' || (event.kind === 'change' && event.certainty !== 'first-sight');
}

interface Inputs {
  origin: string;
  files: Files;
  workspace: WorkspaceModel;
  isShown: ReadonlySignal<boolean>;
  /** Whether the user can see this tab. */
  isInFront: ReadonlySignal<boolean>;
}

export function createChanges({ origin, files, workspace, isShown, isInFront }: Inputs, io: ChangesIo) {
  const changes = revision(io.onChange, ['site'], () => origin, LEAST_GAP_MS);
  let newSince = 0;
  const history = resource(async (control): Promise<SiteHistory | undefined> => {
    track(changes);
    if (!isShown.value) newSince = 0;
    const site = isShown.value && !io.isPrivate && (await io.readSite(origin));
    const stored = site ? await io.readSitePages(origin) : undefined;
    if (!site || control.signal.aborted) return undefined;
    const { watch, versions, events } = site;
    const pages = stillWatched(stored?.pages ?? [], origin, site.keyUrls ?? []);
    newSince ||= watch.unseenChangeAt;
    const changeTimes = events.filter(isComparable).map(({ at }) => at);
    const firstNew = newSince ? changeTimes.find((at) => at >= newSince) : undefined;
    const from = firstNew ?? changeTimes.at(-1);
    const last = events.findLast(isComparable);
    // While files take turns, and as they stop, the newest version against an older one may show no difference.
    const switching = last?.kind === 'change' && !last.isSettled ? undefined : last;
    const lost = lostFile(versions, events);
    const pair = lost ?? (switching ? versionsOf(switching, versions) : from ? versionsAround(versions, from) : {});
    return {
      isLost: lost !== undefined,
      switching,
      pages,
      versions,
      events,
      newSince,
      unseenAt: watch.unseenChangeAt,
      changedAt: from,
      pair,
    };
  });

  const example = signal(origin === EXAMPLE_ORIGIN ? EXAMPLE_STAGING : undefined);
  const otherOrigin = computed(() => workspace.settings.value.comparedWith ?? example.value);
  const chosen = signal<Choice>();
  function show(choice: Choice | undefined, comparedWith?: string): void {
    batch(() => {
      chosen.value = choice;
      if (comparedWith !== otherOrigin.peek()) workspace.change({ comparedWith });
      example.value = undefined;
    });
  }
  // News comes before a comparison that was left open on an earlier visit.
  computed(() => Boolean(history.value?.newSince)).subscribe((hasNews) => hasNews && show(undefined));

  effect(() => {
    const { unseenAt, events = [] } = history.value ?? {};
    if (!unseenAt || !isShown.value || !isInFront.value || otherOrigin.value || chosen.value) return;
    // The worker then takes the mark off the toolbar icon.
    void io.markSeen(origin, Math.max(unseenAt, events.at(-1)?.at ?? 0)).then(() => io.askWorker('run-due-checks', {}));
  });

  const pair = computed((): VersionPair => (history.value && chosen.value) ?? history.value?.pair ?? {});
  const pairKey = computed(() => `${pair.value.before?.firstSeen} ${pair.value.after?.firstSeen}`);
  return {
    /** Undefined for a site that is not watched. */
    history,
    watching: createWatching(() => (isShown.value ? origin : undefined), io),
    chosen: readOnly(chosen),
    pair,
    /** The pair's files. They stay the same objects from check to check, and so are not compared again. */
    versions: computed((): Versions | undefined => {
      track(pairKey);
      const { before, after } = untracked(() => pair.value);
      return before && after && { before: before.outcome, after: after.outcome };
    }),
    /** Undefined goes back to the latest changes. */
    choose: (choice: Choice | undefined) => show(choice),
    otherOrigin,
    other: followSite(files, () => (isShown.value ? otherOrigin.value : undefined)),
    compareWith: (next: string | undefined) => show(undefined, next),
  };
}
