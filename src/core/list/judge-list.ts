import type { Bot } from '../bots/bot';
import { CRAWL_STATES, fileOf, judgeByFetch } from '../crawl/judge';
import type { Snapshots } from '../crawl/judge-url';
import type { Outcome, Snapshot } from '../crawl/snapshot';
import { describeUncertainty, reasonFor, STATE_LABELS, stateLabel } from '../crawl/verdict-wording';
import { getOrInsertComputed } from '../get-or-insert';
import type { Host, UrlList } from '../import/rows/url-list';
import type { Intent } from '../issues/intended';
import { lineKey } from '../robots/source-lines';
import { type Control, inSlices, partOf } from '../task';
import { hideCredentials } from '../urls/web-url';

/** Worst first. A URL is `waiting` until its host has answered. */
export const LIST_STATES = [...CRAWL_STATES, 'waiting'] as const;

export type ListState = (typeof LIST_STATES)[number];

export const LIST_STATE_LABELS: Record<ListState, string> = { ...STATE_LABELS, waiting: 'Not checked yet' };

export function listStateLabel(state: ListState, bot: Bot): string {
  return state === 'waiting' ? LIST_STATE_LABELS.waiting : stateLabel(state, bot);
}

/** One rule, or one reason without a rule, on one origin. Many URLs share it. */
export interface Decision {
  origin: string;
  state: ListState;
  /** 0 where no rule decided. */
  line: number;
  text: string;
  /** Why the bot may come to the opposite verdict. */
  uncertainty?: string;
  /** The `lineKey` of a rule that blocks. */
  ruleKey?: string;
  /** Whether the user has marked that rule as intended. */
  isIntended?: boolean;
}

/** Blocked, and not as the user intends. These are the URLs that counts and rankings are about. */
export const isUnwantedBlock = ({ state, isIntended }: Decision): boolean => state === 'blocked' && !isIntended;

/** One bot's verdicts on a list. */
export interface Verdicts {
  list: UrlList;
  bot: Bot;
  /** For each host of the list, what it was judged by and the decisions that came of that. */
  hosts: { outcome?: Outcome; isByOwnCopy: boolean; decisions: Decision[] }[];
  /** For each URL, the index of its decision among its host's. */
  decisionOf: Uint32Array;
}

export function decisionAt({ list, hosts, decisionOf }: Verdicts, index: number): Decision {
  return hosts[list.hostOf[index]!]!.decisions[decisionOf[index]!]!;
}

async function judgeHost(
  { list, bot, decisionOf }: Verdicts,
  { origin, indexes }: Host,
  snapshot: Snapshot | undefined,
  control: Control,
): Promise<Decision[]> {
  if (!snapshot) {
    for (const index of indexes) decisionOf[index] = 0;
    return [{ origin, state: 'waiting', line: 0, text: 'This host’s robots.txt has not been fetched yet.' }];
  }
  const { outcome } = snapshot;
  const judge = judgeByFetch(snapshot, bot);
  const decisions: Decision[] = [];
  const certain = new Map<unknown, number>();
  const byUncertainty = new Map<unknown, typeof certain>();
  await inSlices(indexes.length, control, (at) => {
    const crawl = judge(list.urls[indexes[at]!]!);
    const rule = crawl.verdict?.rule;
    const key = rule ?? crawl.verdict?.reason;
    const decisionIndexes = crawl.uncertainty
      ? getOrInsertComputed(byUncertainty, crawl.uncertainty, () => new Map())
      : certain;
    let decisionIndex = decisionIndexes.get(key);
    if (decisionIndex === undefined) {
      const text = rule ? hideCredentials(rule.text) : reasonFor(crawl, outcome, bot);
      const ruleKey = rule && crawl.state === 'blocked' ? lineKey(fileOf(outcome)!, rule.line) : undefined;
      const uncertainty = describeUncertainty(crawl, bot);
      decisionIndex =
        decisions.push({ origin, state: crawl.state, line: rule?.line ?? 0, text, uncertainty, ruleKey }) - 1;
      decisionIndexes.set(key, decisionIndex);
    }
    decisionOf[indexes[at]!] = decisionIndex;
  });
  return decisions;
}

/** Hosts answer one by one, so what `earlier` knows of a host whose outcome is the same object is kept. */
export async function judgeList(
  list: UrlList,
  snapshots: Snapshots,
  bot: Bot,
  control: Control,
  earlier: readonly Verdicts[] = [],
): Promise<Verdicts> {
  const known = earlier.find((each) => each.list === list && each.bot.name === bot.name);
  const decisionOf = known?.decisionOf.slice() ?? new Uint32Array(list.urls.length);
  const verdicts: Verdicts = { list, bot, hosts: [], decisionOf };
  let done = 0;
  for (const [at, host] of list.hosts.entries()) {
    const snapshot = snapshots.get(host.origin);
    const { outcome, suppliedBy } = snapshot ?? {};
    const before = known?.hosts[at];
    const ofHost = partOf(control, (more) => [done + more, list.urls.length]);
    const isKnown = before && before.outcome === outcome;
    const decisions = isKnown ? before.decisions : await judgeHost(verdicts, host, snapshot, ofHost);
    verdicts.hosts.push({ outcome, isByOwnCopy: suppliedBy !== undefined, decisions });
    done += host.indexes.length;
  }
  return verdicts;
}

/** The same verdicts, with the decisions of marked rules flagged. */
export function withIntent(verdicts: Verdicts, intent: Intent): Verdicts {
  const flag = (decision: Decision): Decision => ({
    ...decision,
    isIntended: decision.ruleKey !== undefined && intent.ofRule(decision.origin, decision.ruleKey) !== undefined,
  });
  return { ...verdicts, hosts: verdicts.hosts.map((host) => ({ ...host, decisions: host.decisions.map(flag) })) };
}
