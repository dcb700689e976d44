import type { Bot } from '../bots/bot';
import { type JudgedUrl, judgeUrl, type Snapshots } from '../crawl/judge-url';
import { addImpact, type Impact, noImpact } from '../explain/rule-impact';
import { type Intent, NO_INTENT } from '../issues/intended';
import { type ReadHistory, type RulerFor, rulersFor } from '../logs/hit-rulings';
import { type LogTotals, logTotals } from '../logs/log-totals';
import { type Control, partOf } from '../task';
import { formatNumber, formatShare, formatWeight } from '../text/format';
import {
  decisionAt,
  judgeList,
  LIST_STATE_LABELS,
  LIST_STATES,
  type ListState,
  type Verdicts,
  withIntent,
} from './judge-list';
import { type Listing, logsIn, sitemapsIn } from './listing';
import type { Weight } from './weights';

export interface Results extends Listing {
  rulerFor: RulerFor;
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
  listing: Listing & { weight?: Weight; intent?: Intent; readHistory?: ReadHistory },
  snapshots: Snapshots,
  bots: readonly Bot[],
  control: Control,
  earlier?: Results,
): Promise<Results> {
  const { intent = NO_INTENT, readHistory } = listing;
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
  const sitemapUrls = [...new Set(sitemapsIn(parts).flatMap(({ files }) => files.map(({ url }) => url)))];
  return {
    summaries: verdicts.map((own) => summarise(own, weight?.valuesFor(own.bot.name))),
    blockedSitemaps: verdicts.map(({ bot }) =>
      sitemapUrls.map((url) => judgeUrl(url, snapshots, bot)).filter(({ state }) => state === 'blocked'),
    ),
    logs: logs.length > 0 ? await logTotals(logs, snapshots, control, readHistory) : undefined,
  };
}

/** Of one bot's verdicts. In a list without a weight, each URL weighs 1. */
export interface Summary {
  bot: string;
  all: Impact;
  /** `blocked` leaves out what is intended. */
  states: Record<ListState, Impact>;
  /** The URLs that are blocked by rules which are marked as intended. */
  intended: Impact;
}

function summarise(verdicts: Verdicts, weights?: ArrayLike<number>): Summary {
  const all = noImpact();
  const intended = noImpact();
  const states = Object.fromEntries(LIST_STATES.map((state) => [state, noImpact()])) as Summary['states'];
  for (let index = 0; index < verdicts.decisionOf.length; index++) {
    const weight = weights ? weights[index]! : 1;
    const { state, isIntended } = decisionAt(verdicts, index);
    addImpact(all, 1, weight);
    addImpact(isIntended ? intended : states[state], 1, weight);
  }
  return { bot: verdicts.bot.name, all, states, intended };
}

/** "37 blocked, with 4,107 clicks (85%)". `unit` is the weight's, where there is one. */
export function describeTotals({ states, all, intended }: Summary, unit: string | undefined): string {
  const { blocked, allowed } = states;
  const undecided = (['server-error', 'unknown', 'waiting'] as const)
    .filter((state) => states[state].urls > 0)
    .map((state) => `${formatNumber(states[state].urls)} ${LIST_STATE_LABELS[state].toLowerCase()}`);
  // Where no URL is known to be allowed or blocked, "0 blocked" would read as good news.
  if (undecided.length > 0 && blocked.urls + allowed.urls + intended.urls === 0) return undecided.join(' · ');
  const share = formatShare(blocked.weight, all.weight);
  const weight = unit && blocked.urls > 0 ? `, with ${formatWeight(blocked.weight, unit)} (${share})` : '';
  const asIntended = intended.urls > 0 ? [`${formatNumber(intended.urls)} intended`] : [];
  return [`${formatNumber(blocked.urls)} blocked${weight}`, ...asIntended, ...undecided].join(' · ');
}
