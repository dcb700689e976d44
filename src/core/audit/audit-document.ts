import type { Affected, AuditFinding, Harm } from '../stored/audit-record';
import { type Block, bullets, type ClientDocument, paragraph, preparedBy, type Shade, section } from '../text/document';
import { formatNumber, formatUtc } from '../text/format';
import { type Sentence, say, verbatim } from '../text/sentence';
import { describeAudit, type Presentation, WHOLE_REPORT } from './presentation';
import { addressOn } from './rule-findings';

const HARM_MARKS: Record<Harm, [label: string, shade: Shade]> = {
  critical: ['Critical', 'bad'],
  high: ['High', 'bad'],
  medium: ['Medium', 'warn'],
  low: ['Low', 'muted'],
  note: ['Note', 'muted'],
};

/** The user's own words, a paragraph for each of their lines. */
function noteOn(id: string, { notes }: Presentation): Block[] {
  const lines = (notes.find((note) => note.id === id)?.text ?? '').split('\n').filter((line) => line.trim());
  return lines.map((line, at) => paragraph([line.trim()], at === 0 ? 'Our note:' : undefined));
}

function entryFor(finding: AuditFinding, report: Presentation, number?: number): Block {
  const { id, harm, title, evidence, fix, lines } = finding;
  const [label, shade] = HARM_MARKS[harm];
  return {
    kind: 'entry',
    id,
    label: `${number ? `${number}. ` : ''}${label}${report.progress?.newIds.includes(id) ? ', new' : ''}`,
    shade,
    title,
    blocks: [
      ...bullets(evidence),
      paragraph(fix, harm === 'note' ? 'To do:' : 'Fix:'),
      ...(lines ? [{ kind: 'code', text: lines } as const] : []),
      ...noteOn(id, report),
    ],
  };
}

/** The lists that the finding itself does not show whole. */
function affectedBy({ affected, evidence }: AuditFinding, at: number): Block[] {
  const shown = new Set(evidence.map((each) => JSON.stringify(each)));
  const addsSomething = ({ rows }: Affected): boolean => rows.some((row) => !shown.has(JSON.stringify(row)));
  return affected
    .filter(addsSomething)
    .flatMap(({ claim, total, rows }) => [
      { kind: 'subheading', text: say`Finding ${at + 1}: ${claim}` },
      ...bullets([...rows, ...(total > rows.length ? [say`And ${formatNumber(total - rows.length)} more.`] : [])]),
    ]);
}

function progressSection({ progress }: Presentation): Block[] {
  if (!progress) return [];
  const listed = (findings: readonly AuditFinding[]): Block[] =>
    bullets(findings.map(({ harm, title }) => say`${HARM_MARKS[harm][0]}: ${title}`));
  const since = formatUtc(progress.since);
  return [
    ...section(`Fixed since ${since}`, listed(progress.fixed)),
    ...section(`Found on ${since}, and not checked again`, listed(progress.notRechecked)),
  ];
}

function intendedRow({ finding: { title, rule }, mark: { note } }: Presentation['intended'][number]): Sentence {
  return say`${title}${rule ? say`, by ${verbatim(rule.text)}` : ''}.${note && ` ${note}`}`;
}

function pageTable({ pages, origin }: Presentation): Block[] {
  const rows = pages.map(({ url, why, answer }) =>
    [addressOn(origin, url), why, answer].map((cell) => ({ text: [cell] })),
  );
  return rows.length > 0 ? [{ kind: 'table', head: ['Page', 'Why', 'Answer'], rows }] : [];
}

export function auditDocument(report: Presentation, author: string): ClientDocument {
  const { origin, summary, findings, remarks, aiStance, passed, unchecked, file } = report;
  return {
    title: say`Crawl audit of ${verbatim(origin)}`,
    byline: `${preparedBy(author)}Checked on ${describeAudit(report)}, from a browser without cookies. A site may answer crawlers differently.`,
    blocks: [
      { kind: 'summary', items: summary },
      ...noteOn(WHOLE_REPORT, report),
      ...section(
        'Findings',
        findings.map((each, at) => entryFor(each, report, at + 1)),
      ),
      ...progressSection(report),
      ...section('AI bots', aiStance ? [paragraph([aiStance])] : []),
      ...section('Passed', bullets(passed)),
      ...section('Not checked', bullets(unchecked)),
      ...section(
        'Appendix: notes',
        remarks.map((each) => entryFor(each, report)),
      ),
      ...section('Appendix: what is intended', bullets(report.intended.map(intendedRow))),
      ...section('Appendix: what is affected', findings.flatMap(affectedBy)),
      ...section('Appendix: the pages that we requested', pageTable(report)),
      ...section('Appendix: robots.txt', file ? [{ kind: 'code', text: file }] : []),
    ],
  };
}
