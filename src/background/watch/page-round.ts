// Checks a watched site's home page, its key URLs and its sitemap, one request at a time.
import { DAY } from '../../core/durations';
import { lapseOn, type Markable } from '../../core/issues/intended';
import { SECOND_TRY_AFTER_MS } from '../../core/page/requests/back-off';
import { isTargetDue, type PageToWatch, pagesToWatch, type Untimed } from '../../core/watch/pages';
import {
  counts,
  HOME,
  hasSuspect,
  isOpen,
  SITEMAP,
  type SiteIssues,
  stateOfTarget,
  withMarks,
} from '../../core/watch/site-issues';
import { track } from '../../core/watch/track';
import { changeMarks, listMarks } from '../../platform/store/marks';
import { readSite, updateSite } from '../../platform/store/watches';
import { pause } from '../../platform/timing';
import { createVisit } from './page-visit';
import { changeSite } from './site-turns';
import { checkSitemap, sitemapToWatch } from './sitemap-visit';

const openOn = ({ issues }: SiteIssues, wanted: string): string =>
  issues.flatMap((issue) => (issue.target === wanted && counts(issue) ? issue.key : [])).join();

function intendedAndGone(before: SiteIssues, after: SiteIssues): Markable[] {
  const open = new Set(after.issues.filter(isOpen).map(({ key }) => key));
  return before.issues.flatMap(({ key, isIntended, markable }) => (isIntended && !open.has(key) && markable) || []);
}

export async function checkSitePages(origin: string, beforeRequest: () => Promise<unknown>): Promise<void> {
  const [site, marks] = await Promise.all([readSite(origin, 'newest'), listMarks()]);
  const file = site?.versions[0];
  const wait = (site?.check.notBefore ?? 0) - Date.now();
  if (!site || !file || site.watch.skipsPages || (wait > 0 && wait <= DAY))
    return updateSite(origin, { check: { pagesDue: undefined } });

  const { pagesDue } = site.check;
  const pages = pagesToWatch(origin, site.keyUrls ?? []);
  const visit = createVisit(file, pages, marks, beforeRequest);
  const atStart = withMarks(site.issues, marks);
  let issues = atStart;
  const sitemap = sitemapToWatch(file, issues);
  function visitPage(page: PageToWatch, isSecondTry: boolean): Promise<Untimed | undefined> {
    return visit.check(page, { last: stateOfTarget(issues, page.path), isSecondTry, isWanted: pagesDue === 'wanted' });
  }
  const checks = new Map<string, (isSecondTry: boolean) => Promise<Untimed | undefined>>([
    ...pages.map((page) => [page.path, (isSecondTry: boolean) => visitPage(page, isSecondTry)] as const),
    [SITEMAP, () => checkSitemap(origin, sitemap, beforeRequest)],
  ]);

  async function checkEach(targets: readonly string[], isSecondTry: boolean): Promise<void> {
    for (const target of targets) {
      const check = visit.isLeftAlone() ? undefined : await checks.get(target)!(isSecondTry);
      if (!check) continue;
      let before = issues;
      await changeSite(origin, (current) => {
        before = current.issues;
        issues = track(before, { ...check, at: Date.now() }, { marks });
        return { issues };
      });
      for (const markable of check.provesNoFix ? [] : intendedAndGone(before, issues))
        await changeMarks(origin, (all) => lapseOn(all, markable, Date.now()));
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
  await checkTwice([HOME].filter((target) => checks.has(target) && isDue(target)));
  // The longest unchecked go first, so that one which makes us leave the host alone does not keep out the rest for good.
  const checkedAt = (target: string): number => stateOfTarget(issues, target)?.checkedAt ?? 0;
  const others = [...checks.keys()].filter((target) => target !== HOME && isDue(target));
  await checkTwice(others.sort((a, b) => checkedAt(a) - checkedAt(b)));
  await updateSite(origin, { check: { pagesDue: undefined, notBefore: visit.notBefore() } });
}
