// The issues of the site's URLs, reported once for each issue and cause.

import { isFixedInLinks, pageEntry } from '../issues/page-issues';
import { decisionAt } from '../list/judge-list';
import { groupKey, type IssueGroup } from '../list/list-issues';
import { stakesOf } from '../list/stakes';
import type { PageIssue, RulePlace } from '../page/checks/check';
import type { Counted } from '../stored/audit-record';
import { andMore, count, formatNumber, formatShare, formatUtc, listSome } from '../text/format';
import { joinSentences } from '../text/join-sentences';
import { plainText, type Sentence, say } from '../text/sentence';
import { hideCredentials } from '../urls/web-url';
import type { ListFacts } from './facts';
import {
  type AuditResults,
  auditIssue,
  type FoundIssue,
  type IssueParts,
  MOST_ALLOWED,
  ROWS_KEPT,
  ruleIssue,
} from './results';
import { address, withClicks } from './wording';

/** A mark of "intended" covers these. A rule is marked as a whole, so its issue needs fewer. */
const URLS_KEPT = 1000;

/** The home page, the key URLs, and then those with most clicks. */
export function rankedIndexes({ evidence, origin }: ListFacts, { indexes }: IssueGroup): number[] {
  const { listing, keyUrls } = evidence;
  const { clicks } = stakesOf(listing);
  const leading = new Set([`${origin}/`, ...keyUrls.keys()].map((url) => listing.list.indexOfUrl(url)));
  const own = new Set(indexes);
  const first = [...leading].filter((index): index is number => own.has(index!));
  const rest = indexes.filter((index) => !leading.has(index));
  return [...first, ...(clicks.length > 0 ? rest.sort((a, b) => clicks[b]! - clicks[a]!) : rest)];
}

/** What the title does not say of why it matters. */
function describeStakes(facts: ListFacts, { indexes, stakes }: IssueGroup): Sentence {
  const { sitemapUrls = 0, sitemapShare = 0, clicks = 0, earlierClicks = 0 } = stakes;
  const isEstimate = sitemapShare > sitemapUrls / stakesOf(facts.evidence.listing).sitemapSize;
  const share = `${isEstimate ? 'by our sample, about ' : ''}${formatShare(sitemapShare, 1)} of their URLs`;
  const isOne = indexes.length === 1;
  const parts = [
    stakes.hasKeyUrl && !stakes.hasHomePage && 'a key URL',
    sitemapUrls > 0 &&
      (isOne && !isEstimate ? 'in a sitemap' : `${formatNumber(sitemapUrls)} in the sitemaps (${share})`),
    stakes.isMapped && `${isOne ? '' : 'one or more '}in a redirect map`,
    stakes.isIndexed &&
      (isOne ? 'indexed, as Search Console shows' : 'one or more that Search Console shows as indexed'),
  ].filter((part) => typeof part === 'string');
  const sentences = [
    parts.length > 0 &&
      say`It affects ${count(indexes.length, 'URL')}, ${isOne ? 'which is' : 'including'} ${listSome(parts)}.`,
    earlierClicks > clicks &&
      say`In the export’s earlier period, ${isOne ? 'it' : 'they'} had ${formatNumber(Math.round(earlierClicks))} visits.`,
    stakes.areUtilityPages && say`Carts, logins, accounts and site searches are usually kept out on purpose.`,
  ];
  return joinSentences(sentences, ' ');
}

/** The issue as one URL of its group has it. Undefined for a blocked URL that was not requested. */
function issueAt({ issues }: ListFacts, { issue }: IssueGroup, index: number): PageIssue | undefined {
  return issues.checks.get(index)?.issues.find(({ id, rule }) => id === issue.id && rule?.line === issue.rule?.line);
}

export function urlAt(facts: ListFacts, group: IssueGroup, index: number): Counted['first'][number] {
  const { listing } = facts.evidence;
  const { clicks, inlinksAt } = stakesOf(listing);
  const own = issueAt(facts, group, index);
  const checkedAt = facts.issues.checks.get(index)?.served.at ?? facts.startedAt;
  const age = checkedAt < facts.startedAt ? `, as checked on ${formatUtc(checkedAt)}` : '';
  const links = isFixedInLinks(group.issue.id) && inlinksAt?.(index);
  const details = [
    // The rule is told once, for all.
    own && own.id !== 'blocked' && say`${own.detail}${age}`,
    links && say`Linked from ${address(facts, links.from)}${andMore(links.count)}`,
  ];
  const url = hideCredentials(listing.list.urls[index]!);
  return { url, clicks: clicks[index] ?? 0, detail: joinSentences(details, '. ') };
}

function countedIn(facts: ListFacts, group: IssueGroup, ranked: readonly number[]): Counted {
  const { listing } = facts.evidence;
  const sources = listing.parts.filter(({ content }) => content.kind !== 'own');
  return {
    groups: [groupKey(group)],
    urls: ranked.length,
    clicks: group.stakes.clicks ?? 0,
    hasUnlisted: ranked.some((index) => sources.every(({ firstRow }) => firstRow[index] === -1)),
    first: ranked.slice(0, ROWS_KEPT).map((index) => urlAt(facts, group, index)),
  };
}

/** The group's rule, with all that it blocks: the URLs themselves, or what they load or lead to. */
function ruleOf(facts: ListFacts, group: IssueGroup, ranked: readonly number[]): RulePlace {
  const rule = group.issue.rule!;
  const { urls } = facts.evidence.listing.list;
  const blockedAt = (index: number): string[] => issueAt(facts, group, index)?.rule?.blocks?.urls ?? [urls[index]!];
  const blocked = [...new Set(ranked.slice(0, MOST_ALLOWED + 1).flatMap(blockedAt))];
  return { ...rule, blocks: { bot: rule.blocks?.bot ?? facts.bot, urls: blocked } };
}

const KEEP_BLOCKED: Sentence = ['Keep the rule, unless these pages should be in search. Take them out of any sitemap.'];

/** What a block hides there is then a noindex, and no redirect or 404. */
function servesPage({ issues }: ListFacts, index: number): boolean {
  const { hops, response } = issues.checks.get(index)!.served;
  return hops.length === 0 && response?.status === 200;
}

function issueFor(facts: ListFacts, group: IssueGroup): FoundIssue {
  const { issue, stakes, tier } = group;
  const { listing, verdicts } = facts.evidence;
  const indexes = rankedIndexes(facts, group);
  const urls = indexes.slice(0, issue.rule ? ROWS_KEPT : URLS_KEPT).map((index) => listing.list.urls[index]!);
  const { name, aspect } = pageEntry(issue.id);
  const first = stakes.hasHomePage ? 'the home page' : address(facts, urls[0]!);
  const title = say`${first}${andMore(indexes.length)}${withClicks(stakesOf(listing), stakes.clicks)}`;
  const doubted = aspect === 'robots' ? indexes.find((index) => decisionAt(verdicts, index).uncertainty) : undefined;
  const parts: IssueParts = {
    issue: issue.id,
    variant: issue.variant,
    gradedBy: stakes,
    title,
    evidence: doubted === undefined ? [] : [[decisionAt(verdicts, doubted).uncertainty!]],
    stakes: describeStakes(facts, group),
    counted: countedIn(facts, group, indexes),
    urls: urls.map(hideCredentials),
    isOnlyInSitemap: Boolean(
      stakes.sitemapUrls && !stakes.clicks && !stakes.earlierClicks && !stakes.hasKeyUrl && !stakes.hasHomePage,
    ),
  };
  if (issue.rule) {
    const fix = stakes.areUtilityPages && aspect === 'robots' ? KEEP_BLOCKED : undefined;
    const outlastsRule = issue.id === 'noindex-hidden' && indexes.some((index) => servesPage(facts, index));
    return ruleIssue(facts, ruleOf(facts, group, indexes), { ...parts, fix, outlastsRule });
  }
  const cause = [group.cause, tier === 'intended' && tier].filter(Boolean).join(' ');
  const markable = { origin: facts.origin, fault: issue.id, lines: [], urls, label: `${name}: ${plainText(title)}` };
  return auditIssue(facts, { ...parts, cause, markable });
}

export function* pageIssues(facts: ListFacts): AuditResults {
  for (const group of facts.issues.groups) yield issueFor(facts, group);
}
