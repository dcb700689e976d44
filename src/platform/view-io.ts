// The real browser, as every view's models take it.
import { storage } from 'webextension-polyfill';
import { announce, deliver, onChange } from './changes';
import { inPrivateWindow } from './environment';
import { askWorker, onSnapshotRenewed, requestSnapshot } from './messages';
import type * as OwnCopy from './own-copy';
import { readOwnCopy } from './store/own-copies';
import { changeOf } from './store/session';
import { loadSettings, onSettingsChanged, saveSettings } from './store/settings';
import { urlOfTab } from './tabs';

/** Passes on what the browser tells each page. Its events also reach Firefox's private windows, which a broadcast does not. */
export function followBrowser(): void {
  onSettingsChanged(() => deliver({ topic: 'settings' }));
  onSnapshotRenewed((snapshot) => deliver({ topic: 'snapshot', key: snapshot.origin, snapshot }));
  storage.session.onChanged.addListener((changes) => {
    for (const change of Object.keys(changes).flatMap((key) => changeOf(key) ?? [])) deliver(change);
  });
}

export const viewIo = {
  isPrivate: inPrivateWindow,
  announce,
  onChange,
  askWorker,
  loadSettings,
  saveSettings,
  requestSnapshot,
  readOwnCopy,
  // The popup's first screen does without the network code.
  readWithLogin: async (...args: Parameters<typeof OwnCopy.readWithLogin>) =>
    (await import('./own-copy')).readWithLogin(...args),
  keepPasted: async (...args: Parameters<typeof OwnCopy.keepPasted>) =>
    (await import('./own-copy')).keepPasted(...args),
  urlOfTab,
};
