import type { Severity } from '../issues/entry';
import { SEVERITY_LABELS } from '../issues/entry';
import type { Affected, AuditIssue } from '../stored/audit-record';
import { type Block, bullets, type ClientDocument, paragraph, preparedBy, type Shade, section } from '../text/document';
import { formatNumber, formatUtc } from '../text/format';
import { type Sentence, say, verbatim } from '../text/sentence';
import { describeAudit, issueTitle, type Presentation, WHOLE_REPORT } from './presentation';
import { addressOn } from './rule-issues';

const SHADES: Record<Severity, Shade> = { critical: 'bad', high: 'bad', medium: 'warn', low: 'muted', note: 'muted' };

/** The user's own words, a paragraph for each of their lines. */
function noteOn(id: string, { notes }: Presentation): Block[] {
  const lines = (notes.find((note) => note.id === id)?.text ?? '').split('\n').filter((line) => line.trim());
  return lines.map((line, at) => paragraph([line.trim()], at === 0 ? 'Our note:' : undefined));
}

function changeOf(id: string, { progress }: Presentation): string {
  if (progress?.newIds.includes(id)) return ', new';
  return progress?.spreadIds.includes(id) ? ', on more URLs' : '';
}

function entryFor(issue: AuditIssue, report: Presentation, number?: number): Block {
  const { id, severity, evidence, fix, lines } = issue;
  const label = SEVERITY_LABELS[severity];
  return {
    kind: 'entry',
    id,
    label: `${number ? `${number}. ` : ''}${label}${changeOf(id, report)}`,
    shade: SHADES[severity],
    title: issueTitle(issue),
    blocks: [
      ...bullets(evidence),
      paragraph(fix, severity === 'note' ? 'What to do:' : 'Fix:'),
      ...(lines ? [{ kind: 'code', text: lines } as const] : []),
      ...noteOn(id, report),
    ],
  };
}

/** The lists that the issue itself does not show whole. */
function affectedBy({ affected, evidence }: AuditIssue, at: number): Block[] {
  const shown = new Set(evidence.map((each) => JSON.stringify(each)));
  const addsSomething = ({ rows }: Affected): boolean => rows.some((row) => !shown.has(JSON.stringify(row)));
  return affected
    .filter(addsSomething)
    .flatMap(({ claim, total, rows }) => [
      { kind: 'subheading', text: say`Issue ${at + 1}: ${claim}` },
      ...bullets([...rows, ...(total > rows.length ? [say`And ${formatNumber(total - rows.length)} more.`] : [])]),
    ]);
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

function intendedRow({ issue, mark: { note } }: Presentation['intended'][number]): Sentence {
  const { rule } = issue;
  return say`${issueTitle(issue)}${rule ? say`, by ${verbatim(rule.text)}` : ''}.${note && ` ${note}`}`;
}

function pageTable({ pages, origin }: Presentation): Block[] {
  const rows = pages.map(({ url, why, answer }) =>
    [addressOn(origin, url), why, answer].map((cell) => ({ text: [cell] })),
  );
  return rows.length > 0 ? [{ kind: 'table', head: ['Page', 'Why', 'Result'], rows }] : [];
}

export function auditDocument(report: Presentation, author: string): ClientDocument {
  const { origin, summary, issues, noteIssues, aiStance, passed, unchecked, file } = report;
  return {
    title: say`Crawl audit of ${verbatim(origin)}`,
    byline: `${preparedBy(author)}Checked on ${describeAudit(report)}, from a browser without cookies. A site may treat crawlers differently.`,
    blocks: [
      { kind: 'summary', items: summary },
      ...noteOn(WHOLE_REPORT, report),
      ...section(
        'Issues',
        issues.map((each, at) => entryFor(each, report, at + 1)),
      ),
      ...progressSection(report),
      ...section('AI bots', aiStance ? [paragraph([aiStance])] : []),
      ...section('Passed', bullets(passed)),
      ...section('Not checked', bullets(unchecked)),
      ...section(
        'Appendix: notes',
        noteIssues.map((each) => entryFor(each, report)),
      ),
      ...section('Appendix: what is intended', bullets(report.intended.map(intendedRow))),
      ...section('Appendix: what is affected', issues.flatMap(affectedBy)),
      ...section('Appendix: the pages that we requested', pageTable(report)),
      ...section('Appendix: robots.txt', file ? [{ kind: 'code', text: file }] : []),
    ],
  };
}
