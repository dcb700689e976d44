import { APP, readBackup } from '../../core/backup';
import { type Draft, surplusVersions, type Version, type Watch } from '../../core/history';
import { FORMAT_VERSION, withOwnTokens } from '../../core/settings';
import { bodySize } from '../../core/snapshot';
import { packOutcome } from '../messages';
import { loadSettings, saveSettings } from '../settings';
import { announceDraft } from './drafts';
import { USER_STORES, userData, versionsOf } from './user-data';

interface UserRecords {
  watches: Watch[];
  versions: Version[];
  drafts: Draft[];
}

export async function readUserRecords(): Promise<UserRecords> {
  const transaction = (await userData()).transaction(USER_STORES);
  return {
    watches: await transaction.objectStore('watches').getAll(),
    versions: await transaction.objectStore('versions').getAll(),
    drafts: await transaction.objectStore('drafts').getAll(),
  };
}

export function bytesOf(versions: readonly Version[]): number {
  return versions.reduce((sum, { outcome }) => sum + bodySize(outcome), 0);
}

export async function exportBackup(): Promise<Blob> {
  const { watches, versions, drafts } = await readUserRecords();
  const packed = versions.map((version) => ({ ...version, outcome: packOutcome(version.outcome) }));
  const backup = {
    app: APP,
    format: FORMAT_VERSION,
    settings: await loadSettings(),
    watches,
    versions: packed,
    drafts,
  };
  return new Blob([JSON.stringify(backup, null, 2)], { type: 'application/json' });
}

export interface Imported {
  watches: number;
  drafts: number;
  /** Sites that already had a different draft here, which was kept. */
  keptDrafts: string[];
}

/** Adds an export to what is here. The whole file is checked first, so a bad one changes nothing. */
export async function importBackup(file: Blob): Promise<Imported> {
  const { settings, watches, versions, drafts } = await readBackup(file);
  const transaction = (await userData()).transaction(USER_STORES, 'readwrite');
  const [watchStore, versionStore, draftStore] = [
    transaction.objectStore('watches'),
    transaction.objectStore('versions'),
    transaction.objectStore('drafts'),
  ];
  const histories = Map.groupBy(versions, ({ origin }) => origin);
  const keptDrafts: string[] = [];

  for (const watch of watches) {
    if (!(await watchStore.get(watch.origin))) await watchStore.put(watch);
    for (const version of histories.get(watch.origin) ?? []) {
      if (!(await versionStore.getKey([version.origin, version.firstSeen]))) await versionStore.put(version);
    }
    for (const { origin, firstSeen } of surplusVersions(await versionStore.getAll(versionsOf(watch.origin))))
      await versionStore.delete([origin, firstSeen]);
  }
  for (const draft of drafts) {
    const existing = await draftStore.get(draft.origin);
    if (!existing) await draftStore.put(draft);
    else if (existing.text !== draft.text) keptDrafts.push(draft.origin);
  }
  await transaction.done;
  for (const { origin } of drafts) announceDraft(origin);

  const current = await loadSettings();
  await saveSettings({
    ...settings,
    ownTokens: withOwnTokens(current.ownTokens, settings.ownTokens),
    pausedHosts: [...new Set([...current.pausedHosts, ...settings.pausedHosts])],
  });
  return { watches: watches.length, drafts: drafts.length - keptDrafts.length, keptDrafts };
}

export async function clearUserRecords(): Promise<void> {
  const transaction = (await userData()).transaction(USER_STORES, 'readwrite');
  const drafted = await transaction.objectStore('drafts').getAllKeys();
  await Promise.all([...USER_STORES.map((name) => transaction.objectStore(name).clear()), transaction.done]);
  drafted.forEach(announceDraft);
}
