import type { Bot } from '../bots/bot';
import { botLabel } from '../bots/lookup';
import { assessIndexing, type Indexing, type Observed } from '../indexing/assess';
import { type Closure, siteClosure } from '../robots/closure';
import { firstUnreadLine, formatProblem } from '../robots/format';
import { type Selection, selectGroups } from '../robots/groups';
import type { Finding } from '../robots/lint';
import type { RobotsFile } from '../robots/parse';
import type { Snapshot } from '../snapshot';
import { count, formatNumber, shorten } from '../text';
import { originOf } from '../urls/web-url';
import { type Crawl, fileOf, judgeFor } from './crawl';
import { type JudgedUrl, judgeUrl, type Snapshots } from './dependencies';

/** Everything the popup says about one URL. */
export interface PageReport {
  url: string;
  bot: Bot;
  snapshot: Snapshot;
  crawl: Crawl;
  file?: RobotsFile;
  selection?: Selection;
  /** Set when the page is blocked and the whole site with it. */
  closure?: Closure;
  /** Undefined for a URL that was typed rather than visited. */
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
  const crawl = judgeFor(snapshot.outcome, bot)(url);
  const closure = selection && crawl.state === 'blocked' ? siteClosure(selection.groups) : undefined;
  return {
    url,
    bot,
    snapshot,
    crawl,
    file,
    selection,
    closure,
    indexing: observed && assessIndexing(url, observed, bot, now),
  };
}

export function describeClosure({ exceptions }: Closure, bot: Bot): string {
  return `The whole site is blocked for ${botLabel(bot)}${exceptions > 0 ? `, apart from ${count(exceptions, 'Allow rule')}` : ''}.`;
}

/** A blocked bot never reads the page, so what the page says about indexing has no effect. */
export function describeIndexing({
  crawl,
  indexing,
  bot,
}: PageReport): { headline: string; reason: string; isTrap: boolean } | undefined {
  if (indexing?.state === 'indexable' && crawl.state !== 'allowed' && crawl.state !== 'blocked') {
    return { headline: 'The page allows indexing', reason: 'provided that it is crawled', isTrap: false };
  }
  if (!indexing || crawl.state !== 'blocked') return indexing && { ...indexing, isTrap: false };
  const noindex = indexing.directives.find(({ forbidsIndexing, applies }) => forbidsIndexing && applies === 'yes');
  if (!noindex)
    return {
      headline: 'Can still be listed',
      reason: 'a block stops crawling, but links can put the bare URL in results',
      isTrap: false,
    };
  const reason = `${botLabel(bot)} is blocked, so it never sees the ${noindex.text}. Unblock it first`;
  return { headline: 'Can stay in the index', reason, isTrap: true };
}

/** The URLs around this page that their own hosts' files decide. */
export interface Surroundings {
  hops: (JudgedUrl & { status: number })[];
  canonical?: JudgedUrl;
}

/** Each origin to fetch, with the origin that named it. */
export function surroundingOrigins(url: string, { navigation }: Observed, indexing: Indexing): Map<string, string> {
  const hops = (navigation?.hops ?? []).map((hop) => originOf(hop.url));
  const origins = new Map(hops.map((origin, at) => [origin, hops[at - 1] ?? origin] as const).reverse());
  if (indexing.canonical.elsewhere) origins.set(originOf(indexing.canonical.elsewhere), originOf(url));
  origins.delete(originOf(url));
  return origins;
}

export function judgeSurroundings(
  { indexing, bot }: PageReport,
  { navigation }: Observed,
  snapshots: Snapshots,
): Surroundings {
  const target = indexing?.canonical.elsewhere;
  return {
    hops: (navigation?.hops ?? []).map(({ url, status }) => ({ ...judgeUrl(url, snapshots, bot), status })),
    canonical: target ? judgeUrl(target, snapshots, bot) : undefined,
  };
}

export interface Alert {
  text: string;
  /** Where the detail is. */
  topic: 'page' | 'faults';
}

function fileAlert(file: RobotsFile, report: PageReport, findings: readonly Finding[]): string | undefined {
  const cut = file.truncated
    ? `The file is over 500 KiB. Google stops reading it at line ${formatNumber(firstUnreadLine(file))}.`
    : undefined;
  // The verdict has already called out a closed site.
  const error = findings.find(
    ({ severity, id }) => severity === 'error' && !(report.closure && id.startsWith('site-closed')),
  );
  return formatProblem(file) ?? cut ?? error?.message;
}

/** What needs attention besides the verdict, a line each. */
export function alertsFor(
  report: PageReport,
  surroundings: Surroundings | undefined,
  findings: readonly Finding[],
): Alert[] {
  const hop = surroundings?.hops.find(({ state }) => state === 'blocked');
  const canonical = surroundings?.canonical;
  const aboutPage = [
    hop && `A redirect on the way here is blocked: ${shorten(hop.url, 100)}`,
    canonical?.state === 'blocked' && `The canonical target is blocked: ${shorten(canonical.url, 100)}`,
    report.indexing?.canonical.conflict &&
      'The page names conflicting canonicals, so Google probably ignores them all.',
  ];
  const aboutFile = report.file && fileAlert(report.file, report, findings);
  return [
    ...aboutPage.flatMap((text): Alert[] => (text ? [{ text, topic: 'page' }] : [])),
    ...(aboutFile ? [{ text: aboutFile, topic: 'faults' } as const] : []),
  ];
}
