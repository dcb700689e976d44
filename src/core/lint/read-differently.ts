// Well-formed rules that crawlers still read differently. Typos, agent names and joined groups have their own checks.
import { recordsTouchedBy } from '../bots/agent-variants';
import type { Bot } from '../bots/bot';
import { GOOGLEBOT, YANDEXBOT } from '../bots/lookup';
import { lintBudget } from '../compare/budget';
import { type Change, differenceBetween } from '../compare/difference';
import { type Dialect, GOOGLE_PARSER } from '../robots/dialect';
import type { RobotsFile, Rule } from '../robots/file';
import { decodeEscapes, patternOf } from '../robots/path';
import { effectiveRulesOf } from '../robots/rule-set';
import { type Selection, selectGroups } from '../robots/select-groups';
import { withValue } from '../robots/write-lines';
import type { Task } from '../task';
import { cite, say } from '../text/sentence';
import { type LintIssue, note, type Subject, warning } from './lint-issue';
import { meantPaths } from './meant-paths';

const verb = (allowed: boolean): string => (allowed ? 'allowed' : 'blocked');

/** Examples of the URLs whose verdict differs between two selections from one file. */
export function* changesBetween(file: RobotsFile, from: Selection, to: Selection): Task<Change[]> {
  const search = { budget: lintBudget() };
  return (yield* differenceBetween(effectiveRulesOf(file, from), effectiveRulesOf(file, to), search)).changes;
}

/** The URLs whose verdict changes when a bot's rules are ranked in another dialect's way. */
function rankedOtherwise(file: RobotsFile, bot: Bot, otherWay: Partial<Dialect>): Task<Change[]> {
  const own = selectGroups(file, bot);
  return changesBetween(file, { ...own, dialect: { ...own.dialect, ...otherWay } }, own);
}

export function* indexPages({ file }: Subject): Iterable<LintIssue | undefined> {
  if (recordsTouchedBy(file, 'indexOpensFolder').length === 0) return;
  for (const { path, after } of yield* rankedOtherwise(file, GOOGLEBOT, { indexOpensFolder: false })) {
    const message = say`For Google this line also allows ${cite(path)}. For other crawlers it does not.`;
    yield warning('index-opens-folder', after!.line, message);
  }
}

export function* yandexRanks({ file }: Subject): Iterable<LintIssue | undefined> {
  const { countsWildcards, emptyDisallowAllows } = GOOGLE_PARSER;
  const told = new Set<Rule>();
  const changes = yield* rankedOtherwise(file, YANDEXBOT, { countsWildcards, emptyDisallowAllows });
  for (const { path, allowed, before, after } of changes) {
    if (!before || !after || told.has(after)) continue;
    told.add(after);
    const why = after.isEmpty ? 'takes an empty Disallow as “Allow: /”' : 'leaves * and $ out of a rule’s length';
    const message = say`Yandex ${why}, so for it ${cite(path)} is ${verb(allowed)} by this line. By the standard it is ${verb(!allowed)} by line ${before.line}.`;
    yield (after.isEmpty ? warning : note)('yandex-ranks', after.line, message);
  }
}

export function* escapedSigns({ file, origin }: Subject): Iterable<LintIssue> {
  const written = new Set(file.records.map(({ value }) => value));
  for (const rule of recordsTouchedBy(file, 'decodesEscapes')) {
    const plain = decodeEscapes(patternOf(rule));
    if (plain === patternOf(rule) || written.has(plain)) continue;
    const message = say`By the standard this also matches ${cite(plain)}. Google decodes no escapes, so for it the rule matches only as written.`;
    yield note('escapes', rule.line, message);
  }
  for (const rule of recordsTouchedBy(file, 'escapesPipe')) {
    const escaped = rule.value.replace(/^[^?]*/, (path) => path.replaceAll('|', '%7C'));
    if (escaped === rule.value || written.has(escaped) || meantPaths(rule.value, origin) || rule.isTypo) continue;
    const message =
      'A | is not “or” here, and in a path it may be sent as %7C, which this rule misses. Write it both ways.';
    // Between words it may be meant as “or”, and then no spelling of it helps.
    const mayMeanOr = /[()]|\w\$?\|.*\w/.test(rule.value);
    yield note('pipe', rule.line, message, mayMeanOr ? undefined : `${rule.text}\n${withValue(rule, escaped)}`);
  }
}
