import type { Bot, Purpose } from '../bots/bot';
import { CATALOGUE, type IssueId } from './catalogue';
import { gradeOf, SEVERITIES, type Severity } from './entry';

/** What the URLs that share an issue mean to the site. */
export interface Stakes {
  hasHomePage?: boolean;
  hasKeyUrl?: boolean;
  /** A key URL names the bot, so the user has said that it matters. */
  isWantedBot?: boolean;
  clicks?: number;
  /** From 0 to 1. */
  clickShare?: number;
  /** The same two for the period before, where an export compares two. The higher of each counts. */
  earlierClicks?: number;
  earlierShare?: number;
  sitemapUrls?: number;
  sitemapShare?: number;
  /** Search Console says that one of them is indexed. */
  isIndexed?: boolean;
  isLinked?: boolean;
  /** Of the linked pages that were checked. Set only where no sitemap and no clicks say what matters. */
  linkedShare?: number;
  /** One of them is an old URL in a redirect map. */
  isMapped?: boolean;
  /** They are all carts, logins, accounts or site searches. */
  areUtilityPages?: boolean;
  /** The cause is a platform's own rule, which is not known to do harm. */
  isStockRule?: boolean;
}

export interface Graded {
  id: IssueId;
  /** One of its entry's `variants`. */
  variant?: string;
  /** Set where only a user-agent test shows it. The real bot may be treated differently. */
  isFromTest?: boolean;
}

/** Fewer clicks than this are strays, whatever their share. */
const FEWEST_CLICKS = 10;

/** A block on a bot that brings no visitors is usually meant. */
const MOST_BY_PURPOSE: Partial<Record<Purpose, Severity>> = { search: 'critical', ads: 'high', 'ai-search': 'medium' };

const rankOf = (severity: Severity): number => SEVERITIES.indexOf(severity);

export const isWorse = (a: Severity, b: Severity): boolean => rankOf(a) < rankOf(b);

/** Critical or High. */
export const isSevere = (severity: Severity): boolean => isWorse(severity, 'medium');

export const worstSeverityFirst = (a: { severity: Severity }, b: { severity: Severity }): number =>
  rankOf(a.severity) - rankOf(b.severity);

const atLeast = (severity: Severity, least?: Severity): Severity =>
  least && isWorse(least, severity) ? least : severity;

const atMost = (severity: Severity, most?: Severity): Severity => (most && isWorse(severity, most) ? most : severity);

function byStakes(stakes: Stakes): Severity {
  const { sitemapUrls = 0, sitemapShare = 0, linkedShare = 0 } = stakes;
  const clicks = Math.max(stakes.clicks ?? 0, stakes.earlierClicks ?? 0);
  const clickShare = Math.max(stakes.clickShare ?? 0, stakes.earlierShare ?? 0);
  const hasClicks = clicks >= FEWEST_CLICKS;
  const share = Math.max(hasClicks ? clickShare : 0, sitemapShare);
  if (stakes.hasHomePage || stakes.hasKeyUrl || share >= 0.5) return 'critical';
  // Half of a healthy site's links may lead to tags and archives that are kept out on purpose.
  if (share >= 0.05 || linkedShare >= 0.8) return 'high';
  // A platform that lists a few pages and blocks them itself has left the owner nothing to do.
  if (stakes.isStockRule && clicks === 0) return 'note';
  if (share >= 0.02 || clicks >= 100 || sitemapUrls >= 100) return 'medium';
  return clicks > 0 || sitemapUrls > 0 || stakes.isIndexed || stakes.isMapped ? 'low' : 'note';
}

/** Such an issue costs its URLs their visits, which a blocked image or a missing return link does not. */
export const isByStakes = ({ id, variant }: Graded): boolean => gradeOf(CATALOGUE[id], variant) === 'by-stakes';

/** The one way to a severity. `bot` is the one that the issue is about. */
export function severityOf({ id, variant, isFromTest }: Graded, stakes: Stakes, bot: Bot): Severity {
  const entry = CATALOGUE[id];
  const grade = gradeOf(entry, variant);
  let severity = grade === 'by-stakes' ? byStakes(stakes) : grade;
  severity = atLeast(severity, entry.atLeast);
  if (stakes.hasHomePage) severity = atLeast(severity, entry.onHomePage);
  if (stakes.sitemapUrls) severity = atLeast(severity, entry.inSitemap);
  if (stakes.isLinked) severity = atLeast(severity, entry.ifLinked);
  severity = atMost(severity, entry.atMost);
  if (stakes.areUtilityPages) severity = atMost(severity, 'low');
  if (entry.isPerBot && !stakes.isWantedBot) severity = atMost(severity, MOST_BY_PURPOSE[bot.purpose] ?? 'low');
  return isFromTest && isWorse(severity, 'low') ? SEVERITIES[rankOf(severity) + 1]! : severity;
}
