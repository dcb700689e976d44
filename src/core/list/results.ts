import type { Bot } from '../bots/bot';
import { type JudgedUrl, judgeUrl, type Snapshots } from '../crawl/judge-url';
import { type Intent, NO_INTENT } from '../issues/intended';
import type { ReadHistory } from '../logs/files-by-day';
import { rulersFor } from '../logs/hit-rulings';
import { type LogTotals, logTotals } from '../logs/log-totals';
import { type Control, partOf } from '../task';
import { judgeList, type Verdicts, withIntent } from './judge-list';
import { type Listing, logsIn } from './listing';
import type { LoggedListing } from './logged-hits';
import { type Summary, summarise } from './summary';
import type { Weight } from './weights';

export interface Results extends LoggedListing {
  weight?: Weight;
  /** One for each bot. */
  verdicts: Verdicts[];
}

/** All that is said about a list, short of its rows. */
export interface ListTotals {
  /** One for each bot. */
  summaries: Summary[];
  /** For each bot, the sitemap files that it may not fetch, so that it sees nothing of what they list. */
  blockedSitemaps: JudgedUrl[][];
  logs?: LogTotals;
}

export async function judgeListing(
  {
    intent = NO_INTENT,
    readHistory,
    ...listing
  }: Listing & { weight?: Weight; intent?: Intent; readHistory?: ReadHistory },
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
  return { ...listing, verdicts, rulerFor: await rulersFor(logsIn(listing.parts), snapshots, readHistory) };
}

export async function totalsOf(
  { parts, weight, verdicts }: Results,
  snapshots: Snapshots,
  control: Control,
  readHistory?: ReadHistory,
): Promise<ListTotals> {
  const logs = logsIn(parts);
  const sitemaps = parts.flatMap(({ content }) => (content.kind === 'sitemaps' ? content.sitemaps.files : []));
  const sitemapUrls = [...new Set(sitemaps.map(({ url }) => url))];
  return {
    summaries: verdicts.map((own) => summarise(own, weight?.valuesFor(own.bot.name))),
    blockedSitemaps: verdicts.map(({ bot }) =>
      sitemapUrls.map((url) => judgeUrl(url, snapshots, bot)).filter(({ state }) => state === 'blocked'),
    ),
    logs: logs.length > 0 ? await logTotals(logs, snapshots, control, readHistory) : undefined,
  };
}
