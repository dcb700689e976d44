// What the logs say of each URL of the list. Logs' counts, the table, the CSV and the drawer all go by this.
import { getOrInsertComputed } from '../get-or-insert';
import { type DayRange, formatDay, isWithin, NO_DAY } from '../import/logs/days';
import { type CountedHits, type HitKind, hitsBy, hitsIn, isRobotsUrl } from '../import/logs/log';
import type { UrlList } from '../import/rows/url-list';
import { answerClass } from '../logs/error-runs';
import type { Ruler, Ruling } from '../logs/hit-rulings';
import type { LogCase } from '../logs/log-issues';
import { isResourceUrl } from '../page/resources';
import { formatNumber } from '../text/format';
import { parametersOf } from '../text/url-parts';
import { hitReader, type Listing, logsIn, sitemapsIn } from './listing';
import { COVERAGES, type Coverage, type Query } from './query';
import type { Results } from './results';
import { stakesOf } from './stakes';

export type HitFilter = Pick<Query, 'got' | 'days' | 'coverage'> & { crawledBy: string };

export const isAboutHits = (query: Query): query is Query & HitFilter => Boolean(query.crawledBy);

const isOn = ({ day }: HitKind, days: DayRange | undefined): boolean => !days || isWithin(day, days);

function gotTest({ list, rulerFor }: Results, got: Query['got']): (kind: HitKind, index: number) => boolean {
  const rulers = new Map<string, Ruler>();
  function rulingOn(kind: HitKind, index: number): Ruling {
    const { origin } = list.hostAt(index);
    const ruler = getOrInsertComputed(rulers, `${kind.day} ${origin}`, () => rulerFor(origin, kind));
    return ruler.rulingOn(list.urls[index]!);
  }
  const isPage = (index: number): boolean => !isRobotsUrl(list.urls[index]!);
  switch (got) {
    case undefined:
      return () => true;
    case 'blocked':
      return (kind, index) => rulingOn(kind, index) === 'blocked';
    case 'refused':
      return (kind, index) =>
        answerClass(kind.status) === 'refused' && isPage(index) && rulingOn(kind, index) === 'allowed';
    case 'failed-pages':
      return ({ status }, index) => answerClass(status) === 'failed' && isPage(index);
    case 'missing':
      return ({ status }) => status >= 400 && status < 500;
    default:
      return ({ status }) => status === got || answerClass(status) === got;
  }
}

/** For a URL, the hits that the filter counts. */
export function hitCounter(results: Results, { crawledBy, got, days }: HitFilter, fits = gotTest(results, got)) {
  const eachHitOn = hitReader(results, crawledBy);
  return (index: number): number => {
    let sum = 0;
    eachHitOn(index, (kind, hits) => {
      if (isOn(kind, days) && fits(kind, index)) sum += hits;
    });
    return sum;
  };
}

/** The hosts that both a log and a sitemap have URLs of. Of any other, one of the two says nothing. */
function sharedOrigins({ parts }: Listing): Set<string> {
  const originsOf = (sources: { list: UrlList }[]): string[] =>
    sources.flatMap(({ list }) => list.hosts.map(({ origin }) => origin));
  const logged = new Set(originsOf(logsIn(parts)));
  return new Set(originsOf(sitemapsIn(parts)).filter((origin) => logged.has(origin)));
}

/** Whether a URL passes the filter. */
export function loggedTest(results: Results, filter: HitFilter): (index: number) => boolean {
  const { list, parts } = results;
  const { inSitemap } = stakesOf(results);
  const hitsOn = hitCounter(results, filter);
  const shared = sharedOrigins(results);
  const isComparable = (index: number): boolean => shared.has(list.hostAt(index).origin);
  switch (filter.coverage) {
    case undefined:
      return (index) => hitsOn(index) > 0;
    case 'parameters':
      return (index) => parametersOf(list.urls[index]!).length > 0 && hitsOn(index) > 0;
    case 'not-crawled':
      return (index) => inSitemap[index] === 1 && isComparable(index) && hitsOn(index) === 0;
    case 'no-sitemap': {
      // A redirect, an error or a stylesheet belongs in no sitemap.
      const sitemapFiles = new Set(sitemapsIn(parts).flatMap(({ files }) => files.map(({ url }) => url)));
      const isPage = (url: string): boolean =>
        !sitemapFiles.has(url) && !isResourceUrl(url) && !/\.(txt|xml|json|gz)$/.test(url);
      const servedOn = hitCounter(results, filter, ({ status }) => status < 300 || status === 304);
      return (index) => !inSitemap[index] && isComparable(index) && isPage(list.urls[index]!) && servedOn(index) > 0;
    }
  }
}

function whyUnknown(listing: Listing, coverage: Coverage): string | undefined {
  if (coverage === 'parameters') return undefined;
  const sitemaps = sitemapsIn(listing.parts);
  if (sitemaps.length === 0) return 'Add the site’s sitemaps to compare them with the log.';
  if (sharedOrigins(listing).size === 0) return 'The sitemaps have no URL on the log’s hosts.';
  if (coverage === 'not-crawled')
    return logsIn(listing.parts).some(({ stopped }) => stopped) ? 'A log was not read to its end.' : undefined;
  const isPartial = sitemaps.some(({ stopped, files }) => stopped || files.some(({ problem }) => problem));
  return isPartial ? 'Some sitemaps were not read whole.' : undefined;
}

export function countCoverages(results: Results, filter: HitFilter) {
  const hitsOn = hitCounter(results, filter);
  return (Object.keys(COVERAGES) as Coverage[]).map((coverage) => {
    const why = whyUnknown(results, coverage);
    const passing = why ? [] : [...results.list.urls.keys()].filter(loggedTest(results, { ...filter, coverage }));
    const hits = passing.reduce((sum, index) => sum + hitsOn(index), 0);
    return { coverage, whyUnknown: why, urls: passing.length, hits };
  });
}

/** The bot's last day on a URL, whatever days are chosen, with the statuses of that day. */
interface LastCrawl {
  day: number;
  statuses: number[];
}

export function lastCrawls(listing: Listing, bot: string): (index: number) => LastCrawl | undefined {
  const eachHitOn = hitReader(listing, bot);
  return (index) => {
    const kinds: HitKind[] = [];
    eachHitOn(index, (kind) => kinds.push(kind));
    if (kinds.length === 0) return undefined;
    const day = kinds.reduce((latest, kind) => Math.max(latest, kind.day), NO_DAY);
    const statuses = new Set(kinds.filter((kind) => kind.day === day && kind.status !== 0).map(({ status }) => status));
    return { day, statuses: [...statuses].sort() };
  };
}

export const describeLastCrawl = ({ day, statuses }: LastCrawl): string =>
  [day === NO_DAY ? 'On an unknown day' : formatDay(day), ...statuses].join(', ');

interface LoggedRow {
  /** Those that the filter counts. */
  hits: number;
  /** Of all the bot's hits on the filter's days, those that it counts first, and then the commonest: "200 × 12, 404 × 1". */
  statuses: string;
  last?: LastCrawl;
}

/** Undefined where the query is about no bot's hits. */
export function loggedRows(results: Results, query: Query): ((index: number) => LoggedRow) | undefined {
  if (!isAboutHits(query)) return undefined;
  const fits = gotTest(results, query.got);
  const eachHitOn = hitReader(results, query.crawledBy);
  const lastCrawlOn = lastCrawls(results, query.crawledBy);
  return (index) => {
    const all: CountedHits[] = [];
    eachHitOn(index, (kind, hits) => isOn(kind, query.days) && all.push({ ...kind, hits }));
    const counted = all.filter((kind) => fits(kind, index));
    const isCounted = (status: number): number => Number(counted.some((kind) => kind.status === status));
    const statuses = hitsBy(all, ({ status }) => status)
      .filter(([status]) => status !== 0)
      .sort(([a], [b]) => isCounted(b) - isCounted(a))
      .map(([status, hits]) => `${status} × ${formatNumber(hits)}`);
    return { hits: hitsIn(counted), statuses: statuses.join(', '), last: lastCrawlOn(index) };
  };
}

/** The filter for the URLs of the hits that a case names. Undefined where it names none but robots.txt. */
export function urlsOfCase(found: LogCase): Query | undefined {
  const crawledBy = found.bot.name;
  if (found.id === 'blocked-urls-crawled') return { crawledBy, got: 'blocked' };
  if (found.id === 'robots-unreachable') return undefined;
  const run = found.id === 'crawl-rate-dropped' ? found.drop.errorRuns[0] : found.run;
  if (!run) return undefined;
  return { crawledBy, got: run.kind === 'failed' ? 'failed-pages' : run.kind, days: run.days };
}
