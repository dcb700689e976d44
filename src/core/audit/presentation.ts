// An audit as the client gets it: without what the user left out, with their notes, and set against an earlier one.

import { CATALOGUE } from '../issues/catalogue';
import { SEVERITIES } from '../issues/entry';
import { type Mark, markOn } from '../issues/intended';
import { isWorse } from '../issues/severity';
import type { Audit, AuditIssue, SiteAudits, Topic } from '../stored/audit-record';
import { formatUtc, listSome } from '../text/format';
import { capitalised, joinSentences, listSentences } from '../text/join-sentences';
import { plainText, type Sentence, say } from '../text/sentence';
import { revealHidden, shorten } from '../text/site-text';
import { CLICKS_UNIT } from '../text/visit-units';
import { MORE_RULES } from './causes';

/** The id of the note on the whole report. */
export const WHOLE_REPORT = '';

export interface Choices extends Pick<SiteAudits, 'leftOut' | 'notes'> {
  earlier?: Audit;
  marks: readonly Mark[];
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
}

const TOPIC_NAMES: Record<Topic, string> = {
  file: 'robots.txt',
  pages: 'the pages',
  'key-urls': 'the key URLs’ rules',
  sitemaps: 'the sitemaps',
  hosts: 'the host’s other forms',
  bots: 'the responses to bots’ user agents',
  logs: 'the access log',
};

/** The issue's name, and then its facts. */
export const issueTitle = ({ issue, title }: AuditIssue): Sentence => say`${CATALOGUE[issue].name}: ${title}`;

export const isUrgent = ({ severity }: AuditIssue): boolean => isWorse(severity, 'low');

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
  const idsWhere = (test: (issue: AuditIssue) => boolean): string[] =>
    shown(audit.issues)
      .filter(test)
      .map(({ id }) => id);
  return {
    since: earlier.at,
    fixed,
    unproved: gone.filter((each) => !fixed.includes(each)),
    newIds: idsWhere((issue) => !sameIn(earlier, issue)),
    spreadIds: idsWhere(hasSpread),
    growth: Object.fromEntries(
      audit.issues.flatMap((issue) => {
        const before = sameIn(earlier, issue)?.counted;
        return before && issue.counted ? [[issue.id, issue.counted.urls - before.urls]] : [];
      }),
    ),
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

function allClearOf(
  { covered, failed, scope }: Audit,
  issues: AuditIssue[],
  leftOut: AuditIssue[],
  hasIntended: boolean,
): Sentence | undefined {
  if (failed.length > 0 || covered.length === 0 || [...issues, ...leftOut].some(isUrgent)) return undefined;
  const others = covered.filter((topic) => topic !== 'pages').map((topic) => [TOPIC_NAMES[topic]]);
  const checked = listSentences(covered.includes('pages') ? [...others, scope] : others, covered.length);
  const apart = hasIntended ? ', apart from what is intended' : '';
  return say`${issues.length + leftOut.length > 0 ? 'Nothing urgent' : 'No issues'}${apart}${apart && ','} in what was checked: ${checked}.`;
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
  const progress = choices.earlier && progressOf(audit, choices.earlier, shown);
  const failed = audit.failed.map((topic) => TOPIC_NAMES[topic]);
  return {
    ...audit,
    sinceEarlier: progress && describeProgress(progress),
    gaps: failed[0]
      ? say`This audit is incomplete: we could not fully check ${listSome(failed, failed.length)}.`
      : undefined,
    allClear: allClearOf(audit, issues, leftOut, intended.length > 0),
    issues,
    noteIssues: kept(audit.issues).filter(({ severity }) => severity === 'note'),
    pages: pagesToShow(audit, leftOut),
    leftOut,
    intended,
    notes: choices.notes,
    progress,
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
  const { explanation } = CATALOGUE[issue];
  const fact = !counted && (!isLint || rule) && say`${capitalised(title)}.`;
  return joinSentences([fact && plainText(fact) !== explanation && fact, !isLint && [explanation], ...evidence], ' ');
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

/** Undefined where its URLs can be listed all the same, as with a blocked script. Their clicks are then not at risk. */
export function clicksLostTo({ counted, severity }: AuditIssue, { figures }: Presentation): number | undefined {
  const isAtRisk = figures?.clicks?.atRisk.some(({ groups }) => groups.some((key) => counted?.groups.includes(key)));
  return isAtRisk || severity === 'note' || counted?.clicks === 0 ? counted?.clicks : undefined;
}
