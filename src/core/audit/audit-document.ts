// The report that a client gets of an audit.
import { botLabel, botNamed } from '../bots/lookup';
import { SEVERITY_LABELS } from '../issues/entry';
import type { AuditIssue } from '../stored/audit-record';
import { type Block, bullets, byline, type ClientDocument, paragraph, section } from '../text/document';
import { formatDate, formatNumber, formatUtc } from '../text/format';
import { type Sentence, say, verbatim } from '../text/sentence';
import type { Enclosures } from './enclosures';
import { fixesSection } from './fixes-section';
import { notCheckedInBrief, summaryOf } from './headline';
import { briefFix, issueSection, noteOn } from './issue-section';
import { clicksAtRisk, issueTitle, type Presentation, unitName, WHOLE_REPORT } from './presentation';
import { addressOn } from './rule-issues';

/** The first page has room for these. */
export const FIRST_ISSUES = 5;

function figuresInWords(report: Presentation): Sentence {
  const { issues, figures, scope } = report;
  const risk = clicksAtRisk(report);
  const clicks = risk
    ? say` ${unitName(report)} at risk: ${formatNumber(Math.round(risk.clicks))} of ${formatNumber(Math.round(figures!.clicks!.total))}.`
    : [];
  return say`Issues: ${issues.length}.${clicks} Checked: ${scope}.`;
}

/** The first page in words alone, for Markdown. */
function front(report: Presentation): Block[] {
  const rows = report.issues
    .slice(0, FIRST_ISSUES)
    .map((issue) =>
      [
        [SEVERITY_LABELS[issue.severity]],
        issueTitle(issue),
        briefFix(issue, report.origin),
        [issue.counted ? formatNumber(issue.counted.urls) : ''],
      ].map((text) => ({ text })),
    );
  return [
    { kind: 'summary', items: [...summaryOf(report), figuresInWords(report)] },
    ...section(
      'Fix these first',
      rows.length > 0 ? [{ kind: 'table', head: ['Severity', 'Issue', 'Fix', 'URLs'], rows }] : [],
    ),
    paragraph(notCheckedInBrief(report)),
  ];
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
  const rows = pages.map(({ url, why, answer }) =>
    [addressOn(origin, url), why, answer].map((cell) => ({ text: [cell] })),
  );
  return [
    ...section(
      'Appendix: the pages that we requested',
      rows.length > 0 ? [{ kind: 'table', head: ['Page', 'Why', 'Result'], rows }] : [],
    ),
    ...section('Appendix: robots.txt as we found it', file ? [{ kind: 'code', text: file }] : []),
  ];
}

interface Options {
  author: string;
  hasAppendix?: boolean;
}

export function auditDocument(report: Presentation, enclosures: Enclosures, options: Options): ClientDocument {
  const { origin, at, bot, opening, issues, aiStance, passed, unchecked, intended } = report;
  return {
    kind: 'Crawl and indexing audit',
    title: [verbatim(origin.replace(/^https:\/\//, ''), 300)],
    byline: byline(options.author, formatDate(at), `for ${botLabel(botNamed(bot))}`),
    front: front(report),
    blocks: [
      ...noteOn(WHOLE_REPORT, report),
      ...section(
        'Issues',
        issues.map((issue, place) => issueSection(issue, place + 1, report, enclosures)),
      ),
      ...section('One robots.txt with the fixes', fixesSection(issues, enclosures.fixes)),
      ...progressSection(report),
      ...section('AI bots', aiStance ? [paragraph([aiStance])] : []),
      ...section('What was checked', [
        paragraph(
          say`We checked the site on ${formatUtc(at)}, from a browser without cookies. It may treat crawlers differently.`,
        ),
        ...bullets([opening, ...passed]),
      ]),
      ...section('Not checked', bullets(unchecked)),
      ...notesSection(report),
      ...section('Marked as intended', bullets(intended.map(({ issue, mark }) => briefRow(issue, mark.note)))),
      ...(options.hasAppendix ? appendix(report) : []),
    ],
  };
}
