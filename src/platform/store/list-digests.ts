// Each is kept among the contents of its site's workspace, and is deleted with it.
import type { LogRefusals } from '../../core/logs/log-refusals';
import type { ListDigest } from '../../core/watch/change';
import { announce } from '../changes';
import { changeChecks } from './checks';
import { digestKey, refusalsKey, workspaceDatabase } from './workspaces';

async function read<Value>(key: string): Promise<Value | undefined> {
  const stored = await (await workspaceDatabase()).get('contents', key);
  return stored && JSON.parse(await stored.text());
}

/** Undefined deletes it. */
async function save(origin: string, key: string, value: object | undefined): Promise<void> {
  const database = await workspaceDatabase();
  await (value ? database.put('contents', new Blob([JSON.stringify(value)]), key) : database.delete('contents', key));
  announce({ topic: 'site', key: origin });
}

export const readListDigest = (origin: string): Promise<ListDigest | undefined> => read(digestKey(origin));

export async function saveListDigest(origin: string, digest: ListDigest | undefined): Promise<void> {
  await save(origin, digestKey(origin), digest);
  await changeChecks([origin], { isJudged: false });
}

/** By site. They are apart from the digests, which are too large to read for every row of the board. */
export async function listLogRefusals(): Promise<Map<string, LogRefusals | undefined>> {
  const prefix = refusalsKey('');
  const keys = await (await workspaceDatabase()).getAllKeys('contents', IDBKeyRange.bound(prefix, `${prefix}~`));
  const refusals = await Promise.all(keys.map(read<LogRefusals>));
  return new Map(keys.map((key, at) => [key.slice(prefix.length), refusals[at]]));
}

export const saveLogRefusals = (origin: string, refusals: LogRefusals | undefined): Promise<void> =>
  save(origin, refusalsKey(origin), refusals);
