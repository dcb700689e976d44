import { type AgentVariant, agentVariants, type Point } from '../bots/agent-variants';
import type { Bot } from '../bots/bot';
import { getOrInsertComputed } from '../get-or-insert';
import type { RobotsFile, Rule } from '../robots/file';
import { createMatcher, type Matcher, type Verdict } from '../robots/matcher';
import { outranks } from '../robots/pattern';
import { namesToken, selectGroups } from '../robots/select-groups';

/** Why the bot may come to the opposite verdict: its operator is silent, and known dialects disagree on this URL. */
export interface Uncertainty {
  point: Point | 'query-signs' | 'status-429' | 'unread-rest';
  /** The line that is read differently, or 0. */
  line: number;
}

const SIGN_IN_QUERY = /^[^?]*\?.*(?:[:/]|%3A|%2F)/i;
/** A wildcard may stand for the question mark. */
const SIGN_IN_VALUE = /^[^?=]*[?=].*(?:[:/]|%3A|%2F)/i;

/**
 * RFC 9309 (2.2.2) escapes `:` and `/` in a query before it compares, and Google's parser does not. This finds the rule
 * that would reverse the verdict if it spelt those characters as the URL does.
 */
function ruleSpeltOtherwise(url: string, verdict: Verdict, match: Matcher): Rule | undefined {
  if (!SIGN_IN_QUERY.test(url)) return undefined;
  const respelt = (signs: RegExp, spell: (sign: string) => string): string =>
    url.replace(/\?.*/, (query) => query.replace(signs, spell));
  return [respelt(/[:/]/g, encodeURIComponent), respelt(/%3A|%2F/gi, decodeURIComponent)]
    .map((other) => match(other))
    .find(
      ({ allowed, pattern }) =>
        allowed !== verdict.allowed &&
        pattern &&
        SIGN_IN_VALUE.test(pattern.rule.value) &&
        outranks(pattern, verdict.pattern),
    )?.rule;
}

function disputedLine(file: RobotsFile, bot: Bot, other: AgentVariant, own: Verdict, theirs: Verdict): number {
  const { point, records } = other;
  if (point === 'fallback') {
    const { token, groups } = selectGroups(file, other);
    return groups[0]?.agents.find((agent) => namesToken(agent, token!))?.line ?? 0;
  }
  const deciding = [own.pattern, theirs.pattern].flatMap((pattern) => pattern ?? []).sort((a, b) => b.rank - a.rank);
  const disputedRule = deciding.find(({ rule }) => records.includes(rule))?.rule;
  if (disputedRule) return disputedRule.line;
  if (point === 'largestFile') return 0;
  if (point === 'decodesEscapes') return deciding[0]!.rule.line;
  const namingBot = records.filter(
    (record) => record.field === 'user-agent' && bot.tokens.some((token) => namesToken(record, token)),
  );
  const suspects = namingBot.length > 0 ? namingBot : records;
  const lastLine = Math.max(...deciding.map(({ rule }) => rule.line));
  return (suspects.findLast(({ line }) => line < lastLine) ?? suspects[0] ?? deciding[0]!.rule).line;
}

/**
 * Gives a function that finds the doubt about a URL's verdict. Equal doubts share one object, so lists can group by it.
 */
export function uncertaintyFor(
  file: RobotsFile,
  bot: Bot,
  own: Matcher,
): (url: string, verdict: Verdict) => Uncertainty | undefined {
  const rivalsOn = (point?: Point): [AgentVariant, Matcher][] =>
    agentVariants(bot, [file], point).map((other) => [other, createMatcher(file, other)]);
  const onPlainUrls = rivalsOn();
  const onEscapedUrls = 'decodesEscapes' in bot.dialect.mayAlso ? rivalsOn('decodesEscapes') : onPlainUrls;
  const readsOn = file.truncated && bot.dialect.isSilentOn.size && bot.tokens.length > 0;
  const otherwise: Uncertainty | undefined = readsOn ? { point: 'unread-rest', line: 0 } : undefined;
  const uncertainties = new Map<string, Uncertainty>();
  if (onEscapedUrls.length === 0) return () => otherwise;
  return (url, verdict) => {
    for (const [other, match] of url.includes('%') ? onEscapedUrls : onPlainUrls) {
      const theirs = match(url);
      if (theirs.allowed === verdict.allowed) continue;
      return getOrInsertComputed(uncertainties, `${other.point} ${verdict.rule?.line} ${theirs.rule?.line}`, () => ({
        point: other.point,
        line: disputedLine(file, bot, other, verdict, theirs),
      }));
    }
    const line = bot.dialect.decodesEscapes && ruleSpeltOtherwise(url, verdict, own)?.line;
    return line
      ? getOrInsertComputed(uncertainties, `query-signs ${line}`, () => ({ point: 'query-signs', line }))
      : otherwise;
  };
}
