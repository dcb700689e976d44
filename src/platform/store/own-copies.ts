// A robots.txt that only the user can see. It may be confidential, so it is held in memory. Only a draft made from it
// goes to disk, and the views say so.

import { storage } from 'webextension-polyfill';
import { type PackedSnapshot, packSnapshot, unpackSnapshot } from '../../core/crawl/packed-snapshot';
import type { Snapshot } from '../../core/crawl/snapshot';
import { onSessionChanged, siteKey } from './session';

export interface OwnCopy {
  source: 'login' | 'paste';
  snapshot: Snapshot;
}

const keyOf = (origin: string): string => siteKey('own-copy', origin);

export async function readOwnCopy(origin: string): Promise<OwnCopy | undefined> {
  const all = await storage.session.get(keyOf(origin));
  const stored = all[keyOf(origin)] as { source: OwnCopy['source']; snapshot: PackedSnapshot } | undefined;
  return stored && { ...stored, snapshot: unpackSnapshot(stored.snapshot) };
}

export function writeOwnCopy({ source, snapshot }: OwnCopy): Promise<void> {
  return storage.session.set({ [keyOf(snapshot.origin)]: { source, snapshot: packSnapshot(snapshot) } });
}

export function forgetOwnCopy(origin: string): Promise<void> {
  return storage.session.remove(keyOf(origin));
}

export function onOwnCopyChanged(origin: string, listener: () => void): () => void {
  return onSessionChanged(keyOf(origin), listener);
}
