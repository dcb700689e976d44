// What Changes shows: a site's history, or its file beside another site's.

import { batch, computed, effect, type ReadonlySignal, signal } from '@preact/signals';
import type { WorkbenchCalls } from '../../compute/workbench-calls';
import { EXAMPLE_ORIGIN, EXAMPLE_STAGING } from '../../core/example-site';
import { type SiteRow, siteRow } from '../../core/watch/board';
import { type Version, type VersionPair, versionsSince } from '../../core/watch/history';
import type { ChangeEvent, SiteRecords } from '../../core/watch/records';
import { unseenSince } from '../../core/watch/site-issues';
import { type Files, followSite } from '../files';
import type { WorkspaceModel } from '../list/workspace';
import { resource, revision, track } from '../reactive';
import { createWatching, type WatchingIo } from './watching';

/** A round of 500 sites brings several changes a second. */
export const LEAST_GAP_MS = 250;

export interface ChangesIo extends WatchingIo {
  compute: WorkbenchCalls;
  readSite: (origin: string, history?: 'newest') => Promise<SiteRecords | undefined>;
}

/** What was unseen when the view opened, or has come since. It outlasts being marked as seen. */
export interface News {
  /** The changes from this time on are summed. After a fix, that takes in a block which the user has already seen. */
  changesSince: number;
  seenAt: number;
}

export interface SiteHistory extends SiteRow {
  versions: Version[];
  news?: News;
  /** From the last look to now, or else the last change. */
  pair: VersionPair;
  /** The first change between the two. */
  firstChange?: ChangeEvent;
}

interface Inputs {
  /** Whether a view needs the site's issues without its history. */
  areIssuesWanted: ReadonlySignal<boolean>;
  origin: string;
  files: Files;
  workspace: WorkspaceModel;
  isShown: ReadonlySignal<boolean>;
  /** Whether the user can see this tab. */
  isInFront: ReadonlySignal<boolean>;
}

export function createChanges(inputs: Inputs, io: ChangesIo) {
  const { origin, files, workspace, isShown, isInFront, areIssuesWanted } = inputs;
  const changes = revision(io.onChange, ['site'], () => origin, LEAST_GAP_MS);
  const markChanges = revision(io.onChange, ['marks']);
  const issues = resource(async () => {
    track(changes, markChanges);
    return areIssuesWanted.value && !io.isPrivate ? (await io.readSite(origin, 'newest'))?.issues : undefined;
  });
  let news: News | undefined;
  const history = resource(async (control): Promise<SiteHistory | undefined> => {
    track(changes, markChanges);
    if (!isShown.value) news = undefined;
    const site = isShown.value && !io.isPrivate && (await io.readSite(origin));
    const refusals = site ? await io.compute.refusalsOn(origin) : undefined;
    if (!site || control.signal.aborted) return undefined;
    const { watch, versions, events } = site;
    const changesSince = unseenSince(site);
    const isUnseen = watch.unseenChangeAt > 0 || events.some(({ at }) => at >= changesSince);
    if (isUnseen) news ??= { changesSince, seenAt: site.issues.seenAt ?? 0 };
    const compared = events.filter(({ from }) => from !== undefined);
    const firstChange = compared.find(({ at }) => news && at >= news.changesSince) ?? compared.at(-1);
    const pair = firstChange ? versionsSince(versions, firstChange.at) : {};
    return { ...siteRow({ ...site, refusals }), versions, news, isUnseen, firstChange, pair };
  });

  const example = signal(origin === EXAMPLE_ORIGIN ? EXAMPLE_STAGING : undefined);
  const otherOrigin = computed(() => workspace.settings.value.comparedWith ?? example.value);
  function compareWith(comparedWith: string | undefined): void {
    batch(() => {
      if (comparedWith !== otherOrigin.peek()) workspace.change({ comparedWith });
      example.value = undefined;
    });
  }
  // News comes before a comparison that was left open on an earlier visit.
  computed(() => Boolean(history.value?.news)).subscribe((hasNews) => hasNews && compareWith(undefined));

  effect(() => {
    const { isUnseen, events = [] } = history.value ?? {};
    if (!isUnseen || !isShown.value || !isInFront.value || otherOrigin.value) return;
    io.askWorker('seen', { origin, upTo: events.at(-1)?.at ?? 0 }).catch(console.error);
  });

  return {
    /** Undefined for a site that is not watched. */
    history,
    issues,
    watching: createWatching(() => (isShown.value ? origin : undefined), io),
    otherOrigin,
    other: followSite(files, () => (isShown.value ? otherOrigin.value : undefined)),
    /** Undefined goes back to the site's own changes. */
    compareWith,
  };
}
