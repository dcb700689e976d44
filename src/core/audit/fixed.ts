// Which of the earlier audits' issues are proved to be fixed. One that is merely no longer found is not.
import { rulesAreKnown } from '../crawl/file-status';
import type { IssueId } from '../issues/catalogue';
import type { Aspect } from '../issues/entry';
import { type PageIssueId, pageEntry } from '../issues/page-issues';
import { stakesOf } from '../list/stakes';
import { pageReport } from '../page/checks/page-report';
import { checkPage, type PageCheck } from '../page/page-check';
import type { Audit, Topic } from '../stored/audit-record';
import { originOf } from '../urls/web-url';
import type { AuditFacts, EarlierIssue } from './facts';

/** What the audits asked to have fixed, each issue once with all the URLs that it has had. */
export function earlierIssues(audits: readonly Audit[]): EarlierIssue[] {
  const open = audits.flatMap(({ issues }) => issues).filter(({ severity }) => severity !== 'note');
  return [...Map.groupBy(open, ({ id }) => id).values()].map((same) => {
    const { id, issue, topic, rule, urls } = same[0]!;
    const all = urls && [...new Set(same.flatMap((each) => each.urls ?? []))];
    return { id, issue, topic, rule, urls: all, isOnlyInSitemap: same.every((each) => each.isOnlyInSitemap) };
  });
}

/** By all that is known of the URL now, whether or not a list still holds it. */
function checkNow({ evidence, issues, at }: AuditFacts, url: string): PageCheck | undefined {
  const { files, pages, verdicts } = evidence;
  const served = pages.get(url);
  const file = files.get(originOf(url));
  if (served) return issues.checkOf(served);
  return file && checkPage(pageReport(url, file, verdicts.bot, undefined, at));
}

function isFixedAt(facts: AuditFacts, { issue, rule }: EarlierIssue, url: string): boolean {
  const check = checkNow(facts, url);
  if (!check || check.issues.some(({ id }) => id === issue)) return false;
  const passes = (wanted: Aspect): boolean => check.passes.some((pass) => pass.aspect === wanted);
  // Only its response shows a URL to be an image or a video, and so which crawler's rules apply.
  if ((issue === 'blocked-image-file' || issue === 'blocked-video-file') && !passes('status')) return false;
  const { aspect } = pageEntry(issue as PageIssueId);
  if (passes(aspect)) return true;
  if (check.unknowns.length > 0) return false;
  // A healthy redirect or canonical is a way to fix a page.
  if (check.issues.some(({ id }) => id === 'redirect' || (id === 'canonicalised' && aspect === 'canonical')))
    return true;
  const file = rule && facts.files.get(rule.origin);
  return aspect === 'hreflang' && check.indexability === 'indexable' && file !== undefined && rulesAreKnown(file);
}

/** Their checks may be left out while the rest of their topic is covered. */
const NEED_THEIR_OWN_PASS: readonly IssueId[] = [
  'duplicate-host',
  'missing-pages-200',
  'no-sitemap',
  'crawl-rate-dropped',
];

export function fixedIds(facts: AuditFacts, covered: readonly Topic[], proved: readonly string[]): string[] {
  const { listing, keyUrls } = facts.evidence;
  const isInSitemap = (url: string): boolean => stakesOf(listing).inSitemap[listing.list.indexOfUrl(url) ?? -1] === 1;

  function isFixed(auditIssue: EarlierIssue): boolean {
    const { id, issue, topic, urls, isOnlyInSitemap } = auditIssue;
    if (NEED_THEIR_OWN_PASS.includes(issue)) return proved.includes(id);
    if (!urls) return covered.includes(topic);
    // A URL that has only left the key URLs is as blocked as before.
    if (topic === 'key-urls') return covered.includes(topic) && urls.every((url) => keyUrls.has(url));
    const mayLeaveSitemap = isOnlyInSitemap && covered.includes('sitemaps');
    const isDone = (url: string): boolean =>
      (mayLeaveSitemap && !isInSitemap(url)) || isFixedAt(facts, auditIssue, url);
    return urls.length > 0 && urls.every(isDone);
  }
  return facts.earlier.filter(isFixed).map(({ id }) => id);
}
