// Findings whose cause is one rule. However many checks show its harm, they share an id.
import type { Purpose } from '../bots/bot';
import { botNamed } from '../bots/lookup';
import { type Author, authorshipOf } from '../builders/authorship';
import { describeAuthor } from '../builders/wording';
import { fileOf } from '../crawl/judge';
import type { Snapshot } from '../crawl/snapshot';
import { matchesEverything } from '../explain/site-closure';
import { markableRule } from '../issues/intended';
import { lineKey } from '../robots/line-key';
import { isRule, type Rule } from '../robots/record';
import { recordAt } from '../robots/source-lines';
import { type Harm, worstHarmFirst } from '../stored/audit-record';
import { type Sentence, type SiteText, say, verbatim } from '../text/sentence';
import { readableUrl } from '../text/url-parts';
import { hideCredentials, relativeTo, robotsUrl } from '../urls/web-url';
import type { Blocked, WeighedUrl } from './blocked-urls';
import type { AuditFacts } from './facts';
import { type Found, finding } from './results';

/** A URL as a client reads it: on the audited site, only its path. */
export const addressOn = (site: string, url: string): SiteText => verbatim(readableUrl(relativeTo(site, url)), 500);

export const address = ({ snapshot }: AuditFacts, url: string): SiteText => addressOn(snapshot.origin, url);

function ruleAt({ outcome }: Snapshot, line: number): Rule | undefined {
  const record = recordAt(fileOf(outcome)!, line);
  return record && isRule(record) ? record : undefined;
}

/** A rule keeps its id when lines are added above it. Undefined for a line that is no rule. */
export function causeAt(snapshot: Snapshot, line: number): Pick<Found, 'id' | 'rule' | 'markable'> | undefined {
  const [{ origin, outcome }, rule] = [snapshot, ruleAt(snapshot, line)];
  if (!rule) return undefined;
  const file = fileOf(outcome)!;
  return {
    id: hideCredentials(`rule ${origin} ${lineKey(file, line)}`),
    markable: markableRule(origin, file, line),
    rule: { origin, line, text: hideCredentials(rule.text) },
  };
}

type RulePlace = Pick<Blocked, 'origin' | 'line'>;

export function authorAt({ files }: AuditFacts, { origin, line }: RulePlace): Author | undefined {
  return authorshipOf(fileOf(files.get(origin)!.outcome)!).authorOf(line);
}

export function closesHost({ files }: AuditFacts, { origin, line }: RulePlace): boolean {
  return matchesEverything(ruleAt(files.get(origin)!, line)!);
}

/** A block on a bot that brings no visitors is usually meant. */
const MOST_HARM: Partial<Record<Purpose, Harm>> = { search: 'critical', ads: 'high', 'ai-search': 'medium' };

export function harmFor({ bot }: AuditFacts, harm: Harm): Harm {
  const most = MOST_HARM[botNamed(bot).purpose] ?? 'low';
  return worstHarmFirst({ harm }, { harm: most }) < 0 ? most : harm;
}

interface Claim extends Pick<Found, 'harm' | 'title' | 'fix' | 'stopsCrawling'> {
  /** Follows each URL. */
  detail?: (url: WeighedUrl) => Sentence;
}

export function ruleFinding(
  facts: AuditFacts,
  blocked: RulePlace & Partial<Blocked>,
  { harm, detail, ...claim }: Claim,
): Found {
  const { origin, line, urls = [], total, uncertainty } = blocked;
  const snapshot = facts.files.get(origin)!;
  const cause = causeAt(snapshot, line)!;
  const author = authorAt(facts, blocked);
  const file = origin === facts.snapshot.origin ? 'robots.txt' : verbatim(robotsUrl(origin));
  const whose = author ? ` ${describeAuthor(author, authorshipOf(fileOf(snapshot.outcome)!))}` : '';
  return finding({
    ...cause,
    ...claim,
    rule: { ...cause.rule!, ...(urls[0] && { url: hideCredentials(urls[0].url) }) },
    harm: harmFor(facts, harm),
    evidence: [
      say`The cause is ${verbatim(cause.rule!.text)}, on line ${line} of ${file}.${whose}`,
      ...(uncertainty ? [[uncertainty]] : []),
    ],
    rows: urls.map((each) => say`${address(facts, each.url)}${detail?.(each) ?? ''}`),
    total,
  });
}
