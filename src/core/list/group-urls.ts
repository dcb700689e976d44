// Sums up the filtered URLs by what they share. Each group carries the filter that gives exactly its URLs.
import { addImpact, byImpact, type Impact, noImpact } from '../explain/rule-impact';
import { getOrInsertComputed } from '../get-or-insert';
import { parametersOf, topFolder } from '../text/url-parts';
import { GOOGLE_STATUSES } from './google-status';
import { type Decision, decisionAt, isUnwantedBlock } from './judge-list';
import { type CheckedResults, googleStatusOf, PAGE_STATE_LABELS, pageStateAt } from './page-results';
import type { Grouping, Query } from './query';

export interface UrlGroup {
  key: string;
  filter: Query;
  /** Set where they are grouped by rule. */
  decision?: Decision;
  all: Impact;
  blocked: Impact;
}

/** Adds a URL to a group. `describe` is called for the group's first URL alone. Lower ranks come first. */
type Add = (
  index: number,
  key: string,
  describe: () => Pick<UrlGroup, 'filter' | 'decision'> & { rank?: number },
) => void;

type Grouper = (results: CheckedResults, indexes: readonly number[], add: Add) => void;

const ruleRank = (decision: Decision): number => (isUnwantedBlock(decision) ? 0 : decision.line > 0 ? 1 : 2);

const GROUPERS: Record<Grouping, Grouper> = {
  rule({ pages }, indexes, add) {
    const keys = new Map<Decision, string>();
    for (const index of indexes) {
      const decision = decisionAt(pages.verdicts, index);
      const { origin, text } = decision;
      const key = getOrInsertComputed(keys, decision, () => `${origin} ${text}`);
      add(index, key, () => ({ filter: { rule: { origin, text } }, decision, rank: ruleRank(decision) }));
    }
  },
  folder({ list }, indexes, add) {
    for (const index of indexes) {
      const folder = topFolder(list.urls[index]!);
      add(index, folder, () => ({ filter: { folder } }));
    }
  },
  parameter({ list }, indexes, add) {
    for (const index of indexes)
      for (const parameter of parametersOf(list.urls[index]!)) add(index, parameter, () => ({ filter: { parameter } }));
  },
  issue({ pages }, indexes, add) {
    const passing = new Set(indexes);
    const unmarked = pages.groups.filter(({ isIntended }) => !isIntended);
    const alike = Map.groupBy(unmarked, ({ issue, severity }) => `${issue.id} ${severity}`);
    for (const [rank, [key, same]] of [...alike].entries()) {
      const filter = { issue: same[0]!.issue.id, severity: same[0]!.severity };
      for (const index of new Set(same.flatMap((group) => group.indexes)))
        if (passing.has(index)) add(index, key, () => ({ filter, rank }));
    }
  },
  page(results, indexes, add) {
    for (const index of indexes) {
      const page = pageStateAt(results, index);
      add(index, page, () => ({ filter: { page }, rank: Object.keys(PAGE_STATE_LABELS).indexOf(page) }));
    }
  },
  source({ parts }, indexes, add) {
    for (const { id, firstRow } of parts)
      for (const index of indexes) if (firstRow[index] !== -1) add(index, id, () => ({ filter: { source: id } }));
  },
  google(results, indexes, add) {
    for (const index of indexes) {
      const google = googleStatusOf(results, index);
      if (google)
        add(index, google, () => ({ filter: { google }, rank: Object.keys(GOOGLE_STATUSES).indexOf(google) }));
    }
  },
};

/** For the bot whose issues the results hold. In a list without a weight, each URL weighs 1. */
export function groupUrls(results: CheckedResults, indexes: readonly number[], by: Grouping): UrlGroup[] {
  const { verdicts } = results.pages;
  const weights = results.weight?.valuesFor(verdicts.bot.name);
  const groups = new Map<string, UrlGroup & { rank: number }>();
  GROUPERS[by](results, indexes, (index, key, describe) => {
    const group = getOrInsertComputed(groups, key, () => ({
      key,
      rank: 0,
      ...describe(),
      all: noImpact(),
      blocked: noImpact(),
    }));
    const weight = weights ? weights[index]! : 1;
    addImpact(group.all, 1, weight);
    if (isUnwantedBlock(decisionAt(verdicts, index))) addImpact(group.blocked, 1, weight);
  });
  return [...groups.values()].sort((a, b) => a.rank - b.rank || byImpact(a.all, b.all));
}
