// Checks a watched site's home page, its key URLs and the start of its first sitemap, one request at a time.

import { DAY } from '../../core/durations';
import { namedSitemaps } from '../../core/import/sitemaps/named-sitemaps';
import type { SitemapSource } from '../../core/import/sitemaps/read-sitemaps';
import type { SitemapProblem } from '../../core/import/sitemaps/sitemap-issues';
import { lapseOn, type Markable } from '../../core/issues/intended';
import { SECOND_TRY_AFTER_MS } from '../../core/page/requests/back-off';
import { mayRequest } from '../../core/urls/may-act';
import { isConfirmed, knownOutcome, snapshotOf, type Version } from '../../core/watch/history';
import { isTargetDue, pagesToWatch } from '../../core/watch/pages';
import type { SiteIssues } from '../../core/watch/records';
import type { CheckState } from '../../core/watch/schedule';
import { counts, HOME, hasSuspect, isOpen, ROBOTS, SITEMAP, stateOfTarget } from '../../core/watch/site-issues';
import type { SitemapStart } from '../../core/watch/sitemap-start';
import { type TargetCheck, track } from '../../core/watch/track';
import { openSitemap } from '../../platform/net/open-sitemap';
import { waitLeftFor } from '../../platform/net/pacer';
import { readUpTo } from '../../platform/net/read-answer';
import { offscreen } from '../../platform/offscreen';
import { changeMarks } from '../../platform/store/marks';
import { readSite, updateSite } from '../../platform/store/watches';
import { pause } from '../../platform/timing';
import { createVisit, isOtherPausedSite } from './page-visit';
import { beforeRequest, changeSite } from './steps';

const START_BYTES = 256 * 1024;

/** A quick site is stored once. A slow one is stored as it goes, so that a round that is stopped loses little. */
const SAVE_EVERY_MS = 1000;

/** One with an issue is followed for as long as it is named. While robots.txt cannot be read, it is the last one. */
function sitemapToWatch(file: Version, site: SiteIssues): SitemapSource | undefined {
  const last = stateOfTarget(site, SITEMAP)?.about;
  if (!knownOutcome(file) || !isConfirmed(file))
    return typeof last === 'string' ? { url: last, initiator: file.origin } : undefined;
  const named = namedSitemaps(snapshotOf(file));
  const hasIssue = site.issues.some((issue) => issue.target === SITEMAP && counts(issue));
  return named.find(({ url }) => hasIssue && url === last) ?? named[0];
}

async function startOf(source: SitemapSource): Promise<SitemapStart> {
  const { sitemap } = await openSitemap(source, new AbortController().signal);
  if ('problem' in sitemap) return sitemap;
  return readUpTo(START_BYTES, sitemap.body).then(
    (bytes) => ({ status: sitemap.status, bytes, isWhole: bytes.length <= START_BYTES }),
    ({ problem }: { problem: SitemapProblem }) => ({ problem }),
  );
}

/** Undefined while its host is to be left alone. */
async function checkSitemap(origin: string, source: SitemapSource | undefined): Promise<TargetCheck | undefined> {
  const check = { target: SITEMAP, about: source?.url };
  if (!source || !mayRequest(source.url, 'crawled') || (await isOtherPausedSite(origin, source.url)))
    return { ...check, issues: [], isSkipped: true, provesNoFix: true, covers: () => true };
  await beforeRequest();
  if ((await waitLeftFor(source.url)) > 0) return undefined;
  const start = await startOf(source);
  const result = await offscreen((calls) => calls.judgeSitemapStart(origin, source.url, start));
  return { ...check, ...result, covers: () => !result.unknown };
}

const openOn = ({ issues }: SiteIssues, wanted: string): string =>
  issues.flatMap((issue) => (issue.target === wanted && counts(issue) ? issue.key : [])).join();

function intendedAndGone(before: SiteIssues, after: SiteIssues): Markable[] {
  const open = new Set(after.issues.filter(isOpen).map(({ key }) => key));
  return before.issues.flatMap(({ key, isIntended, markable }) => (isIntended && !open.has(key) && markable) || []);
}

export async function checkSitePages({ origin }: CheckState): Promise<void> {
  const site = await readSite(origin, 'newest');
  const file = site?.versions[0];
  const wait = (site?.check.notBefore ?? 0) - Date.now();
  if (!site || !file || site.watch.skipsPages || (wait > 0 && wait <= DAY))
    return updateSite(origin, { check: { pagesDue: undefined } });

  const { marks, issues: atStart } = site;
  const { pagesDue } = site.check;
  const pages = pagesToWatch(origin, site.keyUrls ?? []);
  const visit = createVisit(file, pages, marks);
  const sitemap = sitemapToWatch(file, atStart);
  let issues = atStart;
  const unsaved: { check: TargetCheck; at: number }[] = [];
  let savedAt = Date.now();

  /** The results are applied to the site as it is by now, since a tab's fetch or the user may have changed it. */
  async function save(checkState?: Partial<CheckState>): Promise<void> {
    const gone: Markable[] = [];
    savedAt = Date.now();
    await changeSite(origin, (current) => {
      issues = current.issues;
      for (const { check, at } of unsaved.splice(0)) {
        const before = issues;
        issues = track(before, check, { at, marks });
        if (!check.provesNoFix) gone.push(...intendedAndGone(before, issues));
      }
      return { issues, check: checkState };
    });
    for (const markable of gone) await changeMarks(origin, (all) => lapseOn(all, markable, Date.now()));
  }

  async function checkOne(target: string, isSecondTry: boolean): Promise<TargetCheck | undefined> {
    if (visit.isLeftAlone()) return undefined;
    const page = pages.find(({ path }) => path === target);
    if (!page) return checkSitemap(origin, sitemap);
    return visit.check(page, { last: stateOfTarget(issues, target), isSecondTry, isWanted: pagesDue === 'wanted' });
  }

  async function checkEach(targets: readonly string[], isSecondTry: boolean): Promise<void> {
    for (const target of targets) {
      const check = await checkOne(target, isSecondTry);
      if (!check) continue;
      const at = Date.now();
      issues = track(issues, check, { at, marks });
      unsaved.push({ check, at });
      if (at - savedAt >= SAVE_EVERY_MS) await save();
    }
  }

  /** A page that newly gives no clear result gets a second try too, so that one slow response leaves no mark. */
  async function checkTwice(targets: readonly string[]): Promise<void> {
    const startedAt = Date.now();
    await checkEach(targets, false);
    const inDoubt = targets.filter((target) => {
      const state = stateOfTarget(issues, target);
      return hasSuspect(state) || (state?.unknownSince ?? 0) >= startedAt;
    });
    if (inDoubt.length === 0 || visit.isLeftAlone()) return;
    await pause(SECOND_TRY_AFTER_MS);
    await checkEach(inDoubt, true);
  }

  function isDue(target: string): boolean {
    const state = stateOfTarget(issues, target);
    if (!state || (target === SITEMAP && state.about !== sitemap?.url)) return true;
    if (pagesDue === 'new') return false;
    if (pagesDue === 'wanted' || (pagesDue === 'all' && target !== SITEMAP)) return true;
    // What breaks or fixes the home page often does so for the whole site.
    return (
      isTargetDue(issues, target, Date.now()) || (target !== HOME && openOn(issues, HOME) !== openOn(atStart, HOME))
    );
  }
  // The longest unchecked go first, so that one which makes us leave the host alone does not keep out the rest for good.
  const checkedAt = (target: string): number => stateOfTarget(issues, target)?.checkedAt ?? 0;
  try {
    await checkTwice(site.targets.filter((target) => target === HOME && isDue(target)));
    const others = site.targets.filter((target) => target !== ROBOTS && target !== HOME && isDue(target));
    await checkTwice(others.sort((a, b) => checkedAt(a) - checkedAt(b)));
  } finally {
    await save({ pagesDue: undefined, notBefore: visit.notBefore() });
  }
}
