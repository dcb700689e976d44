// What goes with a report and needs the site's lists: one robots.txt with its fixes, and the CSV of its URLs.

import { botNamed } from '../bots/lookup';
import { fileOrEmpty } from '../compare/versions';
import { fileStatus, rulesAreKnown } from '../crawl/file-status';
import type { Snapshot } from '../crawl/snapshot';
import type { Cell } from '../import/rows/numbers';
import { CATALOGUE } from '../issues/catalogue';
import { SEVERITY_LABELS } from '../issues/entry';
import { groupKey } from '../list/list-issues';
import { imageCrawlerOf } from '../page/checks/images';
import { lineText } from '../robots/source-lines';
import type { Audit, AuditIssue } from '../stored/audit-record';
import type { Task } from '../task';
import { count } from '../text/format';
import { plainText, type Sentence } from '../text/sentence';
import { shorten } from '../text/site-text';
import { hideCredentials } from '../urls/web-url';
import { type AllFixes, allFixes } from './all-fixes';
import { fileInUse, type ListFacts } from './facts';
import { rankedIndexes, urlAt } from './page-issues';
import { unitName } from './presentation';
import { byBlockingRule } from './results';

const LINES_KEPT = 1000;
const LONGEST_LINE = 300;

/** The copy of robots.txt that an audit keeps for its appendix. */
export function numberedFile(snapshot: Snapshot): string | undefined {
  if (fileStatus(snapshot) !== 'file') return undefined;
  const file = fileOrEmpty(snapshot.outcome);
  const lines = file.lineStarts
    .slice(0, LINES_KEPT)
    .map((_, at) => `${String(at + 1).padStart(4)}  ${shorten(hideCredentials(lineText(file, at + 1)), LONGEST_LINE)}`);
  const more = file.lineStarts.length - lines.length;
  return [...lines, ...(more > 0 ? [`And ${count(more, 'more line')}.`] : [])].join('\n');
}

/** An audit, with only the issues that its report shows. */
export type Reported = Pick<Audit, 'origin' | 'bot' | 'file' | 'figures' | 'issues'>;

export interface Enclosures {
  /** Absent where robots.txt is no longer what the audit read, or cannot be read. */
  fixes?: AllFixes;
  /** For each issue, how many URLs the CSV has, and how many the audit counted. */
  urls: { id: AuditIssue['id']; given: number; total: number }[];
}

export function* enclosuresOf(facts: ListFacts, { file, issues }: Reported): Task<Enclosures> {
  const snapshot = fileInUse(facts);
  const isAsAudited = rulesAreKnown(snapshot) && numberedFile(snapshot) === file;
  return {
    fixes: isAsAudited ? yield* allFixes(facts, issues, fileOrEmpty(snapshot.outcome)) : undefined,
    urls: issues.map((issue) => {
      const { urls, total } = issueUrls(facts, issue);
      return { id: issue.id, given: urls.length, total };
    }),
  };
}

// An audit keeps only its issues' first URLs, so the rest come from the site's lists and pages.
interface IssueUrl {
  url: string;
  clicks?: number;
  detail?: Sentence;
}

export interface IssueUrls {
  urls: IssueUrl[];
  /** How many the audit counted. It is more than `urls` holds where the rest can no longer be told. */
  total: number;
}

/** A row that is about a URL begins with it. */
function urlIn(origin: string, row: Sentence): IssueUrl[] {
  const [first, ...rest] = row.filter((part) => part !== '');
  if (typeof first !== 'object' || !/^(\/|https?:)/.test(first.text)) return [];
  const detail = plainText(rest).replace(/^[:,.]? /, '');
  return [{ url: first.text.startsWith('/') ? origin + first.text : first.text, detail: [detail] }];
}

/** What the audit itself holds. */
function keptUrls(origin: string, { urls, counted, rows, total }: AuditIssue): IssueUrls {
  const first = new Map(counted?.first.map((each) => [each.url, each]));
  const known =
    urls?.map((url) => first.get(url) ?? { url }) ?? counted?.first ?? rows.flatMap((row) => urlIn(origin, row));
  return { urls: known, total: known.length > 0 ? Math.max(known.length, counted?.urls ?? total) : 0 };
}

/** Undefined unless the lists and pages still give just what the audit counted. */
function countedUrls(facts: ListFacts, { counted, urls: kept = [] }: AuditIssue): IssueUrl[] | undefined {
  if (!counted) return undefined;
  const groups = facts.issues.groups.filter((group) => counted.groups.includes(groupKey(group)));
  const urls = groups.flatMap((group) => rankedIndexes(facts, group).map((index) => urlAt(facts, group, index)));
  const clicks = groups.reduce((sum, { stakes }) => sum + (stakes.clicks ?? 0), 0);
  const found = new Set(urls.map(({ url }) => url));
  const isSame =
    urls.length === counted.urls && Math.abs(clicks - counted.clicks) < 1 && kept.every((url) => found.has(url));
  return isSame ? urls : undefined;
}

/** The sitemaps' images are in no list. */
function blockedImages(facts: ListFacts, { issue, rule, total }: AuditIssue): IssueUrl[] {
  if (issue !== 'blocked-image' || !rule) return [];
  const [, urls = []] =
    byBlockingRule(facts, facts.sitemaps?.images ?? [], imageCrawlerOf(botNamed(facts.bot))).find(
      ([{ snapshot, line }]) => snapshot.origin === rule.origin && line === rule.line,
    ) ?? [];
  return total === urls.length ? urls.map((url) => ({ url: hideCredentials(url) })) : [];
}

function issueUrls(facts: ListFacts, issue: AuditIssue): IssueUrls {
  const counted = countedUrls(facts, issue);
  const urls = [...(counted ?? []), ...blockedImages(facts, issue)];
  return urls.length > 0 && (counted || !issue.counted) ? { urls, total: urls.length } : keptUrls(facts.origin, issue);
}

/** The header and the rows of the report's CSV. An issue has the number that it has in the report. */
export function issueUrlTable(facts: ListFacts, report: Reported): { header: string[]; rows: Cell[][] } {
  const rows: Cell[][] = [];
  for (const [at, each] of report.issues.entries()) {
    const { urls, total } = issueUrls(facts, each);
    const start = [at + 1, SEVERITY_LABELS[each.severity], CATALOGUE[each.issue].name, each.rule?.text ?? ''];
    for (const { url, clicks = '', detail = [] } of urls)
      rows.push([...start, url, report.figures?.clicks ? clicks : '', plainText(detail)]);
    if (total > urls.length) rows.push([...start, '', '', `${total - urls.length} more URLs are no longer known.`]);
  }
  return { header: ['No.', 'Severity', 'Issue', 'Rule', 'URL', unitName(report), 'Detail'], rows };
}
