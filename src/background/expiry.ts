import browser from 'webextension-polyfill';
import { KEEP_MS, sweepSnapshots } from '../platform/store/snapshots';

const ALARM = 'expiry';
/** Copies that expire close together share one wake-up. */
const LEAST_GAP_MS = 10 * 60_000;

/** One alarm, set for the oldest copy. With nothing stored, nothing wakes the worker. */
export async function expireSnapshots(): Promise<void> {
  const next = await sweepSnapshots();
  if (next) await browser.alarms.create(ALARM, { when: Math.max(next, Date.now() + LEAST_GAP_MS) });
}

export async function scheduleExpiry(): Promise<void> {
  if (!(await browser.alarms.get(ALARM))) await browser.alarms.create(ALARM, { when: Date.now() + KEEP_MS });
}
