// Judges a page that is in no tab, by what is stored of its site.
import type { Bot } from '../bots/bot';
import type { Snapshots } from '../crawl/judge-url';
import type { Snapshot } from '../crawl/snapshot';
import { say, verbatim } from '../text/sentence';
import { hostOf, originOf } from '../urls/web-url';
import { type Standing, type Surroundings, unknown } from './checks/check';
import { type JudgedAlternate, judgeAlternates } from './checks/hreflang';
import { pageReport } from './checks/page-report';
import type { ServedPage } from './indexing/facts';
import { type PageCheck, subjectOf } from './page-check';
import type { StoredPages } from './stored-page';
import { checkWholePage } from './whole-check';

export interface StoredEvidence {
  bot: Bot;
  files: Snapshots;
  pages: StoredPages;
  sitemapLinks?: Surroundings['sitemapLinks'];
}

export interface StoredCheck extends PageCheck {
  served: ServedPage;
  /** The files that it looked for, each with the origin that named that host. */
  filesUsed: { origin: string; initiator: string; snapshot?: Snapshot }[];
  /** The other pages that it looked for. */
  pagesUsed: { url: string; served?: ServedPage }[];
  /** All else that it rests on. */
  basis: unknown[];
  /** Set where the log shows that the bot does not get what we got. */
  isRefusedInLog?: true;
}

function withoutFile(origin: string): PageCheck {
  const reason = say`the robots.txt of ${verbatim(hostOf(origin))} has not been fetched`;
  return { indexability: 'unknown', reason, issues: [], passes: [], unknowns: [unknown('robots', reason)] };
}

function basisOf({ bot, sitemapLinks }: StoredEvidence, standing: Standing): unknown[] {
  const { isKeyUrl, mapTarget, isEndChecked, expectsTargets, sharesCanonical, sharesEnd, isSiteNoindex } = standing;
  const ofList = [sitemapLinks, isKeyUrl, mapTarget, isEndChecked, expectsTargets];
  return [bot.name, ...ofList, sharesCanonical, sharesEnd, isSiteNoindex];
}

function checkAnew(served: ServedPage, evidence: StoredEvidence, standing: Standing): StoredCheck {
  const { bot, files, pages, sitemapLinks } = evidence;
  const filesUsed: StoredCheck['filesUsed'] = [];
  const pagesUsed: StoredCheck['pagesUsed'] = [];
  function fileAt(origin: string, initiator: string): Snapshot | undefined {
    const snapshot = files.get(origin);
    if (!filesUsed.some((used) => used.origin === origin)) filesUsed.push({ origin, initiator, snapshot });
    return snapshot;
  }
  function pageAt(url: string): ServedPage | undefined {
    const page = pages.get(url);
    pagesUsed.push({ url, served: page });
    return page;
  }
  const origin = originOf(served.requested);
  const file = fileAt(origin, origin);
  const report = file && pageReport(served.requested, file, bot, { served }, served.at);
  const check = report ? checkWholePage(report, { fileAt, pageAt, sitemapLinks, ...standing }) : withoutFile(origin);
  return { served, filesUsed, pagesUsed, basis: basisOf(evidence, standing), ...check };
}

const lastChecks = new WeakMap<ServedPage, StoredCheck>();

/** A run judges its pages again every second, so a result is kept for as long as all that it rests on is the same. */
export function checkStoredPage(served: ServedPage, evidence: StoredEvidence, standing: Standing = {}): StoredCheck {
  const last = lastChecks.get(served);
  const stillHolds =
    last &&
    basisOf(evidence, standing).every((each, at) => each === last.basis[at]) &&
    last.filesUsed.every(({ origin, snapshot }) => evidence.files.get(origin) === snapshot) &&
    last.pagesUsed.every((used) => evidence.pages.get(used.url) === used.served);
  if (stillHolds) return last;
  const check = checkAnew(served, evidence, standing);
  lastChecks.set(served, check);
  return check;
}

/** The other hosts whose robots.txt the check needs, each with the origin that named it. */
export const otherOriginsOf = ({ filesUsed }: StoredCheck): [origin: string, initiator: string][] =>
  filesUsed.slice(1).map(({ origin, initiator }) => [origin, initiator]);

/** The hreflang targets of a page that was read, each with its own result. */
export function storedAlternates(
  served: ServedPage,
  { bot, files, pages, sitemapLinks }: StoredEvidence,
): JudgedAlternate[] {
  const report = pageReport(served.requested, files.get(originOf(served.requested))!, bot, { served }, served.at);
  return judgeAlternates(
    subjectOf(report, { fileAt: (origin) => files.get(origin), pageAt: (url) => pages.get(url), sitemapLinks }),
  );
}
