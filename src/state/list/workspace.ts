// What a site's workspace holds besides its URLs, kept in step with the store and with other tabs.

import { batch, signal } from '@preact/signals';
import pLimit from 'p-limit';
import { mayHoldVisitors } from '../../core/import/logs/detect-log';
import {
  NO_SITE,
  type SourceRecord,
  type Workspace,
  type WorkspaceSettings,
  type WorkspaceStore,
} from '../../core/list/workspace';
import { messageOf } from '../../core/text/format';
import type { Change, OnChange } from '../../platform/changes';
import { readOnly } from '../reactive';

export interface WorkspaceIo {
  onChange: OnChange;
  announce: (change: Change) => void;
  workspaces: WorkspaceStore;
}

type StoredWorkspace = Workspace & { error?: string };

/** A store that fails must not keep anyone from testing a list. */
export function readWorkspace(site: string | undefined, { workspaces }: WorkspaceIo): Promise<StoredWorkspace> {
  return workspaces.read(site ?? NO_SITE).catch((error) => ({ settings: {}, sources: [], error: messageOf(error) }));
}

type InStore = <Result>(work: (store: WorkspaceStore) => Promise<Result>) => Promise<Result | undefined>;

export type WorkspaceModel = ReturnType<typeof createWorkspace>;

export function createWorkspace(site: string | undefined, stored: StoredWorkspace, io: WorkspaceIo) {
  const store = io.workspaces;
  const key = site ?? NO_SITE;
  const writer = crypto.randomUUID();
  const settings = signal(stored.settings);
  const storedSources = signal<readonly SourceRecord[]>(stored.sources);
  const error = signal(stored.error);
  const inTurn = pLimit(1);
  let writes = 0;

  function fail(failure: unknown): undefined {
    error.value = messageOf(failure);
  }
  const announce = (of = key): void => io.announce({ topic: 'workspace', key: of, writer });
  const read: InStore = (work) => inTurn(work, store).catch(fail);
  const write: InStore = (work) => {
    writes++;
    return read(work).finally(announce);
  };

  function change(changes: WorkspaceSettings): void {
    settings.value = { ...settings.peek(), ...changes };
    const kept = changes.pasted && mayHoldVisitors(changes.pasted) ? { ...changes, pasted: undefined } : changes;
    // It starts at once, since a large file that is being saved must not hold up a keystroke.
    const saving = store.saveSettings(key, kept).then(() => announce(), fail);
    writes++;
    void inTurn(() => saving);
  }

  /** Takes in another tab's work, which this one's next save would otherwise undo. Bots and filters stay each tab's own. */
  async function follow(): Promise<void> {
    const writesBefore = writes;
    const now = await read(() => store.read(key));
    // What was done here meanwhile is newer than what was read.
    if (writes !== writesBefore) return follow();
    if (!now) return;
    batch(() => {
      settings.value = { ...settings.value, pasted: now.settings.pasted, marked: now.settings.marked };
      storedSources.value = now.sources;
    });
  }
  io.onChange((news) => {
    if (news.topic === 'workspace' && (news.key ?? key) === key && news.writer !== writer) void follow();
  });

  async function leaveFor(next: string): Promise<void> {
    await write(async () => {
      if (site) return;
      const [from, to] = await Promise.all([store.read(NO_SITE), store.read(next)]);
      for (const record of from.sources) await store.saveSource({ ...record, site: next });
      await store.savePages(next, await store.readPages(NO_SITE));
      await store.deletePages(NO_SITE);
      if (to.settings.pasted || !from.settings.pasted) return;
      await store.saveSettings(next, { pasted: from.settings.pasted });
      await store.saveSettings(NO_SITE, { pasted: undefined });
    });
    announce(next);
  }

  return {
    settings: readOnly(settings),
    /** As the store held them when this tab opened, or when another last wrote to it. */
    storedSources: readOnly(storedSources),
    error: readOnly(error),
    /** Shows at once, and is saved behind it. Undefined takes a setting back. */
    change,
    /** Runs after all that was asked of the store before. Gives undefined where it fails, and `error` then says why. */
    read,
    /** The same, and other tabs then follow. */
    write,
    /** Waits until all is saved. What was gathered without a site goes along to the first one. */
    leaveFor,
  };
}
