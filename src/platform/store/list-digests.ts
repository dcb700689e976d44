// Each is kept among the contents of its site's workspace, and is deleted with it.
import type { ListDigest } from '../../core/watch/listed-impact';
import { announce } from '../changes';
import { digestKey, workspaceDatabase } from './workspaces';

export async function readListDigest(origin: string): Promise<ListDigest | undefined> {
  const stored = await (await workspaceDatabase()).get('contents', digestKey(origin));
  return stored && JSON.parse(await stored.text());
}

/** Undefined deletes it. */
export async function saveListDigest(origin: string, digest: ListDigest | undefined): Promise<void> {
  const [database, key] = [await workspaceDatabase(), digestKey(origin)];
  await (digest ? database.put('contents', new Blob([JSON.stringify(digest)]), key) : database.delete('contents', key));
  announce({ topic: 'site', key: origin });
}
