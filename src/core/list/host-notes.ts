import type { Bot } from '../bots/bot';
import { fileStatus } from '../crawl/file-status';
import { judgeByFetch } from '../crawl/judge';
import type { Snapshots } from '../crawl/judge-url';
import { reasonFor } from '../crawl/verdict-wording';
import { count } from '../text/format';
import { bareHost } from '../urls/host-variants';

/** What the user must know of each host before trusting its URLs' verdicts. `hosts` has the number of URLs on each. */
export function hostNotes(
  hosts: ReadonlyMap<string, number>,
  snapshots: Snapshots,
  site: string | undefined,
  bot: Bot,
): string[] {
  const notes: string[] = [];
  for (const [origin, urls] of [...hosts].sort((a, b) => b[1] - a[1])) {
    const host = `${origin} (${count(urls, 'URL')})`;
    const snapshot = snapshots.get(origin);
    if (site && origin !== site && bareHost(origin) === bareHost(site))
      notes.push(
        `${host} is not ${site}, the open site. These URLs are tested against the robots.txt that it gives. Draft and Changes leave them out.`,
      );
    if (snapshot?.suppliedBy)
      notes.push(`${host} is tested against your copy of its robots.txt, which crawlers may not get.`);
    else if (snapshot && !['file', 'none'].includes(fileStatus(snapshot)))
      notes.push(`${host}: ${reasonFor(judgeByFetch(snapshot, bot)('/'), snapshot.outcome, bot)}`);
  }
  return notes;
}
