import { agentVariants } from '../bots/agent-variants';
import type { Bot } from '../bots/bot';
import { everyBot, GOOGLEBOT } from '../bots/lookup';
import { getOrInsertComputed } from '../get-or-insert';
import type { Agent } from '../robots/dialect';
import type { RobotsFile, Rule } from '../robots/file';
import { type EffectiveRules, effectiveRulesOf } from '../robots/rule-set';
import { selectGroups } from '../robots/select-groups';
import type { Task } from '../task';
import { PROOF_BUDGET, TOTAL_BUDGET } from './budget';
import { type Change, type Difference, differenceBetween } from './difference';

/** One line that flips URLs one way, and the bots for which it does. */
export interface FlipCause {
  allowed: boolean;
  /** A rule of the later file that is new to these bots, or one of the earlier file that they no longer follow. */
  rule: Rule;
  isAdded: boolean;
  /** One change for each set of bots that read the files alike. */
  cases: Case[];
}

export interface Case {
  change: Change;
  audience: Audience;
}

/** Bots that follow the same rules in the same way, before and after. */
export interface Audience extends Difference {
  before: EffectiveRules;
  after: EffectiveRules;
  bots: Bot[];
  /** Bots that read the files so only if they depart from their assumed dialect. */
  perhaps: Bot[];
}

/** What a change to a file does to every URL, for every bot. No causes with `complete` is a proof. */
export interface Effect {
  complete: boolean;
  causes: FlipCause[];
}

/** A file, or a function that gives each bot's file: bots differ on which HTTP statuses count as having one. */
type FileForBots = RobotsFile | ((bot: Bot) => RobotsFile);

interface Options {
  bots?: readonly Bot[];
  except?: string;
}

function causesIn(audiences: Iterable<Audience>): FlipCause[] {
  const causes = new Map<string, FlipCause>();
  for (const audience of audiences) {
    for (const change of audience.changes) {
      const { allowed, isAdded } = change;
      const rule = (isAdded ? change.after : change.before)!;
      const create = (): FlipCause => ({ allowed, rule, isAdded, cases: [] });
      getOrInsertComputed(causes, causeKey(allowed, isAdded, rule), create).cases.push({ change, audience });
    }
  }
  return [...causes.values()];
}

/** Compares two files for every bot. Bots that follow the same rules share one comparison. */
export function* effectOf(before: FileForBots, after: FileForBots, { bots, except }: Options = {}): Task<Effect> {
  const filesFor = (bot: Bot): RobotsFile[] =>
    [before, after].map((each) => (typeof each === 'function' ? each(bot) : each));
  const audiences = new Map<string, Audience>();
  let left = TOTAL_BUDGET;

  function* audienceOf(agent: Agent, files: RobotsFile[]): Task<Audience> {
    const [was, is] = files.map((file) => effectiveRulesOf(file, selectGroups(file, agent)));
    const key = `${was!.id} ${is!.id}`;
    if (!audiences.has(key)) {
      const budget = { left: Math.min(left, PROOF_BUDGET) };
      left -= budget.left;
      const difference = yield* differenceBetween(was!, is!, { budget, except, oncePerCause: true });
      left += budget.left;
      audiences.set(key, { ...difference, before: was!, after: is!, bots: [], perhaps: [] });
    }
    return audiences.get(key)!;
  }

  for (const bot of bots ?? everyBot(...filesFor(GOOGLEBOT))) {
    yield;
    const files = filesFor(bot);
    const own = yield* audienceOf(bot, files);
    own.bots.push(bot);
    if (own.changes.length > 0) continue;
    for (const variant of agentVariants(bot, files)) {
      const other = yield* audienceOf(variant, files);
      if (other.changes.length === 0) continue;
      other.perhaps.push(bot);
      break;
    }
  }
  return { complete: [...audiences.values()].every(({ complete }) => complete), causes: causesIn(audiences.values()) };
}

export function causeKey(allowed: boolean, isAdded: boolean, { line }: Rule): string {
  return `${allowed} ${isAdded} ${line}`;
}

export function changesNothing({ complete, causes }: Effect): boolean {
  return complete && causes.length === 0;
}

/** Whether the cause holds for some bot in its assumed dialect, and not only in one that it might have. */
export function isSure({ cases }: FlipCause): boolean {
  return cases.some(({ audience }) => audience.bots.length > 0);
}

/** The case of the preferred bot, if the cause holds for it. */
export function caseFor({ cases }: FlipCause, preferred: Bot): Case & { bot: Bot } {
  const isPreferred = ({ name }: Bot): boolean => name === preferred.name;
  const chosen =
    cases.find(({ audience }) => audience.bots.some(isPreferred)) ??
    cases.find(({ audience }) => audience.bots.length > 0) ??
    cases[0]!;
  const { bots, perhaps } = chosen.audience;
  return { ...chosen, bot: bots.find(isPreferred) ?? bots[0] ?? perhaps[0]! };
}

export interface BotNames {
  bots: string[];
  /** Bots for which it holds only if they depart from their assumed dialect. */
  perhaps: string[];
}

export function botsOf(causes: readonly FlipCause[]): BotNames {
  const audiences = [...new Set(causes.flatMap(({ cases }) => cases.map(({ audience }) => audience)))];
  const names = (kind: 'bots' | 'perhaps'): string[] => audiences.flatMap((each) => each[kind].map(({ name }) => name));
  return { bots: names('bots'), perhaps: names('perhaps') };
}
