import type { Settings } from '../core/stored/settings';
import { copySettings, loadSettings, recallSettings } from '../platform/store/settings';

let settings: Promise<Settings> = recallSettings();

export const currentSettings = (): Promise<Settings> => settings;

/** For a real start, and for every change. */
export async function reloadSettings(): Promise<void> {
  const loading = loadSettings();
  settings = loading;
  const loaded = await loading;
  if (settings === loading) await copySettings(loaded);
}
