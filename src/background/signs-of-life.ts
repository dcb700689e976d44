import { storage } from 'webextension-polyfill';
import { isExample } from '../core/example-site';
import { isPrivateAddress } from '../core/urls/private-hosts';
import { inPrivateWindow } from '../platform/environment';

/** An older answer says too little about the connection now. */
const JUST_HEARD_MS = 60_000;

/** In session storage, so that a worker which a page wakes need not open the database to know. */
const AWAITED = 'awaits-sign-of-life';

let heardAt = 0;
/** Undefined until this worker has read or set it. */
let isAwaited: boolean | undefined;
let listener: (() => void) | undefined;

/** The listener hears of the first answer after `awaitSignOfLife(true)`. */
export function onSignOfLife(next: () => void): void {
  listener = next;
}

export async function awaitSignOfLife(wanted: boolean): Promise<void> {
  if (isAwaited === wanted) return;
  isAwaited = wanted;
  await storage.session.set({ [AWAITED]: wanted });
}

async function passOn(): Promise<void> {
  const stored = isAwaited === undefined && (await storage.session.get(AWAITED))[AWAITED] === true;
  isAwaited ??= stored;
  if (!isAwaited) return;
  await awaitSignOfLife(false);
  listener?.();
}

/** For an answer that came over the network. One from this computer or its local network proves no connection. */
export function noteAnswerFrom(url: string): void {
  if (isPrivateAddress(url) || isExample(url)) return;
  heardAt = Date.now();
  // A private window's worker checks no sites, and must leave the sign to the one that does.
  if (!inPrivateWindow) passOn().catch(console.error);
}

export function hasHeardSince(time: number): boolean {
  return heardAt > Math.max(time, Date.now() - JUST_HEARD_MS);
}
