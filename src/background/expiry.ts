import { alarmTime, setAlarm } from '../platform/alarms';
import { KEEP_MS, sweepSnapshots } from '../platform/store/cached-snapshots';

/** Copies that expire close together share one wake-up. */
const LEAST_GAP_MS = 10 * 60_000;

/** One alarm, set for the oldest copy. With nothing stored, nothing wakes the worker. */
export async function expireSnapshots(): Promise<void> {
  const next = await sweepSnapshots();
  if (next) await setAlarm('expiry', Math.max(next, Date.now() + LEAST_GAP_MS));
}

export async function scheduleExpiry(): Promise<void> {
  const time = await alarmTime('expiry');
  const latest = Date.now() + KEEP_MS;
  // An alarm later than this means that the clock was set back.
  if (time === undefined || time > latest) await setAlarm('expiry', latest);
}
