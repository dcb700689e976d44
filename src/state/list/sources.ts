// Adding exports, logs, links and sitemaps to a workspace, and reading saved ones again.

import { batch, computed, signal } from '@preact/signals';
import type { LogHints } from '../../core/import/logs/detect-log';
import type { LogCorrections } from '../../core/import/logs/find-fields';
import { holdsAllOf, isShorterCopy } from '../../core/import/logs/log';
import type { Choices } from '../../core/import/sheets/read-sheets';
import type { OpenSitemap, SitemapSource } from '../../core/import/sitemaps/read-sitemaps';
import type { SourceInfo } from '../../core/import/source';
import { exampleExport } from '../../core/list/example';
import { NO_SITE, type SavedContent, type SourceRecord } from '../../core/list/workspace';
import type { PageLinks } from '../../core/page/indexing/page-protocol';
import { listLinks } from '../../core/page/links';
import type { Control } from '../../core/task';
import type { Inlinks } from '../../core/urls/inlinks';
import { parseWebUrl, relativeTo } from '../../core/urls/web-url';
import { createJob, type Job, type JobSteps } from '../job';
import { type AddressListsIo, createAddressLists } from '../logs/address-lists';
import { readOnly } from '../reactive';
import { createSourceStore } from './source-store';
import type { WorkspaceIo, WorkspaceModel } from './workspace';

export const PASTE_BOX = 'paste box';
export const EXAMPLE = 'example';
/** The sitemaps as the last audit read them. It leaves the user's own readings as they are. */
export const AUDIT_SITEMAPS = 'audit sitemaps';
export const AUDIT_LINKS = 'audit links';
const PASTED = 'Pasted text';

export interface SourcesIo extends AddressListsIo, Pick<WorkspaceIo, 'workspaces'> {
  createSitemapOpener: (cancelled: AbortSignal) => OpenSitemap;
  scanLinks: (tabId: number) => Promise<PageLinks>;
  urlOfTab: (tabId: number) => Promise<string | undefined>;
}

export type Sources = ReturnType<typeof createSources>;

type Label = Pick<SourceRecord, 'name' | 'identity'>;

export interface GivenFile {
  file: Blob;
  label: Label;
}

function labelOf({ name, size, lastModified }: File): Label {
  return { name, identity: `file ${name} ${size} ${lastModified}` };
}

export function createSources(site: string | undefined, workspace: WorkspaceModel, io: SourcesIo) {
  const { compute } = io;
  const store = createSourceStore(workspace, compute);
  const files = createJob();
  const sitemaps = createJob();
  const adding = signal(0);
  const addressLists = createAddressLists(io);
  const givenFiles = new Map<string, GivenFile>();
  const refused = signal<ReadonlyMap<string, GivenFile>>(new Map());
  const replaced = signal<ReadonlyMap<string, string>>(new Map());
  let lastAddedAt = 0;

  /** Sources stand in the order in which they were asked for, whichever is read first. */
  function nextAddedAt(): number {
    lastAddedAt = Math.max(Date.now(), lastAddedAt + 1);
    return lastAddedAt;
  }

  function keep(id: string, label: Label, info: SourceInfo, addedAt: number): void {
    // Filters that were set on a list that is gone would hide the new one.
    if (store.active.value.length === 0) workspace.change({ query: undefined });
    store.add({ id, site: site ?? NO_SITE, kind: info.kind, ...label, addedAt, choices: {}, bytes: 0 }, info);
  }

  /** `read` may give the source another label than the one that its failure would have. */
  async function add(
    job: Job,
    label: Label,
    read: (id: string, steps: JobSteps) => Promise<{ info: SourceInfo } & Partial<Label>>,
  ): Promise<void> {
    const addedAt = nextAddedAt();
    adding.value++;
    await job.enqueue(async (steps) => {
      const id = crypto.randomUUID();
      const { info, ...named } = await read(id, steps);
      batch(() => {
        // Its made-up clicks must never count among real ones.
        for (const each of store.active.value) if (each.identity === EXAMPLE) store.deleteForGood(each.id);
        keep(id, { ...label, ...named }, info, addedAt);
      });
    }, label.name);
    adding.value--;
  }

  async function readFile(id: string, given: GivenFile, hints: LogHints, steps: JobSteps): Promise<SourceInfo> {
    const { file, label } = given;
    const loadLists = workspace.settings.value.verifiesBots && (() => addressLists.load(steps.signal));
    const control = steps.step('Reading the list', true);
    const corrections = hints.corrections ?? workspace.settings.value.logFields;
    const info = await compute.openFile({ ...label, id }, file, site, { ...hints, corrections }, loadLists, control);
    steps.signal.throwIfAborted();
    givenFiles.set(id, given);
    if (hints.corrections) workspace.change({ logFields: corrections });
    return info;
  }

  /** Only a file that has fields to choose from is offered as a log. */
  async function noteRefused(given: GivenFile): Promise<void> {
    const next = new Map(refused.value);
    if (await compute.findLogStart(given.file)) next.set(given.label.name, given);
    else next.delete(given.label.name);
    refused.value = next;
  }

  /** `hints` are the user's word on a log's fields, which is remembered once it has worked. */
  const addFile = (file: Blob, label: Label, hints: LogHints = {}): Promise<void> =>
    add(files, label, async (id, steps) => {
      const info = await readFile(id, { file, label }, hints, steps).catch(async (error) => {
        if (!steps.signal.aborted) await noteRefused({ file, label });
        throw error;
      });
      const { log } = info;
      if (!log) return { info };
      const others = store.logs.value;
      const longer = others.find((other) => other.identity !== label.identity && isShorterCopy(log, other.log));
      if (longer) {
        givenFiles.delete(id);
        void compute.forget(id);
        throw new Error(`${longer.name} starts with the same lines and is longer. To use this one, remove that first.`);
      }
      const twin = others.find((other) => other.identity === label.identity || holdsAllOf(log, other.log));
      if (twin && twin.name !== label.name) replaced.value = new Map(replaced.value).set(id, twin.name);
      // A source takes the place of one with its identity.
      return { info, identity: (twin ?? label).identity };
    });

  async function readLogAgain(old: string, corrections?: LogCorrections): Promise<void> {
    const { name, identity } = store.active.value.find(({ id }) => id === old)!;
    const given = givenFiles.get(old)!;
    await add(files, { name, identity }, async (id, steps) => ({
      info: await readFile(id, given, { corrections }, steps),
    }));
    if (store.active.value.some(({ id }) => id === old)) return;
    store.deleteForGood(old);
    givenFiles.delete(old);
  }

  async function addTyped(text: string): Promise<void> {
    const earlier = store.active.value.find(({ identity }) => identity === PASTE_BOX);
    await addFile(new Blob([text]), { name: PASTED, identity: PASTE_BOX });
    if (earlier?.kind !== 'table' || store.active.value.some(({ id }) => id === earlier.id)) return;
    const before = await (await store.contentOf(earlier.id))?.text();
    // Where lines were only added, there is nothing to bring back.
    if (before !== undefined && `${text.trim()}\n`.includes(`${before.trim()}\n`)) store.deleteForGood(earlier.id);
  }

  const addLinks = (tabId: number): Promise<void> =>
    add(files, { name: 'The page’s links', identity: '' }, async (id, { step }) => {
      step('Reading the page');
      const links = await io.scanLinks(tabId);
      // The tab may have moved on to another site, and it is that site which names these links.
      const page = parseWebUrl(await io.urlOfTab(tabId));
      if (!page) throw new Error('The page is no longer open.');
      const urls = listLinks(links).map(({ url }) => url);
      const name = `Links on ${relativeTo(site, page.href)}${links.omitted > 0 ? ' (only the first 50,000)' : ''}`;
      return { name, identity: `links ${page.href}`, info: await compute.openLinks({ id, name }, urls, page.origin) };
    });

  function addSitemaps(roots: SitemapSource[]): Promise<void> {
    const only = roots.length === 1 ? roots[0]!.url : '';
    const name = only ? `Sitemap ${relativeTo(site, only)}` : 'Sitemaps in robots.txt';
    return add(sitemaps, { name, identity: `sitemaps ${only}` }, async (id, { signal: cancelled, step }) => ({
      info: await compute.openSitemaps({ id, name }, roots, io.createSitemapOpener(cancelled), step('Sitemaps read')),
    }));
  }

  /** It takes the place of the last audit's, for good. Without `info`, that one is only deleted. */
  function keepFromAudit(id: string, label: Label, info: SourceInfo | undefined): void {
    batch(() => {
      const earlier = store.records.value.filter(({ identity }) => identity === label.identity);
      if (info) keep(id, label, info, nextAddedAt());
      else void compute.forget(id);
      for (const each of earlier) store.deleteForGood(each.id);
    });
  }

  /** A sitemap whose URL was only guessed is kept only where it lists something. */
  async function readSitemapsForAudit(roots: SitemapSource[], isGuess: boolean, control: Control): Promise<SourceInfo> {
    const id = crypto.randomUUID();
    const name = 'Sitemaps from the audit';
    const info = await compute.openSitemaps({ id, name }, roots, io.createSitemapOpener(control.signal), control);
    control.signal.throwIfAborted();
    const isFound = !isGuess || info.sitemaps!.files[0]!.entries > 0;
    keepFromAudit(id, { name, identity: AUDIT_SITEMAPS }, isFound ? info : undefined);
    return info;
  }

  /** `own` are the audit's other pages, such as the home page, so that URLs holds all that the audit counts. */
  async function keepAuditLinks(origin: string, links: ReadonlyMap<string, Inlinks>, own: string[]): Promise<void> {
    const id = crypto.randomUUID();
    const name = 'Pages from the audit';
    const urls = [...new Set([...links.keys(), ...own])];
    const inlinks = urls.map((url) => links.get(url) ?? null);
    keepFromAudit(id, { name, identity: AUDIT_LINKS }, await compute.openLinks({ id, name }, urls, origin, inlinks));
  }

  async function readSaved(record: SourceRecord, { step }: JobSteps): Promise<SourceInfo> {
    const { id, name, kind, choices, needsUpgrade } = record;
    const control = step('Reading the list', true);
    const content = await store.contentOf(id);
    if (!content) throw new Error('It was not saved, or has been cleared since. Add it again.');
    let saved: SavedContent = { kind, content };
    if (needsUpgrade) {
      const corrections = workspace.settings.value.logFields;
      saved = await compute.upgradeSource(saved, { site, choices, corrections }, control);
      await store.saveUpgraded(id, saved);
    }
    return compute.openSaved({ id, name, choices }, saved, site, control);
  }

  workspace.storedSources.subscribe((stored) => {
    const read: [string, SourceInfo][] = [];
    const unread = store.follow(stored);
    for (const record of unread)
      void files.enqueue(async (steps) => read.push([record.id, await readSaved(record, steps)]), record.name);
    // Shown together, since the verdicts of some sources would pass for those of all.
    if (unread.length > 0) void files.enqueue(async () => store.show(read));
  });

  return {
    ...store,
    isKeptInTab: io.workspaces.isKeptInTab,
    /** Sitemaps may take minutes, so they have a job of their own. */
    jobs: [files, sitemaps] as const,
    isReading: computed(() => files.isRunning.value || sitemaps.isRunning.value || adding.value > 0),
    /** Whether leaving the page would lose a source that the user has added. */
    isAdding: computed(() => adding.value > 0 || [...store.saving.value.values()].includes('under-way')),
    addFiles: (chosen: readonly File[]) => Promise.all(chosen.map((file) => addFile(file, labelOf(file)))),
    /** The box is one source, so its new text takes the place of its old. */
    addTyped,
    /** For a paste that never enters the box. */
    addPasted: (text: string) => addFile(new Blob([text]), { name: PASTED, identity: crypto.randomUUID() }),
    addExample: () => addFile(new Blob([exampleExport()]), { name: 'An example export', identity: EXAMPLE }),
    addLinks,
    addSitemaps,
    readSitemapsForAudit,
    keepAuditLinks,
    addressLists,
    /** Only counts are saved of a log, so it can be read again only in the tab that was given its file. */
    fileOf: (id: string) => givenFiles.get(id),
    addFile,
    /** By name, the files that could not be read, and may be logs. */
    refused: readOnly(refused),
    /** Corrections are remembered once they have worked. */
    readLogAgain,
    /** For a log that was added twice, the name under which it came first. */
    replaced: readOnly(replaced),
    /** Reads a source from what was saved: to bring it back, or with other choices. */
    reopen(record: SourceRecord, choices: Choices = record.choices): Promise<void> {
      const chosen = { ...record, choices };
      return files.enqueue(async (steps) => store.restore(chosen, await readSaved(chosen, steps)), record.name);
    },
  };
}
