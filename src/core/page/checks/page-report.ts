import type { Bot } from '../../bots/bot';
import { type PageRules, pageRulesOf } from '../../bots/page-rules';
import { type Crawl, fileOf, judgeByFetch } from '../../crawl/judge';
import type { Snapshot } from '../../crawl/snapshot';
import { type SiteBlock, siteBlockFor } from '../../explain/site-block';
import type { RobotsFile } from '../../robots/file';
import { type Selection, selectGroups } from '../../robots/select-groups';
import { assessIndexing, type Indexing } from '../indexing/assess';
import type { Observed, ServedPage } from '../indexing/facts';

/** The facts about one URL, for one bot. `checkPage` judges them. */
export interface PageReport {
  url: string;
  bot: Bot;
  rules: PageRules;
  snapshot: Snapshot;
  crawl: Crawl;
  file?: RobotsFile;
  selection?: Selection;
  /** Both are undefined for a URL that was typed rather than visited. */
  observed?: Observed;
  indexing?: Indexing;
}

export function pageReport(
  url: string,
  snapshot: Snapshot,
  bot: Bot,
  observed: Observed | undefined,
  now: number,
): PageReport {
  const file = fileOf(snapshot.outcome);
  const selection = file && selectGroups(file, bot);
  const crawl = judgeByFetch(snapshot, bot)(url);
  const indexing = observed && assessIndexing(url, observed, snapshot, bot, now);
  return { url, bot, rules: pageRulesOf(bot), snapshot, crawl, file, selection, observed, indexing };
}

/** What the page at the end of a request's redirects says. Its `crawl` is still that of `start`. */
export function endOf(served: ServedPage, start: PageReport): PageReport {
  const { url, at } = served;
  const observed = { served: { ...served, requested: url, hops: [] } };
  return { ...start, url, observed, indexing: assessIndexing(url, observed, start.snapshot, start.bot, at) };
}

/** Set when the page is blocked and the whole site with it. It takes a pass over the rules, which the badge does without. */
export function siteBlockOf({ file, crawl, bot }: PageReport): SiteBlock | undefined {
  return file && crawl.state === 'blocked' ? siteBlockFor(file, bot) : undefined;
}
