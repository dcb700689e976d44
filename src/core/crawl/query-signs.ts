import type { Matcher, Verdict } from '../robots/matcher';
import { outranks } from '../robots/pattern';
import type { Rule } from '../robots/record';

const SIGN_IN_QUERY = /^[^?]*\?.*(?:[:/]|%3A|%2F)/i;
/** A wildcard may stand for the question mark. */
const SIGN_IN_VALUE = /^[^?=]*[?=].*(?:[:/]|%3A|%2F)/i;

/**
 * RFC 9309 (2.2.2) escapes `:` and `/` in a query before it compares, and Google's parser does not. This finds the rule
 * that would reverse the verdict if it spelt those characters as the URL does.
 */
export function ruleSpeltOtherwise(url: string, verdict: Verdict, match: Matcher): Rule | undefined {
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
