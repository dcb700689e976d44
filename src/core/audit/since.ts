// What is known of a site now that its audit does not hold.
import type { Severity } from '../issues/entry';
import { isWorse } from '../issues/severity';
import type { Audit } from '../stored/audit-record';
import type { Sentence } from '../text/sentence';
import { issueLines } from '../watch/issue-wording';
import type { SiteIssues, TrackedIssue } from '../watch/records';
import { counts, isPage, lastSpell, ROBOTS } from '../watch/site-issues';
import { issueTitle, isUrgent, type Presentation } from './presentation';

export interface LaterIssue {
  severity: Severity;
  words: Sentence;
}

/** The urgent issues that `now` has, and an earlier audit lacks. */
export function issuesSince(earlier: Audit, now: Presentation): LaterIssue[] {
  return now.issues
    .filter((issue) => isUrgent(issue) && !earlier.issues.some((each) => each.id === issue.id && isUrgent(each)))
    .map((issue) => ({ severity: issue.severity, words: issueTitle(issue) }));
}

/** The urgent issues that watching has seen on pages and the sitemap after `since`, and that the audit lacks. */
export function watchedIssuesBeside(audit: Audit, since: number, site: SiteIssues): LaterIssue[] {
  const isInAudit = ({ id, target }: TrackedIssue): boolean =>
    audit.issues.some(({ issue, urls }) => issue === id && (!isPage(target) || urls?.includes(site.origin + target)));
  const later = site.issues.filter(
    (issue) =>
      issue.target !== ROBOTS &&
      counts(issue) &&
      isWorse(issue.severity, 'low') &&
      lastSpell(issue).lastSeen > since &&
      !isInAudit(issue),
  );
  return issueLines(site, later).map(({ first, whole }) => ({ severity: first.severity, words: whole }));
}

function countsOf({ issues, figures }: Audit): string {
  const ofIssues = issues.flatMap(({ id, counted }) => (counted ? `${id} ${counted.urls}` : []));
  return JSON.stringify([ofIssues.sort(), Object.entries(figures?.results ?? {}).sort()]);
}

/** Whether URLs, which shows what is known now, would give just the URLs that the audit counts. */
export const countsStillHold = (audit: Audit, now: Audit): boolean => countsOf(audit) === countsOf(now);
