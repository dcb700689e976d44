// The figures above an audit's issues.
import { getOrInsertComputed } from '../get-or-insert';
import { isByStakes } from '../issues/severity';
import { groupKey } from '../list/list-issues';
import { pageResultOf } from '../list/page-results';
import { stakesOf } from '../list/stakes';
import type { Figures } from '../stored/audit-record';
import { count } from '../text/format';
import type { ListFacts } from './facts';

type AtRisk = NonNullable<Figures['clicks']>['atRisk'];

/** Only an issue that is graded by stakes costs its URLs their visits. */
function atRisk({ evidence, issues }: ListFacts): AtRisk {
  const { clicks } = stakesOf(evidence.listing);
  const groupsOf = new Map<number, string[]>();
  for (const group of issues.groups.filter(({ issue, severity }) => isByStakes(issue) && severity !== 'note')) {
    const key = groupKey(group);
    for (const index of group.indexes) if (clicks[index]) getOrInsertComputed(groupsOf, index, () => []).push(key);
  }
  const sums = new Map<string, AtRisk[number]>();
  for (const [index, groups] of groupsOf)
    getOrInsertComputed(sums, groups.join(), () => ({ groups, clicks: 0 })).clicks += clicks[index]!;
  return [...sums.values()];
}

export function figuresOf(facts: ListFacts): Figures {
  const { listing } = facts.evidence;
  const { clicks, totalClicks, unit } = stakesOf(listing);
  const results: Figures['results'] = {};
  let checked = 0;
  for (const [index, check] of facts.issues.checks) {
    const result = pageResultOf(check);
    if (!result) continue;
    results[result] = (results[result] ?? 0) + 1;
    checked += clicks[index] ?? 0;
  }
  return {
    urls: listing.list.urls.length,
    results,
    clicks: unit ? { unit, total: totalClicks, checked, atRisk: atRisk(facts) } : undefined,
  };
}

/** "2 sitemaps", "Pages.csv", "access.log" */
export function sourcesOf({ evidence }: ListFacts): string[] {
  return evidence.listing.parts.flatMap(({ name, content }) => {
    if (content.kind === 'sitemaps') return count(content.sitemaps.files.length, 'sitemap');
    return content.kind === 'table' || content.kind === 'log' ? name : [];
  });
}
