// An audit as the client gets it: without what the user left out, with their notes, and set against what came before and since.
import { CATALOGUE } from '../issues/catalogue';
import { SEVERITIES, type Severity } from '../issues/entry';
import { type Mark, markOn } from '../issues/intended';
import { isWorse } from '../issues/severity';
import type { Audit, AuditIssue, SiteAudits, Topic } from '../stored/audit-record';
import { formatUtc, listSome } from '../text/format';
import { capitalised, joinSentences, listSentences } from '../text/join-sentences';
import { plainText, type Sentence, say } from '../text/sentence';
import { revealHidden, shorten } from '../text/site-text';
import { CLICKS_UNIT } from '../text/visit-units';
import { issueLines } from '../watch/issue-wording';
import type { SiteIssues, TrackedIssue } from '../watch/records';
import { counts, isPage, lastSpell, ROBOTS } from '../watch/site-issues';
import { MORE_RULES } from './causes';

/** The id of the note on the whole report. */
export const WHOLE_REPORT = '';

export interface Choices extends Pick<SiteAudits, 'leftOut' | 'notes'> {
  earlier?: Audit;
  marks: readonly Mark[];
  later?: LaterIssue[];
}

/** An urgent issue that is known now, and that the audit lacks. */
export interface LaterIssue {
  /** Absent for one that watching has seen. */
  id?: string;
  severity: Severity;
  words: Sentence;
}

export interface Progress {
  since: number;
  fixed: AuditIssue[];
  /** No longer found, but its URLs have not passed either. */
  unproved: AuditIssue[];
  newIds: string[];
  /** Of the issues that are not new, but are now on further URLs. */
  spreadIds: string[];
  /** By id, how many more URLs an issue has than it had. */
  growth: Record<string, number>;
}

export interface Presentation extends Omit<Audit, 'issues'>, Pick<SiteAudits, 'notes'> {
  /** Before any run, when the oldest of its pages was checked. Such an audit is never kept. */
  pagesCheckedAt?: number;
  /** How it compares with the earlier audit. */
  sinceEarlier?: Sentence;
  /** Set where a check failed. */
  gaps?: Sentence;
  /** Set where nothing is urgent and no check failed. It says what that covers. */
  allClear?: Sentence;
  /** Those that ask for work. */
  issues: AuditIssue[];
  noteIssues: AuditIssue[];
  leftOut: AuditIssue[];
  intended: { issue: AuditIssue; mark: Mark }[];
  progress?: Progress;
  /** The worst first. */
  later: LaterIssue[];
}

const TOPIC_NAMES: Record<Topic, string> = {
  file: 'robots.txt',
  pages: 'the pages',
  'key-urls': 'the key URLs’ rules',
  sitemaps: 'the sitemaps',
  hosts: 'the site’s other hosts',
  bots: 'the responses to bots’ user agents',
  logs: 'the access log',
};

/** A note on robots.txt asks for no work, so it is not called an error. */
export const issueName = ({ issue, severity }: AuditIssue): string =>
  issue === 'robots-error' && severity === 'note' ? 'Note on robots.txt' : CATALOGUE[issue].name;

/** The issue's name, and then its facts. */
export const issueTitle = (issue: AuditIssue): Sentence => say`${issueName(issue)}: ${issue.title}`;

export const isUrgent = ({ severity }: { severity: Severity }): boolean => isWorse(severity, 'low');

/** An issue that has grown worse since it was left out comes back. */
const isLeftOut = (issue: AuditIssue, { leftOut }: Choices): boolean =>
  leftOut.some((each) => each.id === issue.id && !isWorse(issue.severity, each.severity));

const urlsIn = (issues: readonly AuditIssue[]): Set<string> => new Set(issues.flatMap(({ urls = [] }) => urls));

/** A page's row would give an issue away that was left out, unless one that stays names the page too. */
function pagesToShow({ pages, issues }: Audit, leftOut: readonly AuditIssue[]): Audit['pages'] {
  const hidden = urlsIn(leftOut);
  const shown = urlsIn(issues.filter((each) => !leftOut.includes(each)));
  return pages.filter(({ url }) => !hidden.has(url) || shown.has(url));
}

/** One id stands for all pages with that issue, so on wholly other pages it is another issue. A rule stays one issue. */
function isSameIssue(a: AuditIssue, b: AuditIssue): boolean {
  if (a.id !== b.id || a.severity === 'note' || b.severity === 'note') return false;
  if (a.rule || a.id === MORE_RULES || !a.urls?.length || !b.urls?.length) return true;
  const urls = new Set(a.urls);
  return b.urls.some((url) => urls.has(url));
}

function progressOf(audit: Audit, earlier: Audit, shown: (all: AuditIssue[]) => AuditIssue[]): Progress {
  const sameIn = ({ issues }: Audit, issue: AuditIssue): AuditIssue | undefined =>
    issues.find((each) => isSameIssue(each, issue));
  const gone = shown(earlier.issues).filter((issue) => !sameIn(audit, issue));
  // Rules past the limit share an issue, so one that has lost its own may still be among them.
  const hasFoldedRules = audit.issues.some(({ id }) => id === MORE_RULES);
  const fixed = gone.filter(({ id, rule }) => audit.fixedIds.includes(id) && !(rule && hasFoldedRules));

  function hasSpread(issue: AuditIssue): boolean {
    const before = sameIn(earlier, issue)?.urls;
    return !issue.rule && before !== undefined && (issue.urls ?? []).some((url) => !before.includes(url));
  }
  const current = shown(audit.issues);
  const growth: Progress['growth'] = {};
  for (const issue of current) {
    const before = sameIn(earlier, issue)?.counted;
    if (before && issue.counted) growth[issue.id] = issue.counted.urls - before.urls;
  }
  return {
    since: earlier.at,
    fixed,
    unproved: gone.filter((each) => !fixed.includes(each)),
    newIds: current.filter((issue) => !sameIn(earlier, issue)).map(({ id }) => id),
    spreadIds: current.filter(hasSpread).map(({ id }) => id),
    growth,
  };
}

function describeProgress({ since, fixed, unproved, newIds, spreadIds }: Progress): Sentence {
  const parts = [
    `${fixed.length} fixed`,
    unproved.length > 0 && `${unproved.length} not proved fixed`,
    `${newIds.length} new`,
    spreadIds.length > 0 && `${spreadIds.length} on more URLs`,
  ];
  return say`Since ${formatUtc(since)}: ${parts.filter(Boolean).join(', ')}.`;
}

/** "1 critical and 3 high" */
export function describeSeverities(issues: readonly AuditIssue[]): string {
  const bySeverity = SEVERITIES.flatMap((severity) => {
    const amount = issues.filter((each) => each.severity === severity).length;
    return amount > 0 ? `${amount} ${severity}` : [];
  });
  return listSome(bySeverity, SEVERITIES.length);
}

/** `open` are its issues that ask for work, with those that are left out. */
function allClearOf({ covered, failed, scope }: Audit, open: AuditIssue[], hasIntended: boolean): Sentence | undefined {
  if (failed.length > 0 || covered.length === 0 || open.some(isUrgent)) return undefined;
  const others = covered.filter((topic) => topic !== 'pages').map((topic) => [TOPIC_NAMES[topic]]);
  const checked = listSentences(covered.includes('pages') ? [...others, scope] : others, covered.length);
  const apart = hasIntended ? ', apart from what is intended,' : '';
  return say`${open.length > 0 ? 'Nothing urgent' : 'No issues'}${apart} in what was checked: ${checked}.`;
}

export function present(audit: Audit, choices: Choices): Presentation {
  const kept = (all: AuditIssue[]): AuditIssue[] =>
    all.filter((each) => !isLeftOut(each, choices) && !markOn(each.markable, choices.marks));
  const shown = (all: AuditIssue[]): AuditIssue[] => kept(all).filter(({ severity }) => severity !== 'note');
  const issues = shown(audit.issues);
  const leftOut = audit.issues.filter((each) => isLeftOut(each, choices));
  const intended = audit.issues.flatMap((issue) => {
    const mark = markOn(issue.markable, choices.marks);
    return mark && !leftOut.includes(issue) ? { issue, mark } : [];
  });
  const { earlier, later = [] } = choices;
  const fixedIds = audit.fixedIds.filter((id) => !later.some((each) => each.id === id));
  const progress = earlier && progressOf({ ...audit, fixedIds }, earlier, shown);
  const failed = audit.failed.map((topic) => TOPIC_NAMES[topic]);
  return {
    ...audit,
    sinceEarlier: progress && describeProgress(progress),
    gaps: failed[0]
      ? say`This audit is incomplete: we could not fully check ${listSome(failed, failed.length)}.`
      : undefined,
    allClear: later.length > 0 ? undefined : allClearOf(audit, [...issues, ...leftOut], intended.length > 0),
    issues,
    noteIssues: kept(audit.issues).filter(({ severity }) => severity === 'note'),
    pages: pagesToShow(audit, leftOut),
    leftOut,
    intended,
    notes: choices.notes,
    progress,
    later,
  };
}

export const unitOf = ({ figures }: Pick<Audit, 'figures'>): string =>
  revealHidden(shorten(figures?.clicks?.unit ?? CLICKS_UNIT, 30));

/** "Clicks", or "Sessions" where the export counts those. */
export const unitName = (audit: Pick<Audit, 'figures'>): string => plainText(capitalised([unitOf(audit)]));

export const pagesChecked = ({ figures }: Presentation): number =>
  Object.values(figures?.results ?? {}).reduce((sum, pages) => sum + pages, 0);

/** What an issue is, for the screen and the report alike. Both name its first URL or the linter's title above this. */
export function explanationOf({ issue, title, counted, rule, evidence }: AuditIssue): Sentence {
  const isLint = issue === 'robots-error';
  const fact = !counted && (!isLint || rule) && say`${capitalised(title)}.`;
  return joinSentences([fact, !isLint && [CATALOGUE[issue].explanation], ...evidence], ' ');
}

/** The clicks that the shown issues cost, each URL's once. Undefined where robots.txt was not read, and so may block anything. */
export function clicksAtRisk(report: Presentation): { clicks: number; groups: string[] } | undefined {
  const { figures, issues, failed } = report;
  if (!figures?.clicks || failed.includes('file')) return undefined;
  const shown = new Set(issues.flatMap(({ counted }) => counted?.groups ?? []));
  const parts = figures.clicks.atRisk.filter(({ groups }) => groups.some((key) => shown.has(key)));
  return {
    clicks: parts.reduce((sum, { clicks }) => sum + clicks, 0),
    groups: [...new Set(parts.flatMap(({ groups }) => groups))].filter((key) => shown.has(key)),
  };
}

/** Undefined where its URLs have none, or can be listed all the same, as with a blocked script. */
export function clicksLostTo({ counted, severity }: AuditIssue, { figures }: Presentation): number | undefined {
  const isAtRisk = figures?.clicks?.atRisk.some(({ groups }) => groups.some((key) => counted?.groups.includes(key)));
  return isAtRisk || severity === 'note' ? counted?.clicks || undefined : undefined;
}

/** The urgent issues that `now` has, and an earlier audit lacks. */
export function issuesSince(earlier: Audit, now: Presentation): LaterIssue[] {
  return now.issues
    .filter((issue) => isUrgent(issue) && !earlier.issues.some((each) => each.id === issue.id && isUrgent(each)))
    .map((issue) => ({ id: issue.id, severity: issue.severity, words: issueTitle(issue) }));
}

/** The urgent issues that watching has seen on pages and the sitemap after `since`, and that the audit lacks. */
export function watchedIssuesBeside(audit: Audit, since: number, site: SiteIssues): LaterIssue[] {
  const isInAudit = ({ id, target }: TrackedIssue): boolean =>
    audit.issues.some(({ issue, urls }) => issue === id && (!isPage(target) || urls?.includes(site.origin + target)));
  const urgent = site.issues.filter((issue) => issue.target !== ROBOTS && counts(issue) && isUrgent(issue));
  const later = urgent.filter((issue) => lastSpell(issue).lastSeen > since && !isInAudit(issue));
  return issueLines(site, later).map(({ first, whole }) => ({ severity: first.severity, words: whole }));
}

function countsOf({ issues, figures }: Audit): string {
  const ofIssues = issues.flatMap(({ id, counted }) => (counted ? `${id} ${counted.urls}` : []));
  return JSON.stringify([ofIssues.sort(), Object.entries(figures?.results ?? {}).sort()]);
}

/** Whether URLs, which shows what is known now, would give just the URLs that the audit counts. */
export const countsStillHold = (audit: Audit, now: Audit): boolean => countsOf(audit) === countsOf(now);
