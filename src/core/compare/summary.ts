import type { Bot } from '../bots/bot';
import { matchesEverything } from '../explain/site-block';
import type { EffectiveRules } from '../robots/effective-rules';
import { blocks, type Rule } from '../robots/record';
import { hideCredentials } from '../urls/web-url';
import type { Case, FlipCause } from './effect';

export interface RuleLine {
  line: number;
  text: string;
}

/** A cause as plain data, with the example of one bot. */
export interface CauseSummary {
  path: string;
  allowed: boolean;
  /** The rule that is new, or else the one that no longer applies. */
  rule: RuleLine;
  isAdded: boolean;
  /** Whether the rule closes the whole site to these bots, with no exception. */
  isWholeSite: boolean;
  before?: RuleLine;
  after?: RuleLine;
  /** The bot for which `path`, `before` and `after` hold. */
  exampleBot: string;
  bots: string[];
  /** Bots for which it holds only if they depart from their assumed dialect. */
  perhaps: string[];
}

const lineOf = (rule: Rule): RuleLine => ({ line: rule.line, text: hideCredentials(rule.text) });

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

export function botsOf(causes: readonly FlipCause[]): Pick<CauseSummary, 'bots' | 'perhaps'> {
  const audiences = [...new Set(causes.flatMap(({ cases }) => cases.map(({ audience }) => audience)))];
  const names = (kind: 'bots' | 'perhaps'): string[] => audiences.flatMap((each) => each[kind].map(({ name }) => name));
  return { bots: names('bots'), perhaps: names('perhaps') };
}

function isWholeSite({ rule, isAdded, cases }: FlipCause): boolean {
  const opensNothing = ({ parts }: EffectiveRules): boolean =>
    parts.every(({ patterns }) => [...patterns.values()].every((each) => blocks(each.rule) || each.rule.isEmpty));
  return (
    blocks(rule) &&
    matchesEverything(rule) &&
    cases.every(({ audience }) => opensNothing(isAdded ? audience.after : audience.before))
  );
}

export function summaryOf(cause: FlipCause, preferred: Bot): CauseSummary {
  const { change, bot } = caseFor(cause, preferred);
  return {
    path: change.path,
    allowed: cause.allowed,
    rule: lineOf(cause.rule),
    isAdded: cause.isAdded,
    isWholeSite: isWholeSite(cause),
    before: change.before && lineOf(change.before),
    after: change.after && lineOf(change.after),
    exampleBot: bot.name,
    ...botsOf([cause]),
  };
}
