import { storage } from 'webextension-polyfill';
import { DEFAULT_SETTINGS, readSettings, SETTINGS_FORMAT, type Settings } from '../../core/settings/settings';
import { readSession } from './session';

/** Lists of sites say where the user browses, and a name or a logo who they are, so they never go to the browser's sync service. */
const LOCAL_KEYS: string[] = ['pausedHosts', 'preparedBy', 'logo', 'hintSeen'] satisfies (keyof Settings)[];
const SYNC_KEYS = Object.keys(DEFAULT_SETTINGS).filter((key) => !LOCAL_KEYS.includes(key));

export async function loadSettings(): Promise<Settings> {
  const areas = await Promise.all([storage.sync.get(SYNC_KEYS), storage.local.get(LOCAL_KEYS)]);
  return readSettings(Object.assign({}, ...areas));
}

/** The worker's copy in memory. It spares a wake-up and the popup two databases, which Firefox is slow to open. */
const COPY = 'settings';

const dropCopy = (): Promise<void> => storage.session.remove(COPY);

export const readSettingsCopy = (): Promise<Settings | undefined> => readSession(COPY);

/** A full session store leaves no copy, and so never an old one. Its readers write no report, and need no logo. */
export function copySettings(settings: Settings): Promise<void> {
  return storage.session.set({ [COPY]: { ...settings, logo: '' } }).catch(dropCopy);
}

/** Each setting has its own key, so that two pages saving at once lose nothing. */
export async function saveSettings(changes: Partial<Settings>): Promise<void> {
  // Not awaited: a popup may close at any moment, and the setting matters more.
  void dropCopy();
  for (const [area, keys] of [
    [storage.sync, SYNC_KEYS],
    [storage.local, LOCAL_KEYS],
  ] as const) {
    const entries = Object.entries(changes).filter(([key]) => keys.includes(key));
    if (entries.length > 0) await area.set({ ...Object.fromEntries(entries), format: SETTINGS_FORMAT });
  }
}

export async function clearSettings(): Promise<void> {
  await Promise.all([dropCopy(), storage.sync.clear(), storage.local.clear()]);
}

export function onSettingsChanged(listener: () => void): void {
  for (const area of [storage.sync, storage.local]) area.onChanged.addListener(listener);
}
