import { storage } from 'webextension-polyfill';

export function onSessionChanged(key: string, listener: () => void): () => void {
  const relay = (changes: object): void => {
    if (key in changes) listener();
  };
  storage.session.onChanged.addListener(relay);
  return () => storage.session.onChanged.removeListener(relay);
}
