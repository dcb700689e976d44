import { addImpact, byImpact, type Impact, noImpact, type RuleImpact } from '../explain/rule-impact';
import { getOrInsertComputed } from '../get-or-insert';
import type { UrlList } from '../import/rows/url-list';
import { formatNumber, formatShare, formatWeight } from '../text/format';
import { topFolder } from '../text/url-parts';
import {
  type Decision,
  isUnwantedBlock,
  LIST_STATE_LABELS,
  LIST_STATES,
  type ListState,
  type Verdicts,
} from './judge-list';

const BARS_KEPT = 500;

export interface Folder {
  /** As `topFolder` gives it. */
  prefix: string;
  all: Impact;
  blocked: Impact;
}

/** Of one bot's verdicts. In a list without a weight, each URL weighs 1. */
export interface Summary {
  bot: string;
  all: Impact;
  /** `blocked` leaves out what is intended. */
  states: Record<ListState, Impact>;
  /** The URLs that are blocked by rules which are marked as intended. */
  intended: Impact;
  /** The URLs whose verdict is in doubt. */
  uncertain: number;
  /** Those that block come first, and then by impact. Intended ones are left out. */
  rules: RuleImpact<Decision>[];
  /** Those with blocked URLs. None where telling folders apart would say nothing. */
  folders: Folder[];
}

const foldersByList = new WeakMap<UrlList, { prefixes: string[]; folderOf: Uint32Array }>();

function foldersOf(list: UrlList): { prefixes: string[]; folderOf: Uint32Array } {
  return getOrInsertComputed(foldersByList, list, () => {
    const folderIndexes = new Map<string, number>();
    const folderOf = new Uint32Array(list.urls.length);
    list.urls.forEach((url, index) => {
      const prefix = topFolder(url);
      folderOf[index] = folderIndexes.get(prefix) ?? folderIndexes.set(prefix, folderIndexes.size).size - 1;
    });
    return { prefixes: [...folderIndexes.keys()], folderOf };
  });
}

export function summarise({ list, bot, hosts, decisionOf }: Verdicts, weights?: ArrayLike<number>): Summary {
  const { prefixes, folderOf } = foldersOf(list);
  const folders = prefixes.map((prefix) => ({ prefix, all: noImpact(), blocked: noImpact() }));
  const decided = hosts.map(({ decisions }) => decisions.map((decision) => ({ ...decision, ...noImpact() })));
  for (let index = 0; index < decisionOf.length; index++) {
    const weight = weights ? weights[index]! : 1;
    const decision = decided[list.hostOf[index]!]![decisionOf[index]!]!;
    const folder = folders[folderOf[index]!]!;
    addImpact(decision, 1, weight);
    addImpact(folder.all, 1, weight);
    if (isUnwantedBlock(decision)) addImpact(folder.blocked, 1, weight);
  }
  const all = noImpact();
  const intended = noImpact();
  const states = Object.fromEntries(LIST_STATES.map((state) => [state, noImpact()])) as Summary['states'];
  for (const { state, isIntended, urls, weight } of decided.flat())
    for (const sum of [all, isIntended ? intended : states[state]]) addImpact(sum, urls, weight);

  const byRule = new Map<string, RuleImpact<Decision>>();
  let uncertain = 0;
  for (const { uncertainty, urls, weight, ...decision } of decided.flat()) {
    if (uncertainty) uncertain += urls;
    if (decision.line > 0 && !decision.isIntended)
      addImpact(
        getOrInsertComputed(byRule, `${decision.origin} ${decision.text}`, () => ({ ...decision, ...noImpact() })),
        urls,
        weight,
      );
  }
  const rules = [...byRule.values()];
  const doFoldersTell = folders.length > 1 && folders.length < all.urls && states.blocked.urls < all.urls;
  return {
    bot: bot.name,
    all,
    states,
    intended,
    uncertain,
    rules: rules
      .sort((a, b) => Number(b.state === 'blocked') - Number(a.state === 'blocked') || byImpact(a, b))
      .slice(0, BARS_KEPT),
    folders: folders
      .filter(({ blocked }) => doFoldersTell && blocked.urls > 0)
      .sort((a, b) => byImpact(a.blocked, b.blocked))
      .slice(0, BARS_KEPT),
  };
}

/** "37 blocked · 4,107 clicks (85%)". `unit` is the weight's, where there is one. */
export function describeBlocked({ states: { blocked }, all }: Summary, unit: string | undefined): string {
  const urls = `${formatNumber(blocked.urls)} blocked`;
  return unit ? `${urls} · ${formatWeight(blocked.weight, unit)} (${formatShare(blocked.weight, all.weight)})` : urls;
}

function describeStates({ states }: Summary, shown: readonly ListState[]): string {
  return shown
    .map((state) => `${formatNumber(states[state].urls)} ${LIST_STATE_LABELS[state].toLowerCase()}`)
    .join(' · ');
}

const undecidedIn = ({ states }: Summary): ListState[] =>
  (['server-error', 'unknown', 'waiting'] as const).filter((state) => states[state].urls > 0);

export function describeRest(summary: Summary): string {
  const { intended } = summary;
  const asIntended = intended.urls > 0 ? `${formatNumber(intended.urls)} left out as intended · ` : '';
  return asIntended + describeStates(summary, ['allowed', ...undecidedIn(summary)]);
}

/** Where no URL is known to be allowed or blocked, "0 blocked" would read as good news. */
export function describeTotals(summary: Summary, unit: string | undefined): { headline: string; rest?: string } {
  const { states, intended } = summary;
  const undecided = undecidedIn(summary);
  if (undecided.length > 0 && states.blocked.urls + states.allowed.urls + intended.urls === 0)
    return { headline: describeStates(summary, undecided) };
  return { headline: describeBlocked(summary, unit), rest: describeRest(summary) };
}
