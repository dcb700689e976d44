import type { Runtime } from 'webextension-polyfill';
import { inPrivateWindow } from '../platform/environment';
import { welcomeUrl } from '../platform/own-urls';
import { loadSettings, saveSettings } from '../platform/store/settings';
import { openTab } from '../platform/tabs';

/** On first install only. A temporary add-on is installed anew at each load, which is why it is noted. */
export async function welcome({ reason }: Runtime.OnInstalledDetailsType): Promise<void> {
  if (reason !== 'install' || inPrivateWindow || (await loadSettings()).hintSeen) return;
  await openTab(welcomeUrl);
  await saveSettings({ hintSeen: true });
}
