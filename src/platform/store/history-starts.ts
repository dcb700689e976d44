import { userData } from './user-data';

/** For each site, when its oldest kept version was first seen. It reads keys alone. */
export async function historyStarts(): Promise<Map<string, number>> {
  return new Map((await (await userData()).getAllKeys('versions')).reverse());
}
