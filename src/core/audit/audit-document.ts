import type { Severity } from '../issues/entry';
import { SEVERITY_LABELS } from '../issues/severity';
import type { Affected, AuditFinding } from '../stored/audit-record';
import { type Block, bullets, type ClientDocument, paragraph, preparedBy, type Shade, section } from '../text/document';
import { formatNumber, formatUtc } from '../text/format';
import { type Sentence, say, verbatim } from '../text/sentence';
import { describeAudit, findingTitle, type Presentation, WHOLE_REPORT } from './presentation';
import { addressOn } from './rule-findings';

const SHADES: Record<Severity, Shade> = { critical: 'bad', high: 'bad', medium: 'warn', low: 'muted', note: 'muted' };

/** The user's own words, a paragraph for each of their lines. */
function noteOn(id: string, { notes }: Presentation): Block[] {
  const lines = (notes.find((note) => note.id === id)?.text ?? '').split('\n').filter((line) => line.trim());
  return lines.map((line, at) => paragraph([line.trim()], at === 0 ? 'Our note:' : undefined));
}

function entryFor(finding: AuditFinding, report: Presentation, number?: number): Block {
  const { id, severity, evidence, fix, lines } = finding;
  const label = SEVERITY_LABELS[severity];
  return {
    kind: 'entry',
    id,
    label: `${number ? `${number}. ` : ''}${label}${report.progress?.newIds.includes(id) ? ', new' : ''}`,
    shade: SHADES[severity],
    title: findingTitle(finding),
    blocks: [
      ...bullets(evidence),
      paragraph(fix, severity === 'note' ? 'If it is not meant:' : 'Fix:'),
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
      { kind: 'subheading', text: say`Issue ${at + 1}: ${claim}` },
      ...bullets([...rows, ...(total > rows.length ? [say`And ${formatNumber(total - rows.length)} more.`] : [])]),
    ]);
}

function progressSection({ progress }: Presentation): Block[] {
  if (!progress) return [];
  const listed = (findings: readonly AuditFinding[]): Block[] =>
    bullets(findings.map((each) => say`${SEVERITY_LABELS[each.severity]}: ${findingTitle(each)}`));
  const since = formatUtc(progress.since);
  return [
    ...section(`Fixed since ${since}`, listed(progress.fixed)),
    ...section(`Found on ${since}, and not checked again`, listed(progress.notRechecked)),
  ];
}

function intendedRow({ finding, mark: { note } }: Presentation['intended'][number]): Sentence {
  const { rule } = finding;
  return say`${findingTitle(finding)}${rule ? say`, by ${verbatim(rule.text)}` : ''}.${note && ` ${note}`}`;
}

function pageTable({ pages, origin }: Presentation): Block[] {
  const rows = pages.map(({ url, why, answer }) =>
    [addressOn(origin, url), why, answer].map((cell) => ({ text: [cell] })),
  );
  return rows.length > 0 ? [{ kind: 'table', head: ['Page', 'Why', 'Result'], rows }] : [];
}

export function auditDocument(report: Presentation, author: string): ClientDocument {
  const { origin, summary, findings, remarks, aiStance, passed, unchecked, file } = report;
  return {
    title: say`Crawl audit of ${verbatim(origin)}`,
    byline: `${preparedBy(author)}Checked on ${describeAudit(report)}, from a browser without cookies. A site may treat crawlers differently.`,
    blocks: [
      { kind: 'summary', items: summary },
      ...noteOn(WHOLE_REPORT, report),
      ...section(
        'Issues',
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
