// When a site's issues and changes are notified.
import { DAY, WEEK } from '../durations';
import { isSevere } from '../issues/severity';
import type { Change } from './change';
import type { CheckState } from './schedule';
import {
  type ChangeLog,
  counts,
  hasSuspect,
  isOpen,
  ROBOTS,
  type SiteIssues,
  stateOfTarget,
  type TrackedIssue,
} from './site-issues';
import type { Watch } from './watch';

/** What is to be notified of one site. */
export interface Alerts {
  site: SiteIssues;
  opened: TrackedIssue[];
  fixed: TrackedIssue[];
  change?: Change;
}

const after = (time: number | undefined, wait: number): number => (time === undefined ? 0 : time + wait);

const issueDueAt = ({ notifiedAt, severity }: TrackedIssue): number =>
  after(notifiedAt, isSevere(severity) ? DAY : WEEK);

function changeDueAt({ pending, notifiedAt, minorNotifiedAt }: ChangeLog): number {
  return Math.max(after(notifiedAt, DAY), pending?.isMinor ? after(minorNotifiedAt, WEEK) : 0);
}

const waitsForAlert = (issue: TrackedIssue): boolean => counts(issue) && issue.needsAlert === true;

/** When each alert that is held back may be sent. The site is checked again at that time. */
export function heldUntil({ issues, changes }: SiteIssues): number[] {
  return [...issues.filter(waitsForAlert).map(issueDueAt), ...(changes.pending ? [changeDueAt(changes)] : [])];
}

/** Undefined where nothing is due. A notification says what is true when it is sent, so each rests on the last round. */
export function dueAlerts(site: SiteIssues, check: CheckState): Alerts | undefined {
  if (check.retryAt !== undefined) return undefined;
  function isFresh(target: string, dueAt: number): boolean {
    const state = stateOfTarget(site, target);
    return state !== undefined && state.checkedAt >= Math.max(dueAt, check.checkedAt) && !hasSuspect(state);
  }
  const { issues, changes } = site;
  const opened = issues.filter((issue) => waitsForAlert(issue) && isFresh(issue.target, issueDueAt(issue)));
  const fixed = issues.filter((issue) => !isOpen(issue) && issue.isNotified && isFresh(issue.target, 0));
  const isChangeLive = stateOfTarget(site, ROBOTS)?.about === changes.summedUpTo;
  const change = isChangeLive && isFresh(ROBOTS, changeDueAt(changes)) ? changes.pending : undefined;
  return opened.length + fixed.length > 0 || change ? { site, opened, fixed, change } : undefined;
}

/** `site` is as it is now, which may be after another check. */
export function afterNotifying(site: SiteIssues, sent: Alerts, now: number): SiteIssues {
  const isAmong = (all: readonly TrackedIssue[], { key }: TrackedIssue): boolean =>
    all.some((each) => each.key === key);
  const issues = site.issues.map((issue) => {
    if (isAmong(sent.opened, issue)) return { ...issue, needsAlert: false, isNotified: true, notifiedAt: now };
    return isAmong(sent.fixed, issue) ? { ...issue, isNotified: false } : issue;
  });
  if (!sent.change) return { ...site, issues };
  const knownUpTo = sent.site.changes.summedUpTo!;
  const minor = sent.change.isMinor && { minorNotifiedAt: now };
  const changes = { ...site.changes, knownUpTo, summedUpTo: knownUpTo, pending: undefined, notifiedAt: now, ...minor };
  return { ...site, issues, changes };
}

/** The site's `unseenChangeAt`, which puts the dot on the toolbar icon until the user looks. */
export function unseenAfter({ unseenChangeAt }: Watch, { site, opened }: Alerts): number {
  const known = Math.min(site.changes.knownUpTo, ...opened.flatMap(({ knownBefore }) => knownBefore ?? []));
  return Math.min(unseenChangeAt || Number.POSITIVE_INFINITY, known + 1);
}

/** After the clock was set back, the times of earlier notifications would hold the next ones back for too long. */
export function withoutHolds(site: SiteIssues): SiteIssues {
  return {
    ...site,
    issues: site.issues.map((issue) => ({ ...issue, notifiedAt: undefined })),
    changes: { ...site.changes, notifiedAt: undefined, minorNotifiedAt: undefined },
  };
}
