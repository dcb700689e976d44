// A change's lines can all be live and still do nothing, where other lines of the live file outrank or bypass them.
import { botLabel, GOOGLEBOT } from '../../bots/lookup';
import { caseFor, effectOf, isSure } from '../../compare/effect';
import { citeRule } from '../../crawl/verdict-wording';
import { parseExactText } from '../../robots/exact-text';
import { createMatcher } from '../../robots/matcher';
import type { Task } from '../../task';
import { quote } from '../../text/sentence';

const MOST_TESTED = 100;

/** Tests one URL for each rule that the change turns on, for Googlebot or else a bot that the rule is for. */
export function* overruledIn(before: string, after: string, liveText: string): Task<string[]> {
  const { causes } = yield* effectOf(parseExactText(before), parseExactText(after));
  const live = parseExactText(liveText);
  const failures: string[] = [];
  for (const cause of causes.filter(isSure).slice(0, MOST_TESTED)) {
    yield;
    const { change, bot } = caseFor(cause, GOOGLEBOT);
    const { allowed, rule } = createMatcher(live, bot)(change.path);
    if (allowed === change.allowed) continue;
    const why = rule ? `by ${citeRule(rule)}` : 'whose group has no rule for it';
    failures.push(`${quote(change.path)} is ${allowed ? 'allowed' : 'blocked'} for ${botLabel(bot)}, ${why}`);
  }
  return failures;
}
