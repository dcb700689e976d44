// What the logs say of each URL of the list. Logs' counts, the table, the CSV and the drawer all go by this.

import { getOrInsertComputed } from '../get-or-insert';
import { type DayRange, formatDay, isWithin, NO_DAY } from '../import/logs/days';
import { eachKindOn, type HitKind, isRobotsUrl } from '../import/logs/log';
import { answerClass } from '../logs/error-runs';
import type { Ruler, RulerFor } from '../logs/hit-rulings';
import type { LogCase } from '../logs/log-issues';
import { isResourceUrl } from '../page/resources';
import { formatNumber } from '../text/format';
import { parametersOf } from '../text/url-parts';
import { type Listing, logsIn } from './listing';
import type { Coverage, Got, Query } from './query';
import { stakesOf } from './stakes';

export interface LoggedListing extends Listing {
  rulerFor: RulerFor;
}

export type HitFilter = Pick<Query, 'got' | 'days' | 'coverage'> & { crawledBy: string };

function eachHitOn({ parts }: Listing, index: number, bot: string, take: (kind: HitKind, hits: number) => void): void {
  const name = bot.toLowerCase();
  for (const { content, firstRow } of parts)
    if (content.kind === 'log' && firstRow[index] !== -1)
      eachKindOn(content.log, firstRow[index]!, (kind, hits) => {
        if (kind.bot === bot || kind.bot.toLowerCase() === name) take(kind, hits);
      });
}

const isOn = ({ day }: HitKind, days: DayRange | undefined): boolean => !days || isWithin(day, days);

type HitTest = (kind: HitKind, index: number) => boolean;

function gotTest({ list, rulerFor }: LoggedListing, got: Got | undefined): HitTest {
  const rulers = new Map<string, Ruler>();
  function rulingOn(kind: HitKind, index: number) {
    const { origin } = list.hosts[list.hostOf[index]!]!;
    return getOrInsertComputed(rulers, `${kind.day} ${origin}`, () => rulerFor(origin, kind)).rulingOn(
      list.urls[index]!,
    );
  }
  const isPage = (index: number): boolean => !isRobotsUrl(list.urls[index]!);
  if (got === undefined) return () => true;
  if (typeof got === 'number') return ({ status }) => status === got;
  switch (got) {
    case 'blocked':
      return (kind, index) => rulingOn(kind, index) === 'blocked';
    case 'refused':
      return (kind, index) =>
        answerClass(kind.status) === 'refused' && isPage(index) && rulingOn(kind, index) === 'allowed';
    case 'failed-pages':
      return ({ status }, index) => answerClass(status) === 'failed' && isPage(index);
    case 'missing':
      return ({ status }) => status >= 400 && status < 500;
    case 'ok':
    case 'moved':
    case 'failed':
    case 'unknown':
      return ({ status }) => answerClass(status) === got;
  }
}

/** For a URL, the hits that the filter counts. */
export function hitCounter(listing: LoggedListing, { crawledBy, got, days }: HitFilter): (index: number) => number {
  const fits = gotTest(listing, got);
  return (index) => {
    let sum = 0;
    eachHitOn(listing, index, crawledBy, (kind, hits) => {
      if (isOn(kind, days) && fits(kind, index)) sum += hits;
    });
    return sum;
  };
}

const sitemapsIn = ({ parts }: Listing) =>
  parts.flatMap(({ content }) => (content.kind === 'sitemaps' ? content.sitemaps : []));

const originsOf = (lists: readonly Pick<Listing, 'list'>[]): Set<string> =>
  new Set(lists.flatMap(({ list }) => list.hosts.map(({ origin }) => origin)));

/** The hosts that both a log and a sitemap have URLs of. Of any other, one of the two says nothing. */
function sharedOrigins(listing: Listing): Set<string> {
  const logged = originsOf(logsIn(listing.parts));
  return new Set([...originsOf(sitemapsIn(listing))].filter((origin) => logged.has(origin)));
}

/** A redirect, an error or a stylesheet belongs in no sitemap. */
function unlistedPageTest(listing: Listing, { crawledBy, days }: HitFilter): (index: number) => boolean {
  const sitemapFiles = new Set(sitemapsIn(listing).flatMap(({ files }) => files.map(({ url }) => url)));
  const { inSitemap } = stakesOf(listing);
  return (index) => {
    const url = listing.list.urls[index]!;
    if (inSitemap[index] || sitemapFiles.has(url) || isResourceUrl(url) || /\.(txt|xml|json|gz)$/.test(url))
      return false;
    let wasServed = false;
    eachHitOn(listing, index, crawledBy, (kind) => {
      wasServed ||= isOn(kind, days) && (kind.status < 300 || kind.status === 304);
    });
    return wasServed;
  };
}

/** Whether a URL passes the filter. */
export function loggedTest(listing: LoggedListing, filter: HitFilter): (index: number) => boolean {
  const { urls, hosts, hostOf } = listing.list;
  const hitsOn = hitCounter(listing, filter);
  const shared = sharedOrigins(listing);
  const isComparable = (index: number): boolean => shared.has(hosts[hostOf[index]!]!.origin);
  switch (filter.coverage) {
    case undefined:
      return (index) => hitsOn(index) > 0;
    case 'parameters':
      return (index) => parametersOf(urls[index]!).length > 0 && hitsOn(index) > 0;
    case 'not-crawled': {
      const { inSitemap } = stakesOf(listing);
      return (index) => inSitemap[index] === 1 && isComparable(index) && hitsOn(index) === 0;
    }
    case 'no-sitemap': {
      const isUnlistedPage = unlistedPageTest(listing, filter);
      return (index) => isComparable(index) && isUnlistedPage(index);
    }
  }
}

function whyUnknown(listing: Listing, coverage: Coverage): string | undefined {
  if (coverage === 'parameters') return undefined;
  const sitemaps = sitemapsIn(listing);
  if (sitemaps.length === 0) return 'Add the site’s sitemaps to compare them with the log.';
  if (sharedOrigins(listing).size === 0) return 'The sitemaps have no URL on the log’s hosts.';
  if (coverage === 'not-crawled')
    return logsIn(listing.parts).some(({ stopped }) => stopped) ? 'A log was not read to its end.' : undefined;
  const isPartial = sitemaps.some(({ stopped, files }) => stopped || files.some(({ problem }) => problem));
  return isPartial ? 'Some sitemaps were not read whole.' : undefined;
}

export type CoverageCount = { urls: number; hits: number } | { whyUnknown: string };

export function countCoverage(listing: LoggedListing, filter: HitFilter & { coverage: Coverage }): CoverageCount {
  const why = whyUnknown(listing, filter.coverage);
  if (why) return { whyUnknown: why };
  const passing = [...listing.list.urls.keys()].filter(loggedTest(listing, filter));
  const hitsOn = hitCounter(listing, filter);
  return { urls: passing.length, hits: passing.reduce((sum, index) => sum + hitsOn(index), 0) };
}

/** The bot's last day on a URL, whatever days are chosen, with the statuses of that day. */
export interface LastCrawl {
  day: number;
  statuses: number[];
}

export function lastCrawlOn(listing: Listing, index: number, bot: string): LastCrawl | undefined {
  const kinds: HitKind[] = [];
  eachHitOn(listing, index, bot, (kind) => kinds.push(kind));
  if (kinds.length === 0) return undefined;
  const day = kinds.reduce((latest, kind) => Math.max(latest, kind.day), NO_DAY);
  const statuses = new Set(kinds.filter((kind) => kind.day === day && kind.status !== 0).map(({ status }) => status));
  return { day, statuses: [...statuses].sort() };
}

export const describeLastCrawl = ({ day, statuses }: LastCrawl): string =>
  [day === NO_DAY ? 'On an unknown day' : formatDay(day), ...statuses].join(', ');

export interface LoggedRow {
  /** Those that the filter counts. */
  hits: number;
  /** Of all the bot's hits on the filter's days, those that it counts first, and then the commonest: "200 × 12, 404 × 1". */
  statuses: string;
  last?: LastCrawl;
}

export function loggedRows(listing: LoggedListing, filter: HitFilter): (index: number) => LoggedRow {
  const fits = gotTest(listing, filter.got);
  return (index) => {
    const byStatus = new Map<number, { status: number; hits: number; counted: number }>();
    eachHitOn(listing, index, filter.crawledBy, (kind, hits) => {
      if (!isOn(kind, filter.days)) return;
      const sums = getOrInsertComputed(byStatus, kind.status, () => ({ status: kind.status, hits: 0, counted: 0 }));
      sums.hits += hits;
      if (fits(kind, index)) sums.counted += hits;
    });
    const all = [...byStatus.values()].sort((a, b) => b.counted - a.counted || b.hits - a.hits);
    const statuses = all.filter(({ status }) => status !== 0);
    return {
      hits: all.reduce((sum, { counted }) => sum + counted, 0),
      statuses: statuses.map(({ status, hits }) => `${status} × ${formatNumber(hits)}`).join(', '),
      last: lastCrawlOn(listing, index, filter.crawledBy),
    };
  };
}

/** Undefined where the query is about no bot's hits. */
export function hitFilterOf({ crawledBy, got, days, coverage }: Query): HitFilter | undefined {
  return crawledBy ? { crawledBy, got, days, coverage } : undefined;
}

/** The filter for the URLs of the hits that a case names. Undefined where it names none but robots.txt. */
export function urlsOfCase(found: LogCase): Query | undefined {
  const crawledBy = found.bot.name;
  if (found.id === 'blocked-urls-crawled') return { crawledBy, got: 'blocked' };
  if (found.id === 'robots-unreachable') return undefined;
  const run = found.id === 'crawl-rate-dropped' ? found.drop.errorRuns[0] : found.run;
  if (!run) return undefined;
  const got = ({ refused: 'refused', failed: 'failed-pages', missing: 'missing' } as const)[run.kind];
  return { crawledBy, got, days: run.days };
}
