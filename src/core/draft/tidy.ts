// The Tidy tool: needless rules, and groups that can be one.
import { agentVariants } from '../bots/agent-variants';
import { BING, GOOGLE, STANDARD, YANDEX } from '../bots/dialects';
import { everyBot } from '../bots/lookup';
import { PROOF_BUDGET, TOTAL_BUDGET } from '../compare/budget';
import type { RuleLine } from '../compare/change-summary';
import { treatAlike } from '../compare/same-meaning';
import { type Needless, ShrinkingRules } from '../compare/shrinking-rules';
import { getOrInsertComputed } from '../get-or-insert';
import { lint, unfold } from '../lint';
import type { Agent } from '../robots/dialect';
import { type Group, isRule, type RobotsFile, type Rule } from '../robots/file';
import { parseRobotsText } from '../robots/parse';
import { type EffectiveRules, effectiveRulesOf } from '../robots/rule-set';
import { selectGroups } from '../robots/select-groups';
import { groupAt, lineText, recordAt } from '../robots/source-lines';
import { keepingComment, ruleLines } from '../robots/write-lines';
import type { Task } from '../task';
import { hideCredentials } from '../urls/web-url';
import { applyEdits, assertEditable, type Edit, replacementOf, withEdits } from './apply-edits';
import { groupDeletion, linesOfGroup } from './group-edits';
import { isLocked, unlockedGroups } from './locked-lines';

export interface Removal extends RuleLine {
  why: Needless | { reason: 'no-group' };
}

export interface Tidying {
  removals: Removal[];
  /** Lines that the linter can fix. They were meant to do something, so they stay. */
  correctable: number[];
  /** False where the budget ended first, so that more might go. */
  complete: boolean;
  edited: Uint8Array;
}

/** Stops one rule from using up the whole budget. Few rules need even a thousandth of this. */
const BUDGET_FOR_A_RULE = PROOF_BUDGET / 30;
/** A memory limit. Each distinct set of effective rules is held in full, and a file that needs more is not tidied. */
const MOST_RULES_HELD = 1_500_000;

/** Every bot in every dialect, and in every way that its operator has not ruled out. */
function* everyAgent(file: RobotsFile): Generator<Agent> {
  const dialects = [GOOGLE, STANDARD, BING, YANDEX];
  for (const bot of everyBot(file)) {
    yield* agentVariants(bot, [file]);
    for (const dialect of dialects) {
      yield { tokens: bot.tokens, dialect };
      if (bot.tokens.length > 2) yield { tokens: [bot.tokens[0]!, '*'], dialect };
    }
  }
}

/** A CDN's lines can be switched off, so the owner's rules must mean the same without them too. */
function* everyReading(file: RobotsFile): Generator<[RobotsFile, Agent]> {
  const records = file.records.filter((record) => !isLocked(file, record));
  const own = { ...file, records, groups: unlockedGroups(file), memos: new Map() };
  for (const each of records.length < file.records.length ? [own, file] : [file])
    for (const agent of everyAgent(each)) yield [each, agent];
}

/** For each rule, the sets of effective rules that hold it. Undefined past `MOST_RULES_HELD`. */
function* holdersByRule(file: RobotsFile): Task<Map<Rule, ShrinkingRules[]> | undefined> {
  const byRule = new Map<Rule, ShrinkingRules[]>();
  const seen = new Set<EffectiveRules>();
  let held = 0;
  for (const [read, agent] of everyReading(file)) {
    const selection = selectGroups(read, agent);
    const effective = effectiveRulesOf(read, selection);
    if (seen.size === seen.add(effective).size) continue;
    yield;
    const shrinking = new ShrinkingRules(effective, selection.groups);
    const rules = selection.groups.flatMap((group) => group.rules);
    held += rules.length;
    if (held > MOST_RULES_HELD) return undefined;
    for (const rule of rules) getOrInsertComputed(byRule, rule, () => []).push(shrinking);
  }
  return byRule;
}

/** The rules that can go with no effect on any URL, for any bot or dialect. */
export function* planTidying(file: RobotsFile, origin: string): Task<Tidying> {
  assertEditable(file);
  const corrections = unfold(yield* lint({ file, origin })).filter(
    ({ fix, level }) => fix && level !== 'note' && parseRobotsText(fix).records.length > 0,
  );
  const correctable = new Set(corrections.map(({ line }) => line));
  const isStrayMeant = corrections.some(({ id }) => id === 'outside-group');
  const holders = yield* holdersByRule(file);
  // A group that lost its last rule would run on into the next.
  const rulesLeft = new Map(file.groups.map((group) => [group, group.rules.filter(({ isTypo }) => !isTypo).length]));
  const removals: Removal[] = [];
  let left = holders ? TOTAL_BUDGET * 2 : 0;
  let complete = left > 0;

  function whyNeedless(rule: Rule): Removal['why'] | undefined {
    const group = groupAt(file, rule.line);
    if (!group) return isStrayMeant ? undefined : { reason: 'no-group' };
    if (rulesLeft.get(group) === 1) return undefined;
    const budget = { left: Math.min(left, BUDGET_FOR_A_RULE) };
    left -= budget.left;
    let first: Needless | undefined;
    const isNeedless = holders?.get(rule)?.every((holder) => {
      const why = holder.whyNeedless(rule, budget);
      first ??= why;
      return why;
    });
    left += budget.left;
    complete &&= budget.left > 0;
    if (!isNeedless) return undefined;
    for (const holder of holders!.get(rule)!) holder.remove(rule);
    rulesLeft.set(group, rulesLeft.get(group)! - 1);
    return first;
  }

  // Of two rules that say the same, the shorter and earlier one stays.
  const size = ({ valueStart, valueEnd }: Rule): number => valueEnd - valueStart;
  const rules = file.records.filter(
    (record) => isRule(record) && !isLocked(file, record) && !record.isTypo && !correctable.has(record.line),
  );
  for (const rule of rules.sort((a, b) => size(b) - size(a) || b.line - a.line)) {
    yield;
    const why = whyNeedless(rule);
    if (why) removals.push({ line: rule.line, text: hideCredentials(rule.text), why });
  }
  removals.sort((a, b) => a.line - b.line);
  const deletions = removals.map(({ line }) => replacementOf(file, line, ''));
  const edited = applyEdits(file, deletions);
  return { removals: namingKeptLines(removals), correctable: [...correctable].sort((a, b) => a - b), complete, edited };
}

/** Makes each reason name a line that stays: if the covering rule goes too, the rule that covers that one. */
function namingKeptLines(removals: readonly Removal[]): Removal[] {
  const whyGone = new Map(removals.map(({ line, why }) => [line, why]));
  return removals.map((removal) => {
    let { why } = removal;
    while ('line' in why && whyGone.has(why.line)) {
      const next = whyGone.get(why.line)!;
      const keepsReason = 'line' in next && (why.reason === 'outranked' || next.reason === 'repeated');
      why = keepsReason ? { reason: why.reason, line: next.line } : next;
    }
    return { ...removal, why };
  });
}

export function describeRemoval({ why }: Removal): string {
  switch (why.reason) {
    case 'repeated':
      return `Repeats line ${why.line}`;
    case 'covered':
      return `Line ${why.line} covers it`;
    case 'outranked':
      return `Line ${why.line} overrules it`;
    case 'matches-nothing':
      return 'Matches no URL';
    case 'nothing-to-allow':
      return 'Allows only what is allowed anyway';
    case 'no-group':
      return 'Stands above every User-agent line';
  }
}

export interface GroupMerging {
  /** For each merged group, the lines of the groups that it was made from. */
  merges: number[][];
  edited: Uint8Array;
}

/** A group's User-agent lines with all of its comments. Those on its rules go above the agents, since the rules go. */
function agentsWithComments(file: RobotsFile, group: Group): string[] {
  const lines = linesOfGroup(file, group);
  const lastAgent = group.agents.at(-1)!.line;
  const onRules = lines.filter((line) => line > lastAgent).map((line) => keepingComment(file, line, ''));
  const head = lines.filter((line) => line <= lastAgent);
  const texts = head.map((line) => lineText(file, line));
  return texts.toSpliced(
    head.findIndex((line) => recordAt(file, line)),
    0,
    ...onRules.filter(Boolean),
  );
}

/** Groups with the same rules as one group, if it is proved that nothing changes for any bot. */
export function* planGroupMerging(file: RobotsFile): Task<GroupMerging | undefined> {
  const alike = new Map<string, Group[]>();
  for (const group of unlockedGroups(file)) {
    const { agents, rules, others } = group;
    // Only plain groups are merged. Other lines apply to their own group's bots, and crawlers differ on groups with
    // typos.
    const isPlain =
      others.every(({ field, line }) => field === 'sitemap' && line > (rules[0]?.line ?? line)) &&
      ![...agents, ...rules].some(({ isTypo }) => isTypo);
    // A comment that is not UTF-8 would be damaged by the move.
    if (isPlain && rules.length > 0 && !agentsWithComments(file, group).join().includes('\ufffd'))
      getOrInsertComputed(alike, [...new Set(ruleLines(rules))].sort().join('\n'), () => []).push(group);
  }
  const sets = [...alike.values()].filter((groups) => groups.length > 1);
  if (sets.length === 0) return undefined;
  const edits = sets.flatMap(([first, ...rest]): Edit[] => {
    const moved = rest.flatMap((group) => agentsWithComments(file, group));
    const deleted = rest.flatMap((group) => groupDeletion(file, group));
    return [{ place: 'after', line: first!.agents.at(-1)!.line, text: moved.join('\n') }, ...deleted];
  });
  const edited = withEdits(file, edits);
  if (!(yield* treatAlike(file, edited))) return undefined;
  return { merges: sets.map((groups) => groups.map(({ agents }) => agents[0]!.line)), edited: edited.bytes };
}
