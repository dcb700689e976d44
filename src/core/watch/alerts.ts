// When a site's issues and changes are notified. All alerts that are due become one notification.
import { DAY, WEEK } from '../durations';
import { SEVERITIES } from '../issues/entry';
import { isSevere } from '../issues/severity';
import { count, formatNumber } from '../text/format';
import { capitalised } from '../text/join-sentences';
import { plainText, type Sentence } from '../text/sentence';
import { hostOf } from '../urls/web-url';
import type { Change } from './change';
import { describeFix, type IssueLine, issueLines } from './issue-wording';
import type { SiteIssues, TrackedIssue, Watch } from './records';
import type { CheckState } from './schedule';
import { counts, hasSuspect, isOpen, lastSpell, ROBOTS, stateOfTarget } from './site-issues';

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

function changeDueAt({ pending, notifiedAt, minorNotifiedAt }: SiteIssues['changes']): number {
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

const LINES_SHOWN = 4;

export interface Notification {
  /** The site that a click opens. Undefined for several, and then it opens the board. */
  origin?: string;
  title: string;
  message: string;
}

interface Line {
  /** The lowest comes first. */
  rank: number;
  words: Sentence;
  /** What a notification of this line alone says below it. */
  detail: Sentence;
}

const RANKS = { severe: 0, severeFix: 10, mild: 20, change: 30, mildFix: 40 };

function rankOf({ first: { severity } }: IssueLine, isFix: boolean): number {
  const [severe, mild] = isFix ? [RANKS.severeFix, RANKS.mildFix] : [RANKS.severe, RANKS.mild];
  return (isSevere(severity) ? severe : mild) + SEVERITIES.indexOf(severity);
}

function linesOf({ site, opened, fixed, change }: Alerts): Line[] {
  const lines: Line[] = change ? [{ rank: RANKS.change, words: change.words, detail: [] }] : [];
  for (const line of issueLines(site, opened))
    lines.push({ rank: rankOf(line, false), words: line.whole, detail: lastSpell(line.first).detail });
  for (const line of issueLines(site, fixed))
    lines.push({ rank: rankOf(line, true), words: describeFix(line), detail: [] });
  return lines.sort((a, b) => a.rank - b.rank);
}

function someOf(lines: readonly string[]): string {
  const more = lines.length - LINES_SHOWN;
  return [...lines.slice(0, LINES_SHOWN), ...(more > 0 ? [`and ${formatNumber(more)} more`] : [])].join('\n');
}

function forOneSite(alerts: Alerts): Notification {
  const { origin } = alerts.site;
  const [lead, ...others] = linesOf(alerts);
  // A change takes more words than a title has room for.
  const isChange = lead!.rank === RANKS.change;
  const below = [isChange ? lead!.words : capitalised(lead!.detail), ...others.map(({ words }) => words)];
  return {
    origin,
    title: `${hostOf(origin)}: ${isChange ? 'robots.txt changed' : plainText(lead!.words)}`,
    message: someOf(below.map(plainText).filter(Boolean)) || 'Click to see its history.',
  };
}

export function notificationFor(all: readonly Alerts[]): Notification {
  if (all.length === 1) return forOneSite(all[0]!);
  const sites = all.map((alerts) => ({ host: hostOf(alerts.site.origin), lines: linesOf(alerts) }));
  const leads = sites
    .sort((a, b) => a.lines[0]!.rank - b.lines[0]!.rank)
    .map(({ host, lines: [lead, ...others] }) => {
      const more = others.length > 0 ? ` (and ${others.length} more)` : '';
      return `${host}: ${plainText(lead!.words)}${more}`;
    });
  const areFixes = all.every(({ opened, change }) => opened.length === 0 && !change);
  return {
    title: `${count(all.length, 'watched site')} ${areFixes ? 'have fixes' : 'need a look'}`,
    message: someOf(leads),
  };
}
