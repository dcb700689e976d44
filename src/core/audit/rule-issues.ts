// Issues whose cause is one rule.
import type { Bot } from '../bots/bot';
import { authorshipOf } from '../builders/authorship';
import { describeAuthor } from '../builders/wording';
import { fileOf, judgeByFetch } from '../crawl/judge';
import type { DraftFix } from '../draft/issue-fix';
import { markableRule } from '../issues/intended';
import type { RulePlace } from '../page/checks/check';
import { ruleCause } from '../page/checks/rule-place';
import { isRule } from '../robots/record';
import { recordAt } from '../robots/source-lines';
import { type SiteText, say, verbatim } from '../text/sentence';
import { readableUrl } from '../text/url-parts';
import { hideCredentials, originOf, relativeTo, robotsUrl } from '../urls/web-url';
import type { FileFacts } from './facts';
import { auditIssue, type FoundIssue, type IssueParts } from './results';

/** A rule that blocks more wanted URLs than these is wrong as a whole. */
export const MOST_ALLOWED = 100;

/** A URL as a client reads it: on the audited site, only its path. */
export const addressOn = (site: string, url: string): SiteText => verbatim(readableUrl(relativeTo(site, url)), 500);

export const address = ({ origin }: FileFacts, url: string): SiteText => addressOn(origin, url);

/** Undefined for a line that is no rule. */
export function causeAt(place: RulePlace): Required<Pick<FoundIssue, 'cause' | 'rule' | 'markable'>> | undefined {
  const { snapshot, line } = place;
  const { origin, outcome } = snapshot;
  const file = fileOf(outcome)!;
  const record = recordAt(file, line);
  if (!record || !isRule(record)) return undefined;
  return {
    cause: ruleCause(place),
    markable: markableRule(origin, file, line),
    rule: { origin, line, text: hideCredentials(record.text) },
  };
}

/** A rule may keep more out than we know of, so it stays, and only what it should not block is allowed. */
function fixOf({ blocks }: RulePlace, keys: string[], { issue }: IssueParts): DraftFix | undefined {
  if (issue === 'site-blocked' || (blocks && blocks.urls.length > MOST_ALLOWED)) return { kind: 'delete', keys };
  return blocks && { kind: 'allow', bot: blocks.bot, urls: blocks.urls.map(hideCredentials) };
}

export function ruleIssue(facts: FileFacts, place: RulePlace, parts: IssueParts): FoundIssue {
  const { snapshot, line } = place;
  const cause = causeAt(place)!;
  const authorship = authorshipOf(fileOf(snapshot.outcome)!);
  const author = authorship.authorOf(line);
  const file = snapshot.origin === facts.origin ? 'robots.txt' : verbatim(robotsUrl(snapshot.origin));
  const whose = author ? ` ${describeAuthor(author, authorship)}` : '';
  const where = say`The cause is ${verbatim(cause.rule.text)}, on line ${line} of ${file}.${whose}`;
  const draftFix = snapshot.origin === facts.origin ? fixOf(place, cause.markable.lines, parts) : undefined;
  return auditIssue(facts, { ...parts, ...cause, draftFix, evidence: [where, ...(parts.evidence ?? [])] });
}

/** Sorts a few URLs by the rule that blocks them, and leaves out the others. */
export function byBlockingRule({ files }: FileFacts, urls: readonly string[], bot: Bot): [RulePlace, string[]][] {
  const blocked = urls.flatMap((url) => {
    const snapshot = files.get(originOf(url));
    const crawl = snapshot && judgeByFetch(snapshot, bot)(url);
    return crawl?.state === 'blocked' ? { url, place: { snapshot: snapshot!, line: crawl.verdict!.rule!.line } } : [];
  });
  return [...Map.groupBy(blocked, ({ place }) => ruleCause(place)).values()].map((same) => {
    const own = same.map(({ url }) => url);
    return [{ ...same[0]!.place, blocks: { bot: bot.name, urls: own } }, own];
  });
}
