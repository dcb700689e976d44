// A robots.txt that only the user can see. It may be confidential, so it is held in memory and nowhere else.
import { storage } from 'webextension-polyfill';
import { type PackedSnapshot, packSnapshot, unpackSnapshot } from '../../core/crawl/packed-snapshot';
import type { Snapshot } from '../../core/crawl/snapshot';
import { inPrivateWindow } from '../environment';
import { onSessionChanged } from './session';

export interface OwnCopy {
  source: 'login' | 'paste';
  snapshot: Snapshot;
}

const PREFIXES = { all: 'own-copy:', private: 'own-copy:private:' };

const keyOf = (origin: string): string => PREFIXES[inPrivateWindow ? 'private' : 'all'] + origin;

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

export async function forgetOwnCopies(which: keyof typeof PREFIXES): Promise<void> {
  const keys = Object.keys(await storage.session.get(null));
  await storage.session.remove(keys.filter((key) => key.startsWith(PREFIXES[which])));
}

export function onOwnCopyChanged(origin: string, listener: () => void): () => void {
  return onSessionChanged(keyOf(origin), listener);
}
