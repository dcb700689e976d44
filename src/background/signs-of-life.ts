import { storage } from 'webextension-polyfill';
import { isExample } from '../core/example-site';
import { isPrivateAddress } from '../core/urls/private-hosts';
import { inPrivateWindow } from '../platform/environment';

/** An answer older than this does not show that the network is up now. */
const JUST_HEARD_MS = 60_000;

/**
 * Until when checks wait for a sign that the network is up. It is in session storage, so a waking worker opens no
 * database.
 */
const AWAITED_UNTIL = 'awaits-sign-of-life-until';

let heardAt = 0;
/** Undefined until this worker has read or set it. */
let awaitedUntil: number | undefined;
let listener: (() => void) | undefined;

/** The listener is called for the first answer from the network that arrives while one is awaited. */
export function onSignOfLife(next: () => void): void {
  listener = next;
}

/**
 * Sets whether the next answer from the network calls the listener. Even if not, an answer timed before this moment
 * does: it shows that the clock was set back, which leaves the alarm far in the future.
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

/**
 * Notes that a server answered. One on this computer or its local network does not show that the internet is reachable.
 */
export function noteAnswerFrom(url: string): void {
  if (isPrivateAddress(url) || isExample(url)) return;
  heardAt = Date.now();
  // A private window's worker checks no sites, so it leaves this to the main worker.
  if (!inPrivateWindow) passOn().catch(console.error);
}

export function hasHeardSince(time: number): boolean {
  const now = Date.now();
  return heardAt <= now && heardAt > Math.max(time, now - JUST_HEARD_MS);
}
