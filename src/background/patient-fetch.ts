import browser from 'webextension-polyfill';
import type { Snapshot } from '../core/snapshot';
import { fetchRobots } from '../platform/net/fetch-robots';

const BUSY_FROM_TABS = 10;
const MOST_TRIES = 3;

async function isBrowserBusy(): Promise<boolean> {
  return (await browser.tabs.query({ status: 'loading' })).length >= BUSY_FROM_TABS;
}

/** A browser that is restoring many tabs can use up the time limit by itself, which says nothing about the site. */
export async function fetchPatiently(origin: string, namedBy: string): Promise<Snapshot> {
  for (let tries = 1; ; tries++) {
    const [snapshot, wasBusy] = await Promise.all([fetchRobots(origin, namedBy), isBrowserBusy()]);
    const { outcome } = snapshot;
    const timedOut = outcome.kind === 'unreachable' && outcome.failure === 'timeout';
    if (!timedOut || tries === MOST_TRIES || !(wasBusy || (await isBrowserBusy()))) return snapshot;
  }
}
