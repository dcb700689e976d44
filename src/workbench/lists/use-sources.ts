import { useLayoutEffect } from 'preact/hooks';
import type { Choices } from '../../core/import/sheets/read-sheets';
import type { SitemapSource } from '../../core/import/sitemaps/read-sitemaps';
import type { SourceInfo } from '../../core/import/source';
import { exampleExport } from '../../core/lists/example';
import { NO_SITE, type SourceRecord } from '../../core/lists/workspace';
import { listLinks } from '../../core/report/links';
import { parseWebUrl, relativeTo } from '../../core/urls/web-url';
import { scanLinks } from '../../platform/page-scan';
import { readTab } from '../../platform/tabs';
import { paceFor } from '../../ui/engine/connect';
import type { JobControl } from '../../ui/use-job';
import { engine } from '../engine/client';
import { sitemapOpener } from '../engine/sitemap-opener';
import { type Queue, type Task, useQueue } from './use-queue';
import { type SourceShelf, useSourceShelf } from './use-source-shelf';
import type { LiveWorkspace } from './use-workspace';

const PASTE_BOX = 'paste box';
export const EXAMPLE = 'example';
const PASTED = 'Pasted text';

export interface Sources {
  shelf: SourceShelf;
  /** Sitemaps may take minutes, so they have a queue of their own. */
  queues: [files: Queue, sitemaps: Queue];
  addFiles: (files: readonly File[]) => void;
  /** The box is one source, so its new text takes the place of its old. */
  addTyped: (text: string) => void;
  /** For a paste that never enters the box. */
  addPasted: (text: string) => void;
  addExample: () => void;
  addLinks: (tabId: number) => void;
  addSitemaps: (roots: SitemapSource[]) => void;
  /** Reads a source from what was saved: to bring it back, or with other choices. */
  reopen: (record: SourceRecord, choices?: Choices) => void;
}

export function useSources(site: string | undefined, workspace: LiveWorkspace): Sources {
  const { storedSources, change } = workspace;
  const shelf = useSourceShelf(workspace);
  const [files, sitemaps] = [useQueue(), useQueue()];

  async function add(
    name: string,
    identity: string,
    read: (label: { id: string; name: string }) => Promise<SourceInfo>,
  ): Promise<void> {
    const id = crypto.randomUUID();
    const info = await read({ id, name });
    // Its made-up clicks must never count among real ones.
    for (const example of shelf.active.filter((each) => each.identity === EXAMPLE)) shelf.deleteForGood(example.id);
    // Filters that were set on a list that is gone would hide the new one.
    if (shelf.active.length === 0) change({ query: undefined });
    shelf.add(
      { id, site: site ?? NO_SITE, kind: info.kind, name, identity, addedAt: Date.now(), choices: {}, bytes: 0 },
      info,
    );
  }

  const fileTask = (file: Blob, name: string, identity: string): Task => ({
    name,
    run: ({ signal, step }) =>
      add(name, identity, (label) =>
        engine.openFile(label, file, site, {}, paceFor(signal, step('Reading the list', true))),
      ),
  });

  async function addTyped(text: string, control: JobControl): Promise<void> {
    const earlier = shelf.active.find(({ identity }) => identity === PASTE_BOX);
    const before = earlier?.kind === 'table' ? await (await shelf.contentOf(earlier.id))?.text() : undefined;
    await fileTask(new Blob([text]), PASTED, PASTE_BOX).run(control);
    // Where lines were only added, there is nothing to bring back.
    if (earlier && before !== undefined && `${text.trim()}\n`.includes(`${before.trim()}\n`))
      shelf.deleteForGood(earlier.id);
  }

  async function addLinks(tabId: number, { step }: JobControl): Promise<void> {
    step('Reading the page');
    const links = await scanLinks(tabId);
    // The tab may have moved on to another site, and it is that site which names these links.
    const page = parseWebUrl((await readTab(tabId)).url);
    if (!page) throw new Error('The page is no longer open.');
    const urls = listLinks(links).map(({ url }) => url);
    const name = `Links on ${relativeTo(site, page.href)}${links.omitted > 0 ? ' (only the first 50,000)' : ''}`;
    await add(name, `links ${page.href}`, (label) => engine.openLinks(label, urls, page.origin));
  }

  function addSitemaps(roots: SitemapSource[], { signal, step }: JobControl): Promise<void> {
    const name = roots.length === 1 ? `Sitemap ${relativeTo(site, roots[0]!.url)}` : 'Sitemaps in robots.txt';
    const identity = `sitemaps ${roots.length === 1 ? roots[0]!.url : ''}`;
    return add(name, identity, (label) =>
      engine.openSitemaps(label, roots, sitemapOpener(signal), paceFor(signal, step('Sitemaps read'))),
    );
  }

  async function readSaved(
    { id, name, kind }: SourceRecord,
    choices: Choices,
    { signal, step }: JobControl,
  ): Promise<SourceInfo> {
    const pace = paceFor(signal, step('Reading the list', true));
    const content = await shelf.contentOf(id);
    if (!content) throw new Error('It was not saved, or has been cleared since. Add it again.');
    return kind === 'table'
      ? engine.openSavedTable({ id, name }, content, site, choices, pace)
      : engine.openPacked({ id, name }, kind, content);
  }

  // Shown together, since the verdicts of some sources would pass for those of all.
  useLayoutEffect(() => {
    const read: [string, SourceInfo][] = [];
    const tasks = shelf.follow(storedSources).map(
      (record): Task => ({
        name: record.name,
        run: async (control) => read.push([record.id, await readSaved(record, record.choices, control)]),
      }),
    );
    if (tasks.length > 0) files.add(...tasks, { name: '', run: async () => shelf.show(read) });
  }, [storedSources]);

  return {
    shelf,
    queues: [files, sitemaps],
    addFiles: (chosen) =>
      files.add(
        ...chosen.map((file) => fileTask(file, file.name, `file ${file.name} ${file.size} ${file.lastModified}`)),
      ),
    addTyped: (text) => files.add({ name: PASTED, run: (control) => addTyped(text, control) }),
    addPasted: (text) => files.add(fileTask(new Blob([text]), PASTED, crypto.randomUUID())),
    addExample: () => files.add(fileTask(new Blob([exampleExport()]), 'An example export', EXAMPLE)),
    addLinks: (tabId) => files.add({ name: 'The page’s links', run: (control) => addLinks(tabId, control) }),
    addSitemaps: (roots) => sitemaps.add({ name: 'Sitemaps', run: (control) => addSitemaps(roots, control) }),
    reopen: (record, choices = record.choices) =>
      files.add({
        name: record.name,
        async run(control) {
          const info = await readSaved(record, choices, control);
          if (record.removedAt) shelf.makeWayFor(record);
          shelf.update(record.id, { choices, removedAt: undefined });
          shelf.show([[record.id, info]]);
        },
      }),
  };
}
