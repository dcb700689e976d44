// Runs `offscreenCalls` for the worker. Their code is large, and would slow every badge that has to wake the worker.
// Chromium's service worker cannot load a script later, so there an offscreen document holds it.
import { type Remote, wrap } from 'comlink';
import type { offscreenCalls } from './offscreen-calls';
import { within } from './timing';

export const OFFSCREEN_CHANNEL = 'offscreen';

const WAIT_MS = 20_000;

type Calls = typeof offscreenCalls;

/** What we use of Chromium's own API. The polyfill's types lack it. */
declare const chrome: {
  offscreen: {
    createDocument(options: { url: string; reasons: string[]; justification: string }): Promise<void>;
    closeDocument(): Promise<void>;
  };
  runtime: { getContexts(filter: { contextTypes: string[] }): Promise<unknown[]> };
};

let opening: Promise<void> | undefined;
let closing: Promise<unknown> | undefined;
let remote: Remote<Calls> | undefined;
let callsUnderWay = 0;

async function openDocument(): Promise<void> {
  await closing;
  // A worker that was stopped in a round leaves its document open.
  const open = await chrome.runtime.getContexts({ contextTypes: ['OFFSCREEN_DOCUMENT'] });
  if (open.length === 0)
    await chrome.offscreen.createDocument({
      url: 'src/offscreen/index.html',
      reasons: ['DOM_PARSER'],
      justification: 'Reads the pages, sitemaps and robots.txt of watched sites.',
    });
}

export async function offscreen<Result extends object>(call: (calls: Calls) => Promise<Result>): Promise<Result> {
  if (import.meta.env.BROWSER !== 'chrome') return call((await import('./offscreen-calls')).offscreenCalls);
  callsUnderWay++;
  try {
    opening ??= openDocument();
    await opening;
    remote ??= wrap<Calls>(new BroadcastChannel(OFFSCREEN_CHANNEL));
    const result = await within(WAIT_MS, call(remote as unknown as Calls));
    if (!result) throw new Error('A response could not be read in time.');
    return result;
  } finally {
    callsUnderWay--;
  }
}

/** For the end of a round. A tab's fetch that is still being judged starts another, which closes it. */
export async function closeOffscreen(): Promise<void> {
  if (!opening || callsUnderWay > 0) return;
  closing = opening.then(() => chrome.offscreen.closeDocument()).catch(console.error);
  opening = undefined;
  await closing;
}
