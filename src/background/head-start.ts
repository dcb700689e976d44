// Each entry imports this first, so that storage is at work while the rest of its script runs.
import type { Settings } from '../core/settings/settings';
import { openSnapshotStore } from '../platform/store/cached-snapshots';
import { copySettings, loadSettings, readSettingsCopy } from '../platform/store/settings';

let settings: Promise<Settings> = readSettingsCopy().then((copy) => copy ?? reloadSettings());
openSnapshotStore();

export const currentSettings = (): Promise<Settings> => settings;

export async function reloadSettings(): Promise<Settings> {
  const loading = loadSettings();
  settings = loading;
  const loaded = await loading;
  if (settings === loading) void copySettings(loaded);
  return loaded;
}
