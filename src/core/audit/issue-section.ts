// One issue as a client reads it: what it is, what it costs, the fix, and its first URLs.
import { CATALOGUE } from '../issues/catalogue';
import { SEVERITY_LABELS } from '../issues/entry';
import type { AuditIssue } from '../stored/audit-record';
import { type Block, bullets, paragraph } from '../text/document';
import { count, formatNumber, formatShare, formatWeight } from '../text/format';
import { capitalised, joinSentences } from '../text/join-sentences';
import { plainText, type Sentence, say, verbatim } from '../text/sentence';
import { hideCredentials } from '../urls/web-url';
import type { Enclosures } from './enclosures';
import { inUnit, STAKES_OPENING } from './page-issues';
import { clicksLostTo, explanationOf, issueTitle, type Presentation, unitName } from './presentation';
import { FIRST_URLS } from './results';
import { addressOn } from './rule-issues';

const MOST_LINES = 6;
/** The CSV has each URL whole. */
const LONGEST_URL = 160;

/** The user's own words, a paragraph for each of their lines. */
export function noteOn(id: string, { notes }: Presentation): Block[] {
  const lines = (notes.find((note) => note.id === id)?.text ?? '').split('\n').filter((line) => line.trim());
  return lines.map((line, at) => paragraph([line.trim()], at === 0 ? 'Our note:' : undefined));
}

/** Some fixes in audits of released versions begin with "Nothing", which tells a client nothing. */
const fixOf = ({ issue, fix }: AuditIssue): Sentence =>
  plainText(fix).startsWith('Nothing') ? [CATALOGUE[issue].fix] : fix;

/** For the first page, which has no room for lines of the file. */
export function briefFix(issue: AuditIssue, origin: string): Sentence {
  const { rule, lines, draftFix } = issue;
  if (rule && (draftFix?.kind === 'delete' || draftFix?.kind === 'allow'))
    return say`${draftFix.kind === 'delete' ? 'Remove' : 'Narrow or remove'} ${verbatim(rule.text, 60)}, line ${rule.line}.`;
  if (rule && rule.origin !== origin)
    return say`Narrow or remove ${verbatim(rule.text, 60)} on ${verbatim(rule.origin)}.`;
  if (!lines) return fixOf(issue);
  const { length } = lines.split('\n');
  return length === 1 ? say`Write ${verbatim(lines, 80)}.` : say`Use the ${length} lines in this issue’s section.`;
}

function describe(issue: AuditIssue, report: Presentation): { what: Sentence[]; cost: Sentence[] } {
  const { counted, title } = issue;
  const { explanation } = CATALOGUE[issue.issue];
  const facts = explanationOf(issue).filter((each) => plainText(each) !== explanation);
  const isTitled = issue.issue === 'robots-error' && facts.length > 0;
  if (!counted) return { what: isTitled ? facts : [[...capitalised(title), '.'], ...facts], cost: [[explanation]] };
  const stakes = facts.filter((each) => plainText(each).startsWith(STAKES_OPENING));
  const all = report.figures?.clicks;
  const unless = clicksLostTo(issue, report) === undefined ? ', which we do not count as at risk' : '';
  const have = counted.urls === 1 ? 'It has' : 'They have';
  const clicks =
    all && counted.clicks > 0
      ? say`${have} ${inUnit(all.unit, formatWeight(counted.clicks, all.unit))}, ${formatShare(counted.clicks, all.total)} of all${unless}.`
      : [];
  return {
    what: [[explanation], ...facts.filter((each) => !stakes.includes(each))],
    cost: [stakes[0] ?? say`${STAKES_OPENING} ${count(counted.urls, 'URL')}.`, clicks],
  };
}

function linesBlock(lines: readonly string[]): Block {
  const more = lines.length - MOST_LINES;
  const shown = [...lines.slice(0, MOST_LINES), ...(more > 0 ? [`# and ${count(more, 'more line')}`] : [])];
  return { kind: 'code', text: shown.map(hideCredentials).join('\n') };
}

function fixBlocks(issue: AuditIssue, { fixes }: Enclosures): Block[] {
  const fix = paragraph(fixOf(issue), 'Fix:');
  if (issue.lines) return [fix, { kind: 'code', text: issue.lines }];
  const { added = [] } = fixes?.included.find(({ id }) => id === issue.id) ?? {};
  if (issue.draftFix?.kind !== 'allow' || added.length === 0) return [fix];
  return [
    paragraph(say`${fixOf(issue)} The robots.txt in this report keeps the rule, and adds:`, 'Fix:'),
    linesBlock(added),
  ];
}

function firstUrls({ counted, affected }: AuditIssue, report: Presentation): { blocks: Block[]; shown: number } {
  if (!counted) {
    const rows = affected.flatMap((each) => each.rows).slice(0, FIRST_URLS);
    return { blocks: bullets(rows), shown: rows.length };
  }
  const hasDetails = counted.first.some(({ detail }) => detail.length > 0);
  const hasClicks = counted.clicks > 0;
  const rows = counted.first.map(({ url, clicks, detail }) => [
    { text: [verbatim(addressOn(report.origin, url).text, LONGEST_URL)] },
    ...(hasDetails ? [{ text: capitalised(detail) }] : []),
    ...(hasClicks ? [{ text: [formatNumber(Math.round(clicks))], isNumber: true }] : []),
  ]);
  const head = ['URL', ...(hasDetails ? ['What we saw'] : []), ...(hasClicks ? [unitName(report)] : [])];
  return { blocks: [{ kind: 'table', head, rows }], shown: rows.length };
}

function whereTheRestAre({ id, affected }: AuditIssue, shown: number, { urls }: Enclosures): Block[] {
  const { given, total } = urls.find((each) => each.id === id)!;
  if (given < total)
    return [
      paragraph(
        say`The CSV has ${formatNumber(given)} of the ${count(total, 'URL')}. The site’s data has changed since this audit, so only a new one can give the rest.`,
      ),
    ];
  if (total > shown) return [paragraph(say`All ${formatNumber(total)} URLs are in the CSV.`)];
  const more = total > 0 ? 0 : affected.reduce((sum, each) => sum + each.total, 0) - shown;
  return more > 0 ? [paragraph(say`And ${formatNumber(more)} more.`)] : [];
}

function changeOf(id: string, { progress }: Presentation): string | undefined {
  if (progress?.newIds.includes(id)) return 'New';
  return progress?.spreadIds.includes(id) ? 'On more URLs' : undefined;
}

export function issueSection(issue: AuditIssue, number: number, report: Presentation, enclosures: Enclosures): Block {
  const { what, cost } = describe(issue, report);
  const { blocks, shown } = firstUrls(issue, report);
  return {
    kind: 'entry',
    title: say`${number}. ${issue.issue === 'robots-error' ? issueTitle(issue) : CATALOGUE[issue.issue].name}`,
    severity: SEVERITY_LABELS[issue.severity],
    remark: changeOf(issue.id, report),
    blocks: [
      paragraph(joinSentences(what, ' '), 'What it is:'),
      paragraph(joinSentences(cost, ' '), 'What it costs:'),
      ...fixBlocks(issue, enclosures),
      ...noteOn(issue.id, report),
      ...blocks,
      ...whereTheRestAre(issue, shown, enclosures),
    ],
  };
}
