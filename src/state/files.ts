// The one way in which a view holds a site's robots.txt, with the user's copy of one that we did not get.
import { computed, effect, type Signal, signal, untracked } from '@preact/signals';
import pLimit from 'p-limit';
import { fileStatus } from '../core/crawl/file-status';
import type { Snapshots } from '../core/crawl/judge-url';
import { type SiteFile, siteFile } from '../core/crawl/site-file';
import { isRefusedLead, isStale, RENEW_AFTER_MS, RENEW_ON_OPEN_AFTER_MS, type Snapshot } from '../core/crawl/snapshot';
import { getOrInsertComputed } from '../core/get-or-insert';
import { type Control, checkpoint } from '../core/task';
import type { OnChange } from '../platform/changes';
import { unlessCancelled, within } from '../platform/timing';
import { createJob } from './job';
import { stable } from './reactive';

const AT_A_TIME = 4;
/** A host that is silent for this long lets the next one start, while we go on waiting for it. */
const GIVE_WAY_AFTER_MS = 1000;

export interface FilesIo {
  onChange: OnChange;
  requestSnapshot: (origin: string, options: { initiator: string; maxAgeMs?: number }) => Promise<Snapshot>;
  readOwnCopy: (origin: string) => Promise<Snapshot | undefined>;
  readWithLogin: (origin: string, signal: AbortSignal) => Promise<void>;
}

/** Each origin, with the origin that named it. */
export type Origins = ReadonlyMap<string, string>;

export type Files = ReturnType<typeof createFiles>;

interface Entry {
  /** It is shown once the user's copy has been looked for. */
  newest?: Snapshot;
  file: Signal<SiteFile | undefined>;
}

export function createFiles(io: FilesIo) {
  const held = new Map<string, Entry>();
  const entryOf = (origin: string): Entry => getOrInsertComputed(held, origin, () => ({ file: signal<SiteFile>() }));

  async function show(snapshot: Snapshot): Promise<SiteFile> {
    const entry = entryOf(snapshot.origin);
    entry.newest = snapshot;
    const ownCopy = fileStatus(snapshot) === 'file' ? undefined : await io.readOwnCopy(snapshot.origin);
    const file = siteFile(snapshot, ownCopy, entry.file.peek());
    // Whoever waits for this file may read it next, so one that was overtaken stands in until the newer is shown.
    if (entry.newest === snapshot || !entry.file.peek()) entry.file.value = file;
    return file;
  }

  function hold(snapshot: Snapshot): Promise<SiteFile> {
    const { newest = snapshot } = entryOf(snapshot.origin);
    const isOvertaken = snapshot.fetchedAt < newest.fetchedAt && newest.fetchedAt <= Date.now();
    // That another site may not lead us here says nothing against what we hold.
    const isBetter =
      isRefusedLead(snapshot.outcome) === isRefusedLead(newest.outcome) ? !isOvertaken : isRefusedLead(newest.outcome);
    return show(isBetter ? snapshot : newest);
  }

  io.onChange(({ topic, key, snapshot }) => {
    if (snapshot && held.has(snapshot.origin)) void show(snapshot);
    if (topic !== 'own-copy') return;
    for (const [origin, { newest }] of held) if (newest && (key ?? origin) === origin) void show(newest);
  });

  async function load(origin: string, initiator: string, maxAgeMs?: number): Promise<SiteFile> {
    return hold(await io.requestSnapshot(origin, { initiator, maxAgeMs }));
  }

  async function loadAll(origins: Origins, control: Control, maxAgeMs = RENEW_AFTER_MS) {
    const files = new Map<string, SiteFile>();
    const requests: Promise<unknown>[] = [];
    async function request(origin: string, initiator: string): Promise<void> {
      files.set(origin, await load(origin, initiator, maxAgeMs));
      await control.onProgress(files.size, origins.size);
    }
    const started = pLimit(AT_A_TIME).map(origins, async ([origin, initiator]) => {
      await checkpoint(control, files.size, origins.size);
      requests.push(request(origin, initiator));
      await within(GIVE_WAY_AFTER_MS, requests.at(-1)!);
    });
    const answered = started.then(() => Promise.all(requests));
    await unlessCancelled(control.signal, answered);
    return files;
  }

  return {
    /** What is at hand. A computation that calls this follows the file. */
    get: (origin: string) => entryOf(origin).file.value,
    /** Takes in a snapshot that was fetched before the view began. */
    hold,
    /** Without `maxAgeMs`, any stored copy will do. */
    load,
    /** A few at a time, in order. */
    loadAll,
    renewLogins: (files: readonly SiteFile[], cancelled: AbortSignal): Promise<unknown> =>
      Promise.all(
        files.map(({ ownCopy }) => ownCopy?.suppliedBy === 'login' && io.readWithLogin(ownCopy.origin, cancelled)),
      ),
  };
}

/** The files that one part of a view shows. */
export type FollowedFiles = ReturnType<typeof follow>;

function follow(
  files: Files,
  wanted: () => Origins,
  fetchAll: (origins: Origins, control: () => Control, maxAgeMs?: number) => Promise<unknown>,
) {
  const origins = stable(wanted);
  const shown = stable(() => [...origins.value.keys()].flatMap((origin) => files.get(origin) ?? []));
  const fetching = createJob();
  const start = (maxAgeMs?: number, withLogin = false): Promise<void> =>
    fetching.start(async ({ signal: cancelled, step }) => {
      const fetched = fetchAll(origins.value, () => step('Fetching robots.txt'), maxAgeMs);
      await unlessCancelled(cancelled, fetched);
      if (withLogin) await files.renewLogins(shown.value, cancelled);
    });
  effect(() => {
    const isWanted = origins.value.size > 0;
    untracked(() => (isWanted ? void start() : fetching.cancel()));
  });
  return {
    /** Of the hosts that have answered so far. */
    files: shown,
    /** What to judge each host's URLs by. */
    snapshots: stable((): Snapshots => new Map(shown.value.map(({ inUse }) => [inUse.origin, inUse]))),
    fetching,
    /** Asks for those that are missing or old. */
    resume: () => start(),
    /** `withLogin` also reads again the files that the user has read with their login. Pass it only on a click that says so. */
    refresh: (withLogin: boolean) => start(0, withLogin),
  };
}

/** Each host's file as it comes, and again whenever it is renewed. */
export function followHosts(files: Files, origins: () => Origins): FollowedFiles {
  return follow(files, origins, (all, control, maxAgeMs) => files.loadAll(all, control(), maxAgeMs));
}

export type FollowedSite = ReturnType<typeof followSite>;

/** A site that the user chose: its stored file at once, and then a new one if that is more than a few seconds old. */
export function followSite(files: Files, origin: () => string | undefined) {
  async function fetchAll(origins: Origins, _control: unknown, maxAgeMs?: number): Promise<void> {
    for (const site of origins.keys()) {
      const copy = maxAgeMs === 0 ? undefined : (files.get(site) ?? (await files.load(site, site))).snapshot;
      if (!copy || isRefusedLead(copy.outcome) || isStale(copy, Date.now(), RENEW_ON_OPEN_AFTER_MS))
        await files.load(site, site, 0);
    }
  }
  const followed = follow(files, () => new Map([origin()].flatMap((each) => (each ? [[each, each]] : []))), fetchAll);
  return { ...followed, file: computed(() => followed.files.value[0]) };
}
