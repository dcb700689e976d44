import { agentVariants } from '../bots/agent-variants';
import type { Bot } from '../bots/bot';
import { everyBot, GOOGLEBOT } from '../bots/lookup';
import { getOrInsertComputed } from '../get-or-insert';
import type { Agent } from '../robots/dialect';
import type { EffectiveRules } from '../robots/effective-rules';
import { effectiveRulesOf } from '../robots/effective-rules';
import type { RobotsFile } from '../robots/file';
import type { Rule } from '../robots/record';
import { isTooLargeFor, selectGroups } from '../robots/select-groups';
import type { Task } from '../task';
import { PROOF_BUDGET, TOTAL_BUDGET } from './budget';
import type { Change, Difference } from './difference';
import { differenceBetween } from './difference';
import type { FilePair } from './near-edit';
import { nearEdit } from './near-edit';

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

/**
 * Bots that follow the same rules in the same way, before and after. Rules that the edit cannot affect may be left out.
 */
export interface Audience {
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
export type FileForBots = RobotsFile | ((bot: Bot) => RobotsFile);

const fileFrom = (source: FileForBots, bot: Bot): RobotsFile => (typeof source === 'function' ? source(bot) : source);

interface Options {
  bots?: readonly Bot[];
  except?: string;
}

/** Compares two files for every bot. Bots that follow the same rules share one comparison. */
export function* effectOf(before: FileForBots, after: FileForBots, { bots, except }: Options = {}): Task<Effect> {
  const filesFor = (bot: Bot): FilePair => [fileFrom(before, bot), fileFrom(after, bot)];
  const narrowed = new Map<RobotsFile, Map<RobotsFile, FilePair>>();
  const narrow = (files: FilePair): FilePair =>
    getOrInsertComputed(
      getOrInsertComputed(narrowed, files[0], () => new Map()),
      files[1],
      () => nearEdit(files),
    );
  const audiences = new Map<string, { audience: Audience; difference: Difference }>();
  let left = TOTAL_BUDGET;

  function* compareAs(agent: Agent, files: FilePair): Task<{ audience: Audience; difference: Difference }> {
    // An edit that takes the file across an agent's size limit touches every rule.
    const crossesLimit = isTooLargeFor(files[0], agent) !== isTooLargeFor(files[1], agent);
    const [was, is] = (crossesLimit ? files : narrow(files)).map((file) =>
      effectiveRulesOf(file, selectGroups(file, agent)),
    ) as [EffectiveRules, EffectiveRules];
    const key = `${was.id} ${is.id}`;
    if (!audiences.has(key)) {
      const budget = { left: Math.min(left, PROOF_BUDGET) };
      left -= budget.left;
      const difference = yield* differenceBetween(was, is, { budget, except, oncePerCause: true });
      left += budget.left;
      audiences.set(key, { audience: { before: was, after: is, bots: [], perhaps: [] }, difference });
    }
    return audiences.get(key)!;
  }

  for (const bot of bots ?? everyBot(...filesFor(GOOGLEBOT))) {
    yield;
    const files = filesFor(bot);
    const own = yield* compareAs(bot, files);
    own.audience.bots.push(bot);
    if (own.difference.changes.length > 0) continue;
    for (const variant of agentVariants(bot, files)) {
      const other = yield* compareAs(variant, files);
      if (other.difference.changes.length === 0) continue;
      other.audience.perhaps.push(bot);
      break;
    }
  }

  const causes = new Map<string, FlipCause>();
  for (const { audience, difference } of audiences.values()) {
    for (const change of difference.changes) {
      const { allowed, isAdded } = change;
      const rule = (isAdded ? change.after : change.before)!;
      const { cases } = getOrInsertComputed(causes, causeKey(allowed, isAdded, rule), () => ({
        allowed,
        rule,
        isAdded,
        cases: [],
      }));
      cases.push({ change, audience });
    }
  }
  return {
    complete: [...audiences.values()].every(({ difference }) => difference.complete),
    causes: [...causes.values()],
  };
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
