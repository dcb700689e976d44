// A robots.txt that only the user can see. It may be confidential, so it is held in memory. Only a draft made from it
// goes to disk, and the views say so.

import { storage } from 'webextension-polyfill';
import { type PackedSnapshot, packSnapshot, unpackSnapshot } from '../../core/crawl/packed-snapshot';
import type { Snapshot } from '../../core/crawl/snapshot';
import { readSession, siteKey } from './session';

const keyOf = (origin: string): string => siteKey('own-copy', origin);

export async function readOwnCopy(origin: string): Promise<Snapshot | undefined> {
  const stored = await readSession<PackedSnapshot>(keyOf(origin));
  return stored && unpackSnapshot(stored);
}

export function writeOwnCopy(copy: Snapshot): Promise<void> {
  return storage.session.set({ [keyOf(copy.origin)]: packSnapshot(copy) });
}

export function forgetOwnCopy(origin: string): Promise<void> {
  return storage.session.remove(keyOf(origin));
}
