// The issues of the site's URLs, reported once for each issue and cause.
import { describeImpact } from '../explain/rule-impact';
import { isFixedInLinks, pageEntry } from '../issues/page-issues';
import { decisionAt } from '../list/judge-list';
import type { IssueGroup } from '../list/list-issues';
import { stakesOf } from '../list/stakes';
import { andMore, formatNumber, formatShare, formatUtc, formatWeight, listSome } from '../text/format';
import { plainText, type Sentence, type SiteText, say, verbatim } from '../text/sentence';
import { CLICKS_UNIT } from '../text/visit-units';
import { hideCredentials } from '../urls/web-url';
import type { AuditFacts } from './facts';
import { type AuditResult, auditIssue, type FoundIssue, type IssueParts, ROWS_KEPT } from './results';
import { address, ruleIssue } from './rule-issues';

/** A mark of "intended" covers these. A rule is marked as a whole, so its issue needs fewer. */
const URLS_KEPT = 1000;

/** Any unit but our own is a column's name from the user's file, so it is marked as outside text. */
export const inUnit = (unit: string | undefined, text: string): string | SiteText =>
  unit === undefined || unit === CLICKS_UNIT ? text : verbatim(text);

/** The home page, the key URLs, and then those with most clicks. */
function rankedIndexes({ evidence, origin }: AuditFacts, { indexes }: IssueGroup): number[] {
  const { listing, keyUrls } = evidence;
  const { clicks } = stakesOf(listing);
  const leading = new Set([`${origin}/`, ...keyUrls.keys()].map((url) => listing.list.indexOfUrl(url)));
  const own = new Set(indexes);
  const first = [...leading].filter((index): index is number => own.has(index!));
  const rest = indexes.filter((index) => !leading.has(index));
  return [...first, ...(clicks.length > 0 ? rest.sort((a, b) => clicks[b]! - clicks[a]!) : rest)];
}

function titleOf(facts: AuditFacts, { indexes, stakes }: IssueGroup, firstUrl: string): Sentence {
  const { unit, totalClicks } = stakesOf(facts.evidence.listing);
  const first = stakes.hasHomePage ? 'the home page' : address(facts, firstUrl);
  const more = andMore(indexes.length);
  if (!stakes.clicks) return say`${first}${more}`;
  const clicks = inUnit(unit, formatWeight(stakes.clicks, unit!));
  return say`${first}${more}, with ${clicks} (${formatShare(stakes.clicks, totalClicks)} of all)`;
}

/** What the title does not say of why it matters. */
function describeStakes(facts: AuditFacts, { indexes, stakes }: IssueGroup): Sentence[] {
  const { sitemapSize } = stakesOf(facts.evidence.listing);
  const { sitemapUrls = 0, sitemapShare = 0 } = stakes;
  const isEstimate = sitemapShare > sitemapUrls / sitemapSize;
  const share = `${isEstimate ? 'by our sample, about ' : ''}${formatShare(sitemapShare, 1)} of them`;
  const parts = [
    stakes.hasKeyUrl && !stakes.hasHomePage && 'a key URL',
    sitemapUrls > 0 && `${formatNumber(sitemapUrls)} in the sitemaps (${share})`,
    stakes.isMapped && 'one or more in a redirect map',
    stakes.isIndexed && 'one or more that Search Console shows as indexed',
  ].filter((part) => typeof part === 'string');
  const impact = describeImpact({ urls: indexes.length, weight: 0 }, undefined);
  return [
    ...(parts.length > 0
      ? [say`It affects ${impact}${indexes.length > 1 ? ', including' : ':'} ${listSome(parts)}.`]
      : []),
    ...(stakes.areUtilityPages
      ? [say`Carts, logins, accounts and site searches are usually kept out on purpose.`]
      : []),
  ];
}

function rowOf(facts: AuditFacts, { issue }: IssueGroup, index: number): Sentence {
  const { listing } = facts.evidence;
  const { clicks, unit, inlinksAt } = stakesOf(listing);
  const check = facts.issues.checks.get(index);
  const own = check?.issues.find(({ id, rule }) => id === issue.id && rule?.line === issue.rule?.line);
  // The rule is told once, for all.
  const detail = own && own.id !== 'blocked' ? say`: ${own.detail}` : [];
  const weight = clicks[index] ? say` (${inUnit(unit, formatWeight(clicks[index], unit!))})` : [];
  const isOld = detail.length > 0 && check!.served.at < facts.startedAt;
  const date = isOld ? `, as checked on ${formatUtc(check!.served.at)}` : '';
  const links = inlinksAt?.(index);
  const linked =
    links && isFixedInLinks(issue.id) ? say`. Linked from ${address(facts, links.from)}${andMore(links.count)}` : [];
  return say`${address(facts, listing.list.urls[index]!)}${weight}${detail}${date}${linked}`;
}

function issueFor(facts: AuditFacts, group: IssueGroup): FoundIssue {
  const { issue, stakes, tier } = group;
  const { listing, verdicts } = facts.evidence;
  const indexes = rankedIndexes(facts, group);
  const urls = indexes.slice(0, issue.rule ? ROWS_KEPT : URLS_KEPT).map((index) => listing.list.urls[index]!);
  const { name, explanation, aspect } = pageEntry(issue.id);
  const title = titleOf(facts, group, urls[0]!);
  const doubted = aspect === 'robots' ? indexes.find((index) => decisionAt(verdicts, index).uncertainty) : undefined;
  const doubt = doubted === undefined ? [] : [[decisionAt(verdicts, doubted).uncertainty!]];
  const parts: IssueParts = {
    issue: issue.id,
    variant: issue.variant,
    stakes,
    title,
    evidence: [[explanation], ...describeStakes(facts, group), ...doubt],
    rows: indexes.slice(0, ROWS_KEPT).map((index) => rowOf(facts, group, index)),
    total: indexes.length,
    urls: urls.map(hideCredentials),
    isOnlyInSitemap: Boolean(stakes.sitemapUrls && !stakes.clicks && !stakes.hasKeyUrl && !stakes.hasHomePage),
  };
  if (issue.rule) return ruleIssue(facts, issue.rule, parts);
  const cause = [group.cause, tier === 'intended' && tier].filter(Boolean).join(' ');
  const label = `${name}: ${plainText(title)}`;
  return auditIssue(facts, {
    ...parts,
    cause,
    markable: { origin: facts.origin, fault: issue.id, lines: [], urls, label },
  });
}

export function* pageIssues(facts: AuditFacts): Iterable<AuditResult> {
  for (const group of facts.issues.groups) yield issueFor(facts, group);
}
