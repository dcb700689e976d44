import type { Bot } from '../bots/bot';
import type { Snapshots } from '../crawl/judge-url';
import { type Intent, NO_INTENT } from '../issues/intended';
import type { ReadHistory } from '../logs/files-by-day';
import { type LogTotals, logTotals } from '../logs/log-totals';
import { type Control, partOf } from '../task';
import { decisionAt, isUnwantedBlock, judgeList, type Verdicts, withIntent } from './judge-list';
import type { Listing } from './listing';
import { type SitemapTotals, sitemapTotals } from './sitemap-totals';
import { type Summary, summarise } from './summary';
import type { Weight } from './weights';

export interface Results extends Listing {
  weight?: Weight;
  /** One for each bot. */
  verdicts: Verdicts[];
}

/** All that is said about a list, short of its rows. */
export interface ListTotals {
  /** One for each bot. */
  summaries: Summary[];
  /** One for each bot, where a source is sitemaps. */
  sitemaps?: SitemapTotals[];
  logs?: LogTotals;
}

export async function judgeListing(
  { intent = NO_INTENT, ...listing }: Listing & { weight?: Weight; intent?: Intent },
  snapshots: Snapshots,
  bots: readonly Bot[],
  control: Control,
  earlier?: Results,
): Promise<Results> {
  const verdicts: Verdicts[] = [];
  for (const [at, bot] of bots.entries()) {
    const ofBot = partOf(control, (done, total) => [at * total + done, bots.length * total]);
    verdicts.push(withIntent(await judgeList(listing.list, snapshots, bot, ofBot, earlier?.verdicts), intent));
  }
  return { ...listing, verdicts };
}

export async function totalsOf(
  { list, parts, weight, verdicts }: Results,
  snapshots: Snapshots,
  control: Control,
  readHistory?: ReadHistory,
): Promise<ListTotals> {
  const logs = parts.flatMap(({ content }) => (content.kind === 'log' ? content.log : []));
  const sitemaps = parts.flatMap(({ content }) => (content.kind === 'sitemaps' ? content.sitemaps : []));
  const inSitemaps = (own: Verdicts): SitemapTotals =>
    sitemapTotals(sitemaps, (url) => isUnwantedBlock(decisionAt(own, list.indexOfUrl(url)!)), snapshots, own.bot);
  return {
    summaries: verdicts.map((own) => summarise(own, weight?.valuesFor(own.bot.name))),
    sitemaps: sitemaps.length > 0 ? verdicts.map(inSitemaps) : undefined,
    logs: logs.length > 0 ? await logTotals(logs, snapshots, control, readHistory) : undefined,
  };
}
