import type { UrlIssue } from '../core/list/list-issues';
import { type CheckedResults, outcomeAt } from '../core/list/page-results';
import { stakesOf } from '../core/list/stakes';
import type { JudgedAlternate } from '../core/page/checks/hreflang';
import type { ServedPage } from '../core/page/indexing/facts';
import type { PageCheck } from '../core/page/page-check';
import type { JudgedHop } from '../core/page/related-urls';
import { judgeHops } from '../core/page/related-urls';
import { storedAlternates } from '../core/page/stored-check';
import type { StoredPages } from '../core/page/stored-page';

/** What the list has made of one URL. */
export interface ListedCheck {
  /** Whose issues the list shows. */
  bot: string;
  issues: UrlIssue[];
  /** Set where a request for it, or for its redirect, may change something. */
  isHeldBack: boolean;
  /** Absent until the page is checked. */
  page?: { served: ServedPage; check: PageCheck; hops: JudgedHop[]; alternates: JudgedAlternate[] };
}

/** Undefined where the list does not hold the URL. */
export function listedCheck(results: CheckedResults, pages: StoredPages, url: string): ListedCheck | undefined {
  const index = results.list.indexOfUrl(url);
  if (index === undefined) return undefined;
  const { checks, issuesAt, verdicts, files } = results.pages;
  const { bot } = verdicts;
  const listed = { bot: bot.name, issues: issuesAt(index), isHeldBack: outcomeAt(results, index).isHeldBack };
  if (!checks.has(index)) return listed;
  const { served, filesUsed, pagesUsed: _pages, basis: _basis, ...check } = checks.get(index)!;
  const evidence = { bot, files, pages, sitemapLinks: stakesOf(results).sitemapLinks };
  const alternates = filesUsed[0]?.snapshot ? storedAlternates(served, evidence) : [];
  return { ...listed, page: { served, check, hops: judgeHops(served, files, bot), alternates } };
}
