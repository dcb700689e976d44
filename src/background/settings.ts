import type { Settings } from '../core/settings/settings';
import { copySettings, loadSettings, readSettingsCopy } from '../platform/store/settings';

let settings: Promise<Settings> = readSettingsCopy().then((copy) => copy ?? reloadSettings());

export const currentSettings = (): Promise<Settings> => settings;

export async function reloadSettings(): Promise<Settings> {
  const loading = loadSettings();
  settings = loading;
  const loaded = await loading;
  if (settings === loading) void copySettings(loaded);
  return loaded;
}
