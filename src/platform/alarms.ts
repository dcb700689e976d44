import { alarms } from 'webextension-polyfill';

export type AlarmName = 'expiry' | 'checks';

/** Replaces any alarm of this name. */
export async function setAlarm(name: AlarmName, when: number): Promise<void> {
  await alarms.create(name, { when });
}

export async function clearAlarm(name: AlarmName): Promise<void> {
  await alarms.clear(name);
}

export async function hasAlarm(name: AlarmName): Promise<boolean> {
  return (await alarms.get(name)) !== undefined;
}

export function onAlarms(handlers: Record<AlarmName, () => Promise<void>>): void {
  alarms.onAlarm.addListener(({ name }) => Object.hasOwn(handlers, name) && handlers[name as AlarmName]());
}
