// Judges a page. The badge, the popup, the side panel, URLs, the audit and the board all read what this gives.
import type { Aspect } from '../issues/entry';
import { PAGE_ISSUE_IDS, type PageIssueId, pageEntry } from '../issues/page-issues';
import { type Sentence, say } from '../text/sentence';
import { checkCanonical } from './checks/canonical';
import type { Check, PageIssue, Pass, Subject, Surroundings, Unknown } from './checks/check';
import { checkDirectives } from './checks/directives';
import { besidePage } from './checks/named-urls';
import { endOf, type PageReport } from './checks/page-report';
import { checkRobots } from './checks/robots';
import { checkStatus } from './checks/status';

/** Worst first. `crawlable` is the best that can be said for a bot that builds no index. */
export const INDEXABILITIES = ['non-indexable', 'unknown', 'indexable', 'crawlable', 'not-checked'] as const;

export type Indexability = (typeof INDEXABILITIES)[number];

export const INDEXABILITY_LABELS: Record<Indexability, string> = {
  'non-indexable': 'Non-indexable',
  unknown: 'Unknown',
  indexable: 'Indexable',
  crawlable: 'Crawlable',
  'not-checked': 'Not checked',
};

/** An aspect that is in none of the three lists was not checked. */
export interface PageCheck {
  indexability: Indexability;
  reason: Sentence;
  /** The worst first. */
  issues: PageIssue[];
  passes: Pass[];
  unknowns: Unknown[];
}

/** Those that decide whether the URL can be indexed. */
export const INDEXABILITY_CHECKS: readonly Check[] = [checkStatus, checkDirectives, checkCanonical, checkRobots];

const DECIDING: readonly Aspect[] = ['robots', 'status', 'indexing', 'canonical'];

/** For a tab, where the page's own request is all that there may be beside it. */
export function surroundingsOf({ observed }: PageReport): Surroundings {
  const target = observed?.served?.canonicalTarget;
  return { fileAt: () => undefined, pageAt: (url) => (target?.requested === url ? target : undefined) };
}

/** The issue that may keep the URL out of the index, if there is one. */
export const leadIssue = ({ issues }: Pick<PageCheck, 'issues'>): PageIssue | undefined =>
  issues.find(({ id }) => pageEntry(id).sign);

/** Something that kept us from telling whether the URL can be indexed. */
export const leadUnknown = ({ unknowns }: Pick<PageCheck, 'unknowns'>): Unknown | undefined =>
  unknowns.find(({ aspect }) => DECIDING.includes(aspect));

type Results = Pick<PageCheck, 'issues' | 'passes' | 'unknowns'>;

/** Nothing but a pass of every deciding check leads to "Indexable". */
function summarise({ rules, indexing }: PageReport, results: Results): [Indexability, Sentence] {
  const lead = leadIssue(results);
  if (lead) return [pageEntry(lead.id).isDoubt ? 'unknown' : 'non-indexable', lead.detail];
  const doubt = leadUnknown(results);
  if (doubt) return ['unknown', doubt.reason];
  const passOf = (wanted: Aspect): Pass | undefined => results.passes.find(({ aspect }) => aspect === wanted);
  if (!rules.buildsIndex && passOf('robots') && passOf('status')) return ['crawlable', passOf('status')!.covers];
  if (!DECIDING.every(passOf)) return ['not-checked', ['the page was not requested']];
  return [indexing!.cause.kind === 'forbidden' ? 'non-indexable' : 'indexable', passOf('indexing')!.covers];
}

const MISLEADING_CANONICALS: readonly PageIssueId[] = [
  'bad-canonical-target',
  'canonical-other-domain',
  'shared-canonical',
];

const worstFirst = (a: PageIssue, b: PageIssue): number => PAGE_ISSUE_IDS.indexOf(a.id) - PAGE_ISSUE_IDS.indexOf(b.id);

/** The page at the end of the URL's redirects, or the same where there are none. */
export function finalPageOf(report: PageReport): PageReport {
  return report.indexing?.cause.kind === 'redirect' ? endOf(report.observed!.served!, report) : report;
}

export function subjectOf(report: PageReport, surroundings: Surroundings): Subject {
  return { report, end: finalPageOf(report), ...surroundings };
}

/** An issue of the page at the end of a redirect is that page's own. Where only the first URL is checked, it stands in. */
function ownIssues(subject: Subject, issues: PageIssue[]): PageIssue[] {
  const { report, end, isEndChecked } = subject;
  if (end === report) return issues;
  // Its fix is to name the final URL, which would be wrong while that page names another.
  const hidesRedirect = issues.some(({ id }) => MISLEADING_CANONICALS.includes(id));
  return issues.flatMap((issue) => {
    if (issue.id === 'redirect' && hidesRedirect) return [];
    const { sign, aspect } = pageEntry(issue.id);
    if (sign || aspect === 'map' || aspect === 'arrival') return issue;
    return isEndChecked ? [] : { ...issue, detail: say`on ${besidePage(subject, end.url)}, ${issue.detail}` };
  });
}

export function checkPage(
  report: PageReport,
  surroundings = surroundingsOf(report),
  checks = INDEXABILITY_CHECKS,
): PageCheck {
  const subject = subjectOf(report, surroundings);
  const results: Results = { issues: [], passes: [], unknowns: [] };
  for (const check of checks)
    for (const result of check(subject)) {
      if (result.kind === 'issue') results.issues.push(result);
      else if (result.kind === 'pass') results.passes.push(result);
      else results.unknowns.push(result);
    }
  results.issues = ownIssues(subject, results.issues).sort(worstFirst);
  const [indexability, reason] = summarise(report, results);
  return { indexability, reason, ...results };
}
