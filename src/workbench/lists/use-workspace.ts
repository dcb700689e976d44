import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { mayHoldVisitors } from '../../core/import/logs/log-lines';
import type { SourceRecord } from '../../core/lists/workspace';
import { NO_SITE, type Workspace, type WorkspaceSettings } from '../../core/lists/workspace';
import { messageOf } from '../../core/text/format';
import { inPrivateWindow, isFirefox } from '../../platform/environment';
import { tabStore } from '../../platform/store/tab-workspaces';
import type { WorkspaceStore } from '../../platform/store/workspace-store';
import { databaseStore } from '../../platform/store/workspaces';
import { announceWorkspace, onWorkspaceChanged } from '../../ui/workspace-changes';

/** Chromium holds a private window's database in memory. Firefox would write it to disk. */
export const isKeptInTab: boolean = inPrivateWindow && isFirefox;
const store = isKeptInTab ? tabStore : databaseStore;

export type Opened = Workspace & { error?: string };

/** A store that fails must not keep anyone from testing a list. */
export function openWorkspace(site: string | undefined): Promise<Opened> {
  return store.read(site ?? NO_SITE).catch((error) => ({ settings: {}, sources: [], error: messageOf(error) }));
}

type InStore = <Result>(work: (store: WorkspaceStore) => Promise<Result>) => Promise<Result | undefined>;

export interface LiveWorkspace {
  settings: WorkspaceSettings;
  /** As the store held them when this tab opened, or when another last wrote to it. */
  storedSources: readonly SourceRecord[];
  /** Shows at once, and is saved behind it. Undefined takes a setting back. */
  change: (changes: WorkspaceSettings) => void;
  /** Runs after all that was asked of the store before. Gives undefined where it fails, and `error` then says why. */
  read: InStore;
  /** The same, and other tabs then follow. */
  write: InStore;
  /** Waits until all is saved. What was gathered without a site goes along to the first one. */
  leaveFor: (next: string) => Promise<unknown>;
  error?: string;
}

export function useWorkspace(site: string | undefined, opened: Opened): LiveWorkspace {
  const key = site ?? NO_SITE;
  const [settings, setSettings] = useState(opened.settings);
  const [storedSources, setStoredSources] = useState(opened.sources);
  const [error, setError] = useState(opened.error);
  const last = useRef<Promise<unknown>>(Promise.resolve());
  const fail = (failure: unknown): undefined => void setError(messageOf(failure));
  const announce = (): void => announceWorkspace(key);

  const read: InStore = (work) => {
    const result = last.current.then(() => work(store)).catch(fail);
    last.current = result;
    return result;
  };
  const write: InStore = (work) => read(work).finally(announce);

  function change(changes: WorkspaceSettings): void {
    setSettings((current) => ({ ...current, ...changes }));
    const kept = changes.pasted && mayHoldVisitors(changes.pasted) ? { ...changes, pasted: undefined } : changes;
    // Not queued, since a large file that is being saved must not hold up a keystroke.
    last.current = Promise.all([last.current, store.saveSettings(key, kept).then(announce, fail)]);
  }

  /** Takes in another tab's work, which this one's next save would otherwise undo. Bots and filters stay each tab's own. */
  async function follow(): Promise<void> {
    const ownWork = last.current;
    await ownWork;
    const {
      settings: { pasted, marked },
      sources,
    } = await store.read(key);
    // What was done here meanwhile is newer than what was read.
    if (last.current !== ownWork) return follow();
    setSettings((current) => ({ ...current, pasted, marked }));
    setStoredSources(sources);
  }
  useLayoutEffect(() => onWorkspaceChanged(key, () => void follow().catch(fail)), [key]);

  const leaveFor = (next: string): Promise<unknown> =>
    write(async () => {
      if (site) return;
      const [from, to] = await Promise.all([store.read(NO_SITE), store.read(next)]);
      for (const record of from.sources) await store.saveSource({ ...record, site: next });
      if (to.settings.pasted || !from.settings.pasted) return;
      await store.saveSettings(next, { pasted: from.settings.pasted });
      await store.saveSettings(NO_SITE, { pasted: undefined });
    }).then(() => announceWorkspace(next));

  return { settings, storedSources, change, read, write, leaveFor, error };
}
