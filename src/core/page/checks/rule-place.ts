// What is known of the rule that causes an issue. It takes a pass over the file, which the badge does without.
import { authorshipOf } from '../../builders/authorship';
import { fileOf } from '../../crawl/judge';
import type { Intent } from '../../issues/intended';
import { lineKey } from '../../robots/source-lines';
import { hideCredentials } from '../../urls/web-url';
import type { PageIssue, RulePlace } from './check';

const keyOf = ({ snapshot, line }: RulePlace): string => lineKey(fileOf(snapshot.outcome)!, line);

/** Names the rule as a cause. It stays the same when lines are added above it. */
export const ruleCause = (rule: RulePlace): string => hideCredentials(`${rule.snapshot.origin} ${keyOf(rule)}`);

/** Whether it is a platform's own rule, which is not known to do harm. */
export function isStockRule({ snapshot, line }: RulePlace): boolean {
  return authorshipOf(fileOf(snapshot.outcome)!).authorOf(line)?.isHarmless === true;
}

/** Whether the user has marked the issue's rule as intended, or else the issue on this URL. */
export function isIntended({ id, rule }: PageIssue, url: string, intent: Intent): boolean {
  return (rule ? intent.ofRule(rule.snapshot.origin, keyOf(rule)) : intent.ofPage(id, url)) !== undefined;
}
