import type { Bot } from '../bots/bot';
import { type Author, authorshipOf } from '../builders/authorship';
import { authorLabel } from '../builders/wording';
import { originOf } from '../urls/web-url';
import { type CrawlState, fileOf, judgeByFetch } from './judge';
import type { Snapshot } from './snapshot';
import { BY_OWN_COPY, decidedBy } from './verdict-wording';

/** Snapshots by origin. An origin that is absent was not fetched. */
export type Snapshots = ReadonlyMap<string, Snapshot>;

export interface JudgedUrl {
  url: string;
  state: CrawlState;
  decidedBy: string;
  /** Who wrote the rule that blocks it, where that is known. */
  author?: Author;
}

/** Judges a URL by its own host's file. */
export function judgeUrl(url: string, snapshots: Snapshots, bot: Bot): JudgedUrl {
  const snapshot = snapshots.get(originOf(url));
  if (!snapshot) return { url, state: 'unknown', decidedBy: 'This host’s robots.txt was not fetched.' };
  const crawl = judgeByFetch(snapshot, bot)(url);
  const rule = crawl.state === 'blocked' ? crawl.verdict?.rule : undefined;
  const author = rule && authorshipOf(fileOf(snapshot.outcome)!).authorOf(rule.line);
  const byCopy = snapshot.suppliedBy ? `${BY_OWN_COPY} ` : '';
  const byAuthor = author && author.kind !== 'added' ? `. ${authorLabel(author)}` : '';
  return { url, state: crawl.state, author, decidedBy: byCopy + decidedBy(crawl, snapshot.outcome, bot) + byAuthor };
}

/** Whether we cannot tell the URL's verdict. */
export function isUnknown({ state }: JudgedUrl): boolean {
  return state === 'unknown' || state === 'server-error';
}
