import { alarms } from 'webextension-polyfill';

export type AlarmName = 'expiry' | 'checks';

/** Replaces any alarm of this name. */
export async function setAlarm(name: AlarmName, when: number, repeatAfterMs?: number): Promise<void> {
  await alarms.create(name, { when, periodInMinutes: repeatAfterMs && repeatAfterMs / 60_000 });
}

export async function clearAlarm(name: AlarmName): Promise<void> {
  await alarms.clear(name);
}

export async function alarmTime(name: AlarmName): Promise<number | undefined> {
  return (await alarms.get(name))?.scheduledTime;
}

export function onAlarms(handlers: Record<AlarmName, () => Promise<void>>): void {
  alarms.onAlarm.addListener(({ name }) => Object.hasOwn(handlers, name) && handlers[name as AlarmName]());
}
