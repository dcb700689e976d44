// All the URLs of a report's issues. An audit keeps only the first, so the rest come from the site's lists and pages.
import { botNamed } from '../bots/lookup';
import type { Cell } from '../import/rows/numbers';
import { CATALOGUE } from '../issues/catalogue';
import { SEVERITY_LABELS } from '../issues/entry';
import { groupKey } from '../list/list-issues';
import { imageCrawlerOf } from '../page/checks/images';
import type { Audit, AuditIssue } from '../stored/audit-record';
import { plainText, type Sentence } from '../text/sentence';
import { hideCredentials } from '../urls/web-url';
import type { ListFacts } from './facts';
import { rankedIndexes, urlAt } from './page-issues';
import { unitName } from './presentation';
import { byBlockingRule } from './rule-issues';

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
function keptUrls(origin: string, { urls, counted, affected }: AuditIssue): IssueUrls {
  const inRows = affected.flatMap(({ rows }) => rows.flatMap((row) => urlIn(origin, row)));
  const known = urls?.map((url) => counted?.first.find((each) => each.url === url) ?? { url }) ?? inRows;
  return {
    urls: known,
    total: known.length > 0 ? Math.max(known.length, counted?.urls ?? affected[0]?.total ?? 0) : 0,
  };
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
function blockedImages(facts: ListFacts, { issue, rule, affected }: AuditIssue): IssueUrl[] {
  if (issue !== 'blocked-image' || !rule) return [];
  const [, urls = []] =
    byBlockingRule(facts, facts.sitemaps?.images ?? [], imageCrawlerOf(botNamed(facts.bot))).find(
      ([{ snapshot, line }]) => snapshot.origin === rule.origin && line === rule.line,
    ) ?? [];
  return affected.some(({ total }) => total === urls.length) ? urls.map((url) => ({ url: hideCredentials(url) })) : [];
}

export function issueUrls(facts: ListFacts, issue: AuditIssue): IssueUrls {
  const counted = countedUrls(facts, issue);
  const urls = [...(counted ?? []), ...blockedImages(facts, issue)];
  return urls.length > 0 && (counted || !issue.counted) ? { urls, total: urls.length } : keptUrls(facts.origin, issue);
}

/** The header and the rows of the report's CSV. An issue has the number that it has in the report. */
export function issueUrlTable(
  facts: ListFacts,
  report: Pick<Audit, 'issues' | 'figures'>,
): { header: string[]; rows: Cell[][] } {
  return {
    header: ['No.', 'Severity', 'Issue', 'Rule', 'URL', unitName(report), 'Detail'],
    rows: report.issues.flatMap((each, at) => {
      const { issue, severity, rule } = each;
      const { urls, total } = issueUrls(facts, each);
      const start = [at + 1, SEVERITY_LABELS[severity], CATALOGUE[issue].name, rule?.text ?? ''];
      const rest =
        total > urls.length ? [[...start, '', '', `${total - urls.length} more URLs are no longer known.`]] : [];
      return [
        ...urls.map(({ url, clicks = '', detail = [] }) => [
          ...start,
          url,
          report.figures?.clicks ? clicks : '',
          plainText(detail),
        ]),
        ...rest,
      ];
    }),
  };
}
