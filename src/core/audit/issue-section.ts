// A report's sections on its issues: each with its cost, its fix and its first URLs, and one robots.txt for all.

import { copiesRules } from '../draft/issue-fix';
import { CATALOGUE } from '../issues/catalogue';
import { SEVERITY_LABELS } from '../issues/entry';
import { isUtilityPage } from '../issues/utility-pages';
import { editableText } from '../robots/exact-text';
import type { AuditIssue } from '../stored/audit-record';
import { type Block, bullets, paragraph, table } from '../text/document';
import { count, formatNumber, formatShare, formatWeight, listSome } from '../text/format';
import { capitalised, joinSentences } from '../text/join-sentences';
import { type Sentence, say, verbatim } from '../text/sentence';
import { hideCredentials } from '../urls/web-url';
import type { AllFixes, Enclosures } from './enclosures';
import { clicksLostTo, explanationOf, issueTitle, isUrgent, type Presentation, unitName } from './presentation';
import { addressOn, inUnit } from './wording';

/** An issue's section and its open row name these. */
export const FIRST_URLS = 4;
const MOST_LINES = 6;
/** The CSV has each URL whole. */
const LONGEST_URL = 160;

/** The user's own words, a paragraph for each of their lines. */
export function noteOn(id: string, { notes }: Presentation): Block[] {
  const lines = (notes.find((note) => note.id === id)?.text ?? '').split('\n').filter((line) => line.trim());
  return lines.map((line, at) => paragraph([line.trim()], at === 0 ? 'Our note:' : undefined));
}

/** For the first page, which has no room for lines of the file. */
export function briefFix(issue: AuditIssue): Sentence {
  const { rule, lines, draftFix, urls } = issue;
  // To open the rule would not bring a noindex page back, and a cart should stay out.
  const isRuleAtFault = issue.issue !== 'noindex-hidden' && (isUrgent(issue) || !urls?.every(isUtilityPage));
  // A fix that cites the rule knows of other rules behind it.
  const citesRule = issue.fix.some((part) => typeof part !== 'string' && part.text === rule?.text);
  if (rule && isRuleAtFault && !citesRule && (draftFix?.kind === 'delete' || draftFix?.kind === 'allow'))
    return say`${draftFix.kind === 'delete' ? 'Remove' : 'Narrow or remove'} ${verbatim(rule.text, 60)}, line ${rule.line}.`;
  if (!lines) return issue.fix;
  const { length } = lines.split('\n');
  return length === 1 ? say`Write ${verbatim(lines, 80)}.` : say`Use the ${length} lines in this issue’s section.`;
}

/** Only an issue of pages has a cost that we can put in figures. */
function costOf(issue: AuditIssue, report: Presentation): Block[] {
  const { counted, stakes } = issue;
  if (!counted) return [];
  const all = report.figures?.clicks;
  const unless = clicksLostTo(issue, report) === undefined ? ', which we do not count as at risk' : '';
  const have = counted.urls === 1 ? 'It has' : 'They have';
  const clicks =
    all &&
    counted.clicks > 0 &&
    say`${have} ${inUnit(all.unit, formatWeight(counted.clicks, all.unit))}, ${formatShare(counted.clicks, all.total)} of all${unless}.`;
  const reach = stakes?.length ? stakes : say`It affects ${count(counted.urls, 'URL')}.`;
  return [paragraph(joinSentences([reach, clicks], ' '), 'What it costs:')];
}

function linesBlock(lines: readonly string[]): Block {
  const more = lines.length - MOST_LINES;
  const shown = [...lines.slice(0, MOST_LINES), ...(more > 0 ? [`# and ${count(more, 'more line')}`] : [])];
  return { kind: 'code', text: shown.map(hideCredentials).join('\n') };
}

function fixBlocks(issue: AuditIssue, { fixes }: Enclosures): Block[] {
  const fix = paragraph(issue.fix, 'Fix:');
  const { added = [] } = fixes?.included.find(({ id }) => id === issue.id) ?? {};
  const { lines } = issue;
  if (lines) {
    const differs = copiesRules(issue.draftFix) && added.some((line) => !lines.split('\n').includes(line));
    const inFile = paragraph(
      say`The robots.txt in this report copies the rules as its other fixes leave them, so it adds:`,
    );
    return [fix, { kind: 'code', text: lines }, ...(differs ? [inFile, linesBlock(added)] : [])];
  }
  if (issue.draftFix?.kind !== 'allow' || added.length === 0) return [fix];
  return [
    paragraph(
      say`${issue.fix} The robots.txt in this report keeps the rule, which still blocks other URLs, new ones too. It adds:`,
      'Fix:',
    ),
    linesBlock(added),
  ];
}

function firstUrls({ counted, rows }: AuditIssue, report: Presentation): Block[] {
  if (!counted) return bullets(rows.slice(0, FIRST_URLS));
  const first = counted.first.slice(0, FIRST_URLS);
  const hasDetails = first.some(({ detail }) => detail.length > 0);
  const hasClicks = counted.clicks > 0;
  return table(
    ['URL', ...(hasDetails ? ['What we saw'] : []), ...(hasClicks ? [unitName(report)] : [])],
    first.map(({ url, clicks, detail }) => [
      [verbatim(addressOn(report.origin, url).text, LONGEST_URL)],
      ...(hasDetails ? [capitalised(detail)] : []),
      ...(hasClicks ? [{ text: [formatNumber(Math.round(clicks))], isNumber: true }] : []),
    ]),
  );
}

function whereTheRestAre(issue: AuditIssue, { urls }: Enclosures): Sentence | undefined {
  const { given, total } = urls.find(({ id }) => id === issue.id)!;
  if (given < total)
    return say`The CSV has ${formatNumber(given)} of the ${count(total, 'URL')}. The site’s data has changed since this audit, so only a new one can give the rest.`;
  if (total > FIRST_URLS) return say`All ${formatNumber(total)} URLs are in the CSV.`;
  return total === 0 && issue.total > FIRST_URLS ? say`And ${formatNumber(issue.total - FIRST_URLS)} more.` : undefined;
}

function changeOf(id: string, { progress }: Presentation): string | undefined {
  if (progress?.newIds.includes(id)) return 'New';
  return progress?.spreadIds.includes(id) ? 'On more URLs' : undefined;
}

export function issueSection(issue: AuditIssue, number: number, report: Presentation, enclosures: Enclosures): Block {
  const rest = whereTheRestAre(issue, enclosures);
  return {
    kind: 'entry',
    title: say`${number}. ${issue.issue === 'robots-error' ? issueTitle(issue) : CATALOGUE[issue.issue].name}`,
    severity: SEVERITY_LABELS[issue.severity],
    remark: changeOf(issue.id, report),
    blocks: [
      paragraph(explanationOf(issue), 'What it is:'),
      ...costOf(issue, report),
      ...fixBlocks(issue, enclosures),
      ...noteOn(issue.id, report),
      ...firstUrls(issue, report),
      ...(rest ? [paragraph(rest)] : []),
    ],
  };
}

/** A longer file is sent beside the report. */
const LONGEST_FILE = 200;

function describeProof({ provedOn }: AllFixes): Sentence {
  const spared =
    provedOn === 1
      ? 'the home page, the only URL that we know to be in use'
      : `any of the ${count(provedOn, 'URL')} that we know to be in use: the home page, and this host’s URLs with clicks, in a sitemap or named as key URLs, apart from carts, logins and searches without clicks`;
  return say`We compared it with today’s file, rule by rule. For no search bot does it newly block ${spared}. It may block or allow other URLs.`;
}

function fileBlocks({ text }: AllFixes): Block[] {
  const lines = editableText(text).trimEnd().split('\n');
  if (lines.length > LONGEST_FILE)
    return [paragraph(say`It has ${count(lines.length, 'line')}, so it comes as a file of its own.`)];
  if (lines.some((line) => hideCredentials(line) !== line))
    return [paragraph(say`It holds a password, so it comes as a file of its own.`)];
  return [{ kind: 'code', text: lines.join('\n') }];
}

/** `fixes` is undefined where the file is no longer the audited one. */
export function fixesSection(issues: readonly AuditIssue[], fixes: AllFixes | undefined): Block[] {
  if (!fixes)
    return issues.some(({ draftFix }) => draftFix)
      ? [paragraph(say`robots.txt is no longer what this audit read. A new audit gives one file with all the fixes.`)]
      : [];
  const { included, excluded, cdn, where } = fixes;
  const numberOf = (id: string): number => issues.findIndex((issue) => issue.id === id) + 1;
  const numbers = included.map(({ id }) => numberOf(id)).sort((a, b) => a - b);
  const left = excluded.map(
    ({ id, reason }) => say`Issue ${numberOf(id)}, ${issueTitle(issues[numberOf(id) - 1]!)}. ${reason}`,
  );
  if (included.length === 0)
    return left.length > 0
      ? [paragraph(say`We offer no new file, since no fix could go in it.`), ...bullets(left)]
      : [];
  const held = numbers.length === 1 ? 'fix of issue' : 'fixes of issues';
  const notes = `${where ? ` Change it ${where}.` : ''}${cdn ? ` ${cdn}’s lines are left out, since ${cdn} puts them in front of any upload.` : ''}`;
  return [
    paragraph(say`This file has the ${held} ${listSome(numbers, numbers.length)}. ${describeProof(fixes)}${notes}`),
    ...fileBlocks(fixes),
    ...(left.length > 0 ? [paragraph(say`These fixes are not in it:`), ...bullets(left)] : []),
  ];
}
