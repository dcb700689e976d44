import type { Bot } from '../bots/bot';
import { type FileStatus, fileStatus } from '../crawl/file-status';
import { judgeByFetch } from '../crawl/judge';
import type { Snapshots } from '../crawl/judge-url';
import type { Snapshot } from '../crawl/snapshot';
import { reasonFor } from '../crawl/verdict-wording';
import { count } from '../text/format';
import { bareHost } from '../urls/host-variants';

/** What the user must know of a host before trusting its URLs' verdicts. */
export type HostNote = { origin: string; urls: number } & (
  | { kind: Exclude<FileStatus, 'file' | 'none'> | 'own-copy'; snapshot: Snapshot }
  | { kind: 'twin'; site: string }
);

/** `hosts` gives the number of URLs on each origin. */
export function hostNotes(
  hosts: ReadonlyMap<string, number>,
  snapshots: Snapshots,
  site: string | undefined,
): HostNote[] {
  const notes: HostNote[] = [];
  for (const [origin, urls] of hosts) {
    const snapshot = snapshots.get(origin);
    if (site && origin !== site && bareHost(origin) === bareHost(site))
      notes.push({ kind: 'twin', origin, urls, site });
    const kind = snapshot?.suppliedBy ? 'own-copy' : snapshot && fileStatus(snapshot);
    if (kind && kind !== 'file' && kind !== 'none') notes.push({ kind, origin, urls, snapshot: snapshot! });
  }
  return notes.sort((a, b) => b.urls - a.urls);
}

export function describeHostNote(note: HostNote, bot: Bot): string {
  const host = `${note.origin} (${count(note.urls, 'URL')})`;
  if (note.kind === 'twin')
    return `${host} is not ${note.site}, the open site. These URLs are tested against the robots.txt that it gives. Draft and Changes leave them out.`;
  const { outcome } = note.snapshot;
  if (note.kind === 'own-copy')
    return `${host} is tested against your copy of its robots.txt, which crawlers may not get.`;
  return `${host}: ${reasonFor(judgeByFetch(note.snapshot, bot)('/'), outcome, bot)}`;
}
