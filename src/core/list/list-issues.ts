// The issues of a list's URLs, grouped by issue and cause. URLs and the audit both show these.
import type { Snapshots } from '../crawl/judge-url';
import { getOrInsertComputed } from '../get-or-insert';
import { HOST_LIMIT } from '../input-limits';
import { SEVERITY_LABELS, type Severity } from '../issues/entry';
import type { Intent } from '../issues/intended';
import { PAGE_ISSUE_IDS, pageEntry } from '../issues/page-issues';
import { isByStakes, type Stakes, severityOf, worstSeverityFirst } from '../issues/severity';
import { isUtilityPage } from '../issues/utility-pages';
import type { PageIssue, RulePlace, Standing } from '../page/checks/check';
import { type PageReport, pageReport } from '../page/checks/page-report';
import { isIntended, isStockRule, ruleCause } from '../page/checks/rule-place';
import type { ServedPage } from '../page/indexing/facts';
import { checkPage } from '../page/page-check';
import { findPatterns } from '../page/patterns';
import { checkStoredPage, otherOriginsOf, type StoredCheck } from '../page/stored-check';
import type { StoredPages } from '../page/stored-page';
import { type Control, inSlices } from '../task';
import { type Decision, decisionAt, type Verdicts } from './judge-list';
import type { Listing } from './listing';
import { withLoggedRefusals } from './logged-refusals';
import { livingFolder, livingOrigin } from './site-home';
import { checkedSample } from './sitemap-sample';
import { stakesOf } from './stakes';

/** A smaller sample says too little of the whole sitemap. */
const SMALLEST_SAMPLE = 50;

/** All that is stored of a site, as one bot sees it. */
export interface SiteEvidence {
  /** Absent for a list that belongs to no site. */
  site?: string;
  listing: Listing;
  verdicts: Verdicts;
  files: Snapshots;
  pages: StoredPages;
  /** The key URLs that must stay allowed, each with the bots that it names. */
  keyUrls: ReadonlyMap<string, readonly string[]>;
  intent: Intent;
}

/** URLs that share an issue and its cause are parted where it is probably meant for some, so that each gets its own severity. */
type Tier = 'at-stake' | 'utility' | 'note' | 'intended';

export interface IssueGroup {
  /** The rule, the other host or the canonical target, if one is the cause. */
  cause?: string;
  /** As the first of its URLs has it. */
  issue: PageIssue;
  tier: Tier;
  severity: Severity;
  isIntended: boolean;
  indexes: number[];
  stakes: Stakes;
}

export interface UrlIssue extends PageIssue {
  severity: Severity;
  isIntended: boolean;
}

export interface ListIssues {
  /** The worst first. */
  groups: IssueGroup[];
  /** By index, for the URLs that were requested. */
  checks: Map<number, StoredCheck>;
  /** Also for a page that no list holds. */
  checkOf: (served: ServedPage) => StoredCheck;
  /** The worst first, and those that are intended last. */
  issuesAt: (index: number) => UrlIssue[];
  /** The other hosts whose robots.txt the checks need, each with the origin that named it. */
  otherOrigins: Map<string, string>;
  /** Set where the site lives under a path, so that the root is no home page. */
  folder?: string;
}

/** Whether it asks for work. */
export const isOpen = ({ severity, isIntended }: Pick<UrlIssue, 'severity' | 'isIntended'>): boolean =>
  severity !== 'note' && !isIntended;

export const standingOf = ({ severity, isIntended }: Pick<UrlIssue, 'severity' | 'isIntended'>): string =>
  isIntended ? 'Intended' : SEVERITY_LABELS[severity];

/** Names a group by what stays the same in URLs and in the audit, so that the audit's counts can lead to their URLs. */
export function groupKey({ issue, cause = '', tier, severity }: IssueGroup): string {
  const standing = tier === 'intended' ? tier : severity === 'note' ? severity : 'open';
  return `${issue.id} ${standing} ${cause}`;
}

/** The home page of the site, and of the form of its host that it lives on. Without a site, those of all hosts. */
function homePagesOf({ site, listing, pages }: SiteEvidence, folder: string | undefined): string[] {
  if (!site) return listing.list.hosts.map(({ origin }) => `${origin}/`);
  const root = pages.get(`${site}/`);
  return folder ? [folder] : [site, ...(root ? [livingOrigin(root)] : [])].map((origin) => `${origin}/`);
}

function stakesReader(evidence: SiteEvidence, folder: string | undefined): (index: number) => Stakes {
  const { listing, verdicts, keyUrls } = evidence;
  const { clicks, earlierClicks, inSitemap, isLinked, googleReasonAt, mapTargetAt } = stakesOf(listing);
  const { list } = listing;
  const homePages = new Set(homePagesOf(evidence, folder).map((url) => list.indexOfUrl(url)));
  const keyBots = new Map([...keyUrls].map(([url, bots]) => [list.indexOfUrl(url), bots]));
  // Key URLs begin with the root.
  if (folder) keyBots.delete(list.indexOfUrl(`${evidence.site}/`));
  return (index) => ({
    hasHomePage: homePages.has(index),
    hasKeyUrl: keyBots.has(index),
    isWantedBot: keyBots.get(index)?.includes(verdicts.bot.name),
    clicks: clicks[index] ?? 0,
    earlierClicks: earlierClicks[index] ?? 0,
    sitemapUrls: inSitemap[index],
    isIndexed: googleReasonAt(index)?.kind === 'indexed-though-blocked',
    isLinked: isLinked(index),
    isMapped: mapTargetAt(index) !== undefined,
  });
}

/** Gives the check of a stored page, by all that the site's lists and its other pages say of it. */
function pageChecker({ listing, verdicts, files, pages, keyUrls }: SiteEvidence): (served: ServedPage) => StoredCheck {
  const { mapTargetAt, sitemapLinks } = stakesOf(listing);
  const evidence = { bot: verdicts.bot, files, pages, sitemapLinks };
  const patternsOf = findPatterns(pages.values());
  const byLog = withLoggedRefusals(listing, verdicts.bot.name);
  const standingOfPage = (served: ServedPage): Standing => ({
    isKeyUrl: keyUrls.has(served.requested),
    mapTarget: mapTargetAt(listing.list.indexOfUrl(served.requested) ?? -1),
    isEndChecked: pages.has(served.url) && listing.list.indexOfUrl(served.url) !== undefined,
    expectsTargets: true,
    ...patternsOf(served),
  });
  return (served) => byLog(checkStoredPage(served, evidence, standingOfPage(served)));
}

function addStakes(sum: Stakes, own: Stakes): void {
  sum.hasHomePage ||= own.hasHomePage;
  sum.hasKeyUrl ||= own.hasKeyUrl;
  sum.isWantedBot ||= own.isWantedBot;
  sum.isIndexed ||= own.isIndexed;
  sum.isLinked ||= own.isLinked;
  sum.isMapped ||= own.isMapped;
  sum.clicks = (sum.clicks ?? 0) + own.clicks!;
  sum.earlierClicks = (sum.earlierClicks ?? 0) + own.earlierClicks!;
  sum.sitemapUrls = (sum.sitemapUrls ?? 0) + own.sitemapUrls!;
}

/** Gives the group of an issue on one URL, and makes it on first sight. */
function createGrouping({ listing, verdicts, intent }: SiteEvidence) {
  const causes = new Map<RulePlace['snapshot'], Map<number, string>>();
  const byCause = new Map<string | undefined, IssueGroup[]>();

  function causeOf({ rule, host, target }: PageIssue): string | undefined {
    if (!rule) return host ?? target;
    const byLine = getOrInsertComputed(causes, rule.snapshot, () => new Map());
    return getOrInsertComputed(byLine, rule.line, () => ruleCause(rule));
  }

  function tierOf(issue: PageIssue, url: string, stakes: Stakes): Tier {
    // A rule is marked as a whole, so its groups keep their tiers.
    if (!issue.rule && isIntended(issue, url, intent)) return 'intended';
    if (severityOf(issue, stakes, verdicts.bot) === 'note') return 'note';
    return !stakes.hasHomePage && !stakes.hasKeyUrl && isUtilityPage(url) ? 'utility' : 'at-stake';
  }

  function groupOf(issue: PageIssue, index: number, stakes: Stakes): IssueGroup {
    const url = listing.list.urls[index]!;
    const cause = causeOf(issue);
    const tier = tierOf(issue, url, stakes);
    const siblings = getOrInsertComputed(byCause, cause, () => []);
    const known = siblings.find((group) => group.issue.id === issue.id && group.tier === tier);
    if (known) return known;
    const own = { areUtilityPages: tier === 'utility', isStockRule: issue.rule && isStockRule(issue.rule) };
    const isMarked = isIntended(issue, url, intent);
    siblings.push({ cause, issue, tier, severity: 'note', isIntended: isMarked, indexes: [], stakes: own });
    return siblings.at(-1)!;
  }
  return { byCause, groupOf };
}

const FEWEST_LINKED = 5;

/** Sets each group's shares, and with them its severity. */
function grade(groups: IssueGroup[], { listing, verdicts }: SiteEvidence, checks: ListIssues['checks']): void {
  const { totalClicks, totalEarlierClicks, sitemapSize, inlinksAt } = stakesOf(listing);
  let sample: Set<number> | undefined;
  const goesByLinks = inlinksAt && totalClicks === 0 && sitemapSize === 0;
  const linked = new Set(goesByLinks ? [...checks.keys()].filter(inlinksAt) : []);

  function sitemapShare({ issue, indexes, stakes }: IssueGroup): number {
    if (!stakes.sitemapUrls) return 0;
    const proved = stakes.sitemapUrls / sitemapSize;
    // robots.txt has been applied to every URL, so its issues need no estimate.
    if (pageEntry(issue.id).aspect === 'robots') return proved;
    sample ??= checkedSample(listing, verdicts, (index) => checks.has(index));
    if (sample.size < SMALLEST_SAMPLE) return proved;
    return Math.max(proved, indexes.filter((index) => sample!.has(index)).length / sample.size);
  }

  for (const group of groups) {
    group.stakes.clickShare = totalClicks > 0 ? group.stakes.clicks! / totalClicks : 0;
    group.stakes.earlierShare = group.stakes.earlierClicks! / (totalEarlierClicks || 1);
    group.stakes.sitemapShare = sitemapShare(group);
    if (linked.size >= FEWEST_LINKED)
      group.stakes.linkedShare = group.indexes.filter((index) => linked.has(index)).length / linked.size;
    group.severity = severityOf(group.issue, group.stakes, verdicts.bot);
  }
}

const worstGroupFirst = (a: IssueGroup, b: IssueGroup): number =>
  worstSeverityFirst(a, b) ||
  Number(isByStakes(b.issue)) - Number(isByStakes(a.issue)) ||
  Number(b.stakes.hasHomePage) - Number(a.stakes.hasHomePage) ||
  b.stakes.clicks! - a.stakes.clicks! ||
  b.indexes.length - a.indexes.length ||
  PAGE_ISSUE_IDS.indexOf(a.issue.id) - PAGE_ISSUE_IDS.indexOf(b.issue.id);

const NO_ISSUES: readonly PageIssue[] = [];

export async function listIssues(evidence: SiteEvidence, control: Control): Promise<ListIssues> {
  const { site, listing, verdicts, files, pages } = evidence;
  const { list } = listing;
  const { bot } = verdicts;
  const checks = new Map<number, StoredCheck>();
  const otherOrigins = new Map<string, string>();

  const stored = [...pages.values()];
  const checkOf = pageChecker(evidence);
  await inSlices(stored.length, control, (at) => {
    const { requested } = stored[at]!;
    const index = list.indexOfUrl(requested);
    // Of two spellings of one URL, the newer response counts.
    if (index === undefined || (checks.get(index)?.served.at ?? 0) > stored[at]!.at) return;
    const check = checkOf(stored[at]!);
    checks.set(index, check);
    for (const [origin, initiator] of otherOriginsOf(check))
      if (!otherOrigins.has(origin) && otherOrigins.size < HOST_LIMIT) otherOrigins.set(origin, initiator);
  });

  // All URLs that one rule blocks have the same issue until they are requested.
  const byDecision = new Map<Decision, PageIssue[]>();
  function issuesOf(index: number): readonly PageIssue[] {
    const check = checks.get(index);
    if (check) return check.issues;
    const decision = decisionAt(verdicts, index);
    if (decision.state !== 'blocked') return NO_ISSUES;
    const report = (): PageReport => pageReport(list.urls[index]!, files.get(decision.origin)!, bot, undefined, 0);
    return getOrInsertComputed(byDecision, decision, () => checkPage(report()).issues);
  }

  const folder = site && livingFolder(site, listing, pages);
  const stakesAt = stakesReader(evidence, folder);
  const { byCause, groupOf } = createGrouping(evidence);
  await inSlices(list.urls.length, control, (index) => {
    for (const issue of issuesOf(index)) {
      const stakes = stakesAt(index);
      const group = groupOf(issue, index, stakes);
      if (group.indexes.at(-1) === index) continue;
      group.indexes.push(index);
      addStakes(group.stakes, stakes);
      // A variant is the worse case of its issue.
      if (issue.variant && !group.issue.variant) group.issue = issue;
    }
  });
  const groups = [...byCause.values()].flat();
  grade(groups, evidence, checks);

  function issuesAt(index: number): UrlIssue[] {
    return issuesOf(index)
      .map((issue) => {
        const group = groupOf(issue, index, stakesAt(index));
        return { ...issue, severity: group.severity, isIntended: group.isIntended };
      })
      .sort((a, b) => Number(a.isIntended) - Number(b.isIntended) || worstSeverityFirst(a, b));
  }
  return { groups: groups.sort(worstGroupFirst), checks, checkOf, issuesAt, otherOrigins, folder };
}
