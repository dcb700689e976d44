// The report that a client gets of an audit.

import { botLabel, botNamed, GOOGLEBOT } from '../bots/lookup';
import { CATALOGUE } from '../issues/catalogue';
import { type PageEntry, SEVERITY_LABELS } from '../issues/entry';
import { isWorse } from '../issues/severity';
import type { AuditIssue } from '../stored/audit-record';
import { type Block, bullets, byline, type ClientDocument, paragraph, section, table } from '../text/document';
import { count, formatDate, formatNumber, formatShare, formatUtc } from '../text/format';
import { joinSentences } from '../text/join-sentences';
import { plainText, type Sentence, say, verbatim } from '../text/sentence';
import { CLICKS_UNIT } from '../text/visit-units';
import type { Enclosures } from './enclosures';
import { briefFix, fixesSection, issueSection, noteOn } from './issue-section';
import {
  clicksAtRisk,
  describeSeverities,
  issueTitle,
  isUrgent,
  type Presentation,
  pagesChecked,
  unitName,
  WHOLE_REPORT,
} from './presentation';
import { addressOn, inUnit, withClickShare } from './wording';

/** A page with another issue may yet be listed, or pass its rankings on. */
function keepsOut({ issue }: AuditIssue): boolean {
  const { sign, isDoubt } = CATALOGUE[issue] as Partial<PageEntry>;
  return issue === 'site-blocked' || ((sign === 'blocked' || sign === 'not-indexable') && !isDoubt);
}

/** Undefined where no clicks are at risk, or another issue is worse than those that risk them. */
function byClicks(report: Presentation): Sentence | undefined {
  const { issues, figures, bot } = report;
  const risk = clicksAtRisk(report);
  const costly = issues.filter(({ counted }) => counted?.groups.some((key) => risk?.groups.includes(key)));
  if (!risk?.clicks || !isUrgent(costly[0]!) || isWorse(issues[0]!.severity, costly[0]!.severity)) return undefined;
  const { unit, total } = figures!.clicks!;
  const visits = unit === CLICKS_UNIT ? 'search clicks' : inUnit(unit, unit);
  const by = bot === GOOGLEBOT.name ? '' : ` by ${botLabel(botNamed(bot))}`;
  const state = costly.every(keepsOut) ? `cannot be crawled or indexed${by}` : 'have issues that put them at risk';
  const byOneLine = Math.max(0, ...costly.map(({ rule, counted }) => (rule ? counted!.clicks : 0)));
  const part = byOneLine >= risk.clicks ? 'all' : 'most';
  const cause = byOneLine > risk.clicks / 2 ? ` One line in robots.txt causes ${part} of that.` : '';
  return say`Pages with ${formatShare(risk.clicks, total)} of your ${visits} ${state}.${cause}`;
}

function byIssues({ issues }: Presentation): Sentence | undefined {
  const [worst] = issues;
  if (!worst) return undefined;
  if (issues.length === 1 && isUrgent(worst)) return say`We found one issue. ${issueTitle(worst)}.`;
  const tally = say`We found ${count(issues.length, 'issue')}: ${describeSeverities(issues)}.`;
  return isUrgent(worst) ? say`${tally} The worst is “${CATALOGUE[worst.issue].name}”: ${worst.title}.` : tally;
}

/** An audit's opening says more than this where the bot is kept out, or the site lives elsewhere. */
const PLAIN_OPENING = /^(robots\.txt lets [^.]+|\S+ may) crawl the home page\.$/;

/** The headline, and then whatever limits it. */
export function summaryOf(report: Presentation): Sentence[] {
  const { issues, failed, opening, allClear, gaps, sinceEarlier, later } = report;
  const headline = byClicks(report) ?? joinSentences([byIssues(report), allClear], ' ');
  const isNews = headline.length === 0 || !PLAIN_OPENING.test(plainText(opening));
  const isSiteBlocked = issues[0]?.issue === 'site-blocked' && isNews;
  const both = failed.includes('file') || isSiteBlocked ? [opening, headline] : [headline, isNews ? opening : []];
  const behind =
    later[0] && say`Since this audit we have found a ${later[0].severity} issue that it lacks. ${later[0].words}.`;
  return [behind ?? [], ...both, gaps ?? [], sinceEarlier ?? []].filter(({ length }) => length > 0);
}

/** The largest of what was not checked, as a clause. A later section has it all. */
export function notCheckedInBrief(report: Presentation): Sentence {
  const { figures, chart, covered, failed, scope } = report;
  if (!figures) return say`any page but ${scope}`;
  const { clicks, urls, unclear } = figures;
  const rest = urls - pagesChecked(report);
  const share = (amount = 0): Sentence =>
    amount > 0 ? withClickShare({ unit: clicks!.unit, totalClicks: clicks!.total }, amount) : [];
  const hasLog = chart || [...covered, ...failed].includes('logs');
  const parts = [
    rest > 0 && say`${count(rest, 'URL')} that we did not request${share(clicks && clicks.total - clicks.checked)}`,
    unclear > 0 && say`${count(unclear, 'page')} that gave no clear result${share(clicks?.unclear)}`,
    !clicks && say`which pages have clicks`,
    !hasLog && say`what bots really crawl`,
    say`what scripts add to a page`,
  ];
  return joinSentences(parts, '; ');
}

/** The first page has room for these. */
export const FIRST_ISSUES = 5;
const NOTE_ROOM = { lines: 4, letters: 100 };

function figuresInWords(report: Presentation): Sentence {
  const { issues, figures, scope } = report;
  const risk = clicksAtRisk(report);
  const clicks = risk
    ? say` ${unitName(report)} at risk: ${formatNumber(Math.round(risk.clicks))} of ${formatNumber(Math.round(figures!.clicks!.total))}.`
    : [];
  return say`Issues: ${issues.length}.${clicks} Checked with a clear result: ${scope}.`;
}

/** The first page in words alone, for Markdown. */
function front(report: Presentation): Block[] {
  const rows = report.issues.slice(0, FIRST_ISSUES).map((issue) => {
    const urls = issue.counted ? formatNumber(issue.counted.urls) : '';
    return [[SEVERITY_LABELS[issue.severity]], issueTitle(issue), briefFix(issue), [urls]];
  });
  return [
    { kind: 'summary', items: [...summaryOf(report), figuresInWords(report)] },
    ...firstPageNote(report),
    ...section('Fix these first', table(['Severity', 'Issue', 'Fix', 'URLs'], rows)),
    paragraph(say`Not checked: ${notCheckedInBrief(report)}.`),
  ];
}

/** The note for the client, unless it would push the first page past one sheet. */
export function firstPageNote(report: Presentation): Block[] {
  const { text = '' } = report.notes.find(({ id }) => id === WHOLE_REPORT) ?? {};
  const lines = text.split('\n').reduce((sum, { length }) => sum + Math.ceil(length / NOTE_ROOM.letters), 0);
  return lines <= NOTE_ROOM.lines ? noteOn(WHOLE_REPORT, report) : [];
}

function progressSection({ progress }: Presentation): Block[] {
  if (!progress) return [];
  const listed = (issues: readonly AuditIssue[]): Block[] =>
    bullets(issues.map((each) => say`${SEVERITY_LABELS[each.severity]}: ${issueTitle(each)}`));
  const since = formatUtc(progress.since);
  return [
    ...section(`Fixed since ${since}`, listed(progress.fixed)),
    ...section(`Found on ${since}, and not proved fixed`, listed(progress.unproved)),
  ];
}

function briefRow(issue: AuditIssue, note = ''): Sentence {
  const { rule } = issue;
  return say`${issueTitle(issue)}${rule ? say`, by ${verbatim(rule.text)}` : ''}.${note && ` ${note}`}`;
}

function notesSection({ noteIssues, notes }: Presentation): Block[] {
  const noteText = ({ id }: AuditIssue): string | undefined =>
    notes.find((note) => note.id === id)?.text.replace(/\s+/g, ' ');
  return section('Notes that ask for no work', bullets(noteIssues.map((each) => briefRow(each, noteText(each)))));
}

function appendix({ pages, origin, file }: Presentation): Block[] {
  const rows = pages.map(({ url, why, answer }) => [[addressOn(origin, url)], [why], [answer]]);
  return [
    ...section('Appendix: the pages that we requested', table(['Page', 'Why', 'Result'], rows)),
    ...section('Appendix: robots.txt as we found it', file ? [{ kind: 'code', text: file }] : []),
  ];
}

interface Options {
  author: string;
  hasAppendix?: boolean;
}

export function auditDocument(report: Presentation, enclosures: Enclosures, options: Options): ClientDocument {
  const { origin, at, bot, opening, issues, aiStance, passed, unchecked, intended } = report;
  const sections = issues.map((issue, place) => issueSection(issue, place + 1, report, enclosures));
  const method = say`We checked the site on ${formatUtc(at)}, from a browser without cookies. It may treat crawlers differently.`;
  return {
    kind: 'Crawl and indexing audit',
    title: [verbatim(origin.replace(/^https:\/\//, ''), 300)],
    byline: byline(options.author, formatDate(at), `for ${botLabel(botNamed(bot))}`),
    front: front(report),
    blocks: [
      ...(firstPageNote(report).length > 0 ? [] : noteOn(WHOLE_REPORT, report)),
      ...section('Issues', sections),
      ...section('One robots.txt with the fixes', fixesSection(issues, enclosures.fixes)),
      ...progressSection(report),
      ...section('AI bots', aiStance ? [paragraph([aiStance])] : []),
      ...section('What was checked', [paragraph(method), ...bullets([opening, ...passed])]),
      ...section('Not checked', bullets(unchecked)),
      ...notesSection(report),
      ...section('Marked as intended', bullets(intended.map(({ issue, mark }) => briefRow(issue, mark.note)))),
      ...(options.hasAppendix ? appendix(report) : []),
    ],
  };
}
