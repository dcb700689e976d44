import { storage } from 'webextension-polyfill';
import { isExample } from '../core/example-site';
import { isPrivateAddress } from '../core/urls/private-hosts';
import { inPrivateWindow } from '../platform/environment';

/** An older answer says too little about the connection now. */
const JUST_HEARD_MS = 60_000;

/** In session storage, so that a worker which a page wakes need not open the database to know. */
const AWAITED_UNTIL = 'awaits-sign-of-life-until';

let heardAt = 0;
/** Undefined until this worker has read or set it. */
let awaitedUntil: number | undefined;
let listener: (() => void) | undefined;

/** The listener hears of the first answer that is awaited. */
export function onSignOfLife(next: () => void): void {
  listener = next;
}

/**
 * Even where none is wanted, an answer from before this moment is passed on. It shows that the clock was set back, which
 * leaves the alarm far in the future.
 */
export async function awaitSignOfLife(wanted: boolean): Promise<void> {
  awaitedUntil = wanted ? Number.MAX_SAFE_INTEGER : Date.now();
  await storage.session.set({ [AWAITED_UNTIL]: awaitedUntil });
}

async function passOn(): Promise<void> {
  const stored = awaitedUntil ?? (await storage.session.get(AWAITED_UNTIL))[AWAITED_UNTIL];
  awaitedUntil ??= Number(stored ?? 0);
  if (Date.now() >= awaitedUntil) return;
  await awaitSignOfLife(false).finally(listener);
}

/** For an answer that came over the network. One from this computer or its local network proves no connection. */
export function noteAnswerFrom(url: string): void {
  if (isPrivateAddress(url) || isExample(url)) return;
  heardAt = Date.now();
  // A private window's worker checks no sites, and must leave the sign to the one that does.
  if (!inPrivateWindow) passOn().catch(console.error);
}

export function hasHeardSince(time: number): boolean {
  const now = Date.now();
  return heardAt <= now && heardAt > Math.max(time, now - JUST_HEARD_MS);
}
