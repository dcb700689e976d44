import type { Bot } from '../../bots/bot';
import { botNamed, everyBot } from '../../bots/lookup';
import { getOrInsertComputed } from '../../get-or-insert';
import { type Rule, rulesKey } from '../../robots/file';
import { createMatcher } from '../../robots/matcher';
import { matchedPath } from '../../robots/path';
import { matches } from '../../robots/pattern';
import { patternsOf } from '../../robots/rule-set';
import { selectGroups } from '../../robots/select-groups';
import { hideCredentials } from '../../urls/web-url';
import { keysOf, mapThree, signatureOf, type Three } from './merge-lists';
import { type Line, lineOf, ruleLinesFor, settingsFor, tokenFor, type Version, WHOLE_SITE } from './outline';
import type { Plans } from './regroup';

export type Side = 'ours' | 'theirs';

/** `both` takes the lines of both sides as they are. */
export type Choice = Side | 'both';

export interface ChoiceVerdict {
  allowed: boolean;
  /** The text of the rule that decides. */
  rule?: string;
}

export type Conflict =
  /** The lines of both sides together give some URLs, such as `path`, a verdict that loses what a side meant. */
  | { kind: 'verdict'; bots: string[]; path: string; verdicts: Record<Choice, ChoiceVerdict> }
  /** Both sides changed a line of which there can be only one. No bots means the whole site. */
  | { kind: 'setting'; bots: string[]; lines: Record<Side, string[]> }
  /** Nothing finer could be proved, so the choice is between whole files. */
  | { kind: 'file' };

/** A conflict, with the means to settle it for one side. */
export interface Dispute {
  conflict: Conflict;
  /** The tokens whose rules are at stake, and examples of the URLs. */
  tokens: string[];
  paths: string[];
  /** Plans the edits that give these URLs that side's verdicts, and keeps the other side's unrelated changes. */
  settle: (side: Side, paths: readonly string[], plans: Plans) => void;
}

function currentPlan(plans: Plans, merged: Version, token: string, bot: Bot): Line[] {
  const plan = plans.get(token);
  if (Array.isArray(plan)) return plan;
  const rules = token === WHOLE_SITE ? [] : ruleLinesFor(merged, bot);
  return [...rules, ...settingsFor(merged, token)];
}

function rulesMatching({ file }: Version, bot: Bot, urls: readonly string[]): Line[] {
  const { groups, dialect } = selectGroups(file, bot);
  const paths = [...new Set(urls)].map((url) => matchedPath(url, dialect));
  const matching = patternsOf(groups, dialect).filter((pattern) => paths.some((path) => matches(pattern, path)));
  return [...new Set<Rule>(matching.map(({ rule }) => rule))].map((rule) => lineOf(rule));
}

/** Puts `wanted` in the place of `replaced`, and leaves the rest of the plan. */
function swapped(plan: Line[], replaced: Line[], wanted: Line[]): Line[] {
  const gone = keysOf([...replaced, ...wanted]);
  return [...plan.filter(({ key }) => !gone.has(key)), ...wanted];
}

function verdictDispute(versions: Three<Version>, merged: Version, wrong: [Bot, string[]][]): Dispute {
  const [bot, [path]] = wrong[0]!;
  const tokens = [...new Set(wrong.map(([each]) => tokenFor(each, Object.values(versions))))];
  function verdictIn({ file }: Version): ChoiceVerdict {
    const { allowed, rule } = createMatcher(file, bot)(path!);
    return { allowed, rule: rule && hideCredentials(rule.text) };
  }
  const verdicts = { ours: verdictIn(versions.ours), theirs: verdictIn(versions.theirs), both: verdictIn(merged) };
  return {
    conflict: { kind: 'verdict', bots: wrong.map(([{ name }]) => name), path: path!, verdicts },
    tokens,
    paths: wrong.flatMap(([, each]) => each),
    settle(side, paths, plans) {
      const [replaced, wanted] = [rulesMatching(merged, bot, paths), rulesMatching(versions[side], bot, paths)];
      for (const token of tokens) {
        const plan = swapped(currentPlan(plans, merged, token, bot), replaced, wanted);
        const rules = plan.filter(({ kind }) => kind === 'rule');
        const fallback = { ...bot, tokens: bot.tokens.filter((each) => each.toLowerCase() !== token) };
        const inherited = ruleLinesFor(merged, fallback);
        const needsNoGroup =
          !versions[side].settings.has(token) &&
          rules.length === plan.length &&
          signatureOf(rules) === signatureOf(inherited);
        plans.set(token, needsNoGroup ? 'no-group' : plan);
      }
    },
  };
}

/** One for each set of bots that follow the same rules in every file. */
export function verdictDisputes(versions: Three<Version>, merged: Version, wrong: Map<Bot, string[]>): Dispute[] {
  const alike = new Map<string, [Bot, string[]][]>();
  for (const [bot, paths] of wrong) {
    const rules = [...Object.values(versions), merged].map(({ file }) => rulesKey(selectGroups(file, bot).groups));
    getOrInsertComputed(alike, rules.join('|'), () => []).push([bot, paths]);
  }
  return [...alike.values()].map((each) => verdictDispute(versions, merged, each));
}

/** Two different lines of these fields under one agent would contradict each other. */
const SINGLE_FIELDS = ['crawl-delay', 'content-signal', 'request-rate', 'visit-time', 'host'];

export function settingDisputes(versions: Three<Version>, merged: Version): Dispute[] {
  const alike = new Map<string, { field: string; lines: Three<Line[]>; tokens: string[] }>();
  const linesIn = (version: Version, token: string, field: string): Line[] =>
    settingsFor(version, token).filter((line) => line.field === field);
  for (const token of merged.settings.keys()) {
    for (const field of SINGLE_FIELDS) {
      const lines = mapThree(versions, (version) => linesIn(version, token, field));
      const { ours, base, theirs } = mapThree(lines, signatureOf);
      if (new Set([ours, base, theirs]).size < 3) continue;
      getOrInsertComputed(alike, `${ours}\r${theirs}`, () => ({ field, lines, tokens: [] })).tokens.push(token);
    }
  }
  const named = new Map(everyBot(merged.file).map(({ name }) => [name.toLowerCase(), name]));
  return [...alike.values()].map(({ field, lines, tokens }) => {
    const { ours, theirs } = mapThree(lines, (each) => each.map(({ text }) => hideCredentials(text)));
    const bots = tokens.filter((token) => token !== WHOLE_SITE).map((token) => named.get(token) ?? token);
    return {
      conflict: { kind: 'setting', bots, lines: { ours, theirs } },
      tokens: [],
      paths: [],
      settle(side, _, plans) {
        for (const token of tokens) {
          const plan = currentPlan(plans, merged, token, botNamed(token));
          plans.set(token, swapped(plan, linesIn(merged, token, field), lines[side]));
        }
      },
    };
  });
}
