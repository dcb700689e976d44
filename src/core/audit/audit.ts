import { botLabel, botNamed } from '../bots/lookup';
import { fileOrEmpty } from '../compare/versions';
import { rulesAreKnown } from '../crawl/file-status';
import { aiStance, clientParagraph } from '../explain/ai-stance';
import { closureFor, describeClosure } from '../explain/site-closure';
import type { Task } from '../task';
import { count, formatUtc, listSome } from '../text/format';
import type { Sentence } from '../text/sentence';
import { say } from '../text/sentence';
import type { AuditCheck, AuditFacts, AuditFinding, AuditResult, Harm } from './facts';
import { BY_SUPPLIED_FILE, byOwnCopy, HARMS, withOwnCopy } from './facts';
import { aiSearchIsOpen, fileAnswer, fileFaults, hostsAgree, keyUrlsHold } from './file-checks';
import { homeIsCrawlable, homePage, homeReports, homeResources } from './home-checks';
import { blockedClicks, sitemapChecks } from './list-checks';
import { logChecks } from './log-checks';

/** Within one degree of harm, findings rank in this order. */
const CHECKS: AuditCheck[] = [
  fileAnswer,
  byOwnCopy(homeIsCrawlable),
  homePage,
  byOwnCopy(keyUrlsHold),
  byOwnCopy(blockedClicks),
  byOwnCopy(homeResources),
  byOwnCopy(sitemapChecks),
  byOwnCopy(hostsAgree),
  byOwnCopy(fileFaults),
  byOwnCopy(logChecks),
  byOwnCopy(aiSearchIsOpen),
];

export const HARM_LABELS: Record<Harm, string> = { critical: 'Critical', high: 'High', medium: 'Medium', low: 'Low' };

export interface Audit {
  origin: string;
  /** When, and for which bot. */
  byline: string;
  summary: [Sentence, Sentence, Sentence];
  findings: AuditFinding[];
  /** Absent where the file was not seen. */
  aiStance?: string;
  passed: Sentence[];
  unchecked: Sentence[];
}

function crawlLine(facts: AuditFacts): Sentence {
  const { snapshot } = facts;
  const bot = botNamed(facts.bot);
  if (snapshot.outcome.kind === 'server-error')
    return say`robots.txt answers ${snapshot.outcome.status}, so Google treats the whole site as blocked for now.`;
  if (!rulesAreKnown(snapshot))
    return say`We could not read robots.txt, so we cannot tell what ${botLabel(bot)} may crawl.`;
  const [{ crawl, closure }, ...onward] = homeReports(facts);
  if (closure) return [describeClosure(closure, bot)];
  if (crawl.state === 'allowed' && onward.some((report) => report.crawl.state === 'blocked'))
    return say`The home page redirects to a URL that ${botLabel(bot)} may not crawl.`;
  const otherwise = closureFor(fileOrEmpty(snapshot.outcome), bot);
  if (otherwise)
    return say`${botLabel(bot)} may crawl the home page, but little else. ${describeClosure(otherwise, bot)}`;
  return say`${botLabel(bot)} ${crawl.state === 'allowed' ? 'may' : 'may not'} crawl the home page${crawl.doubt ? ', as we read the file' : ''}.`;
}

function firstLine(facts: AuditFacts): Sentence {
  if (!facts.ownCopy) return crawlLine(facts);
  return say`We were not shown robots.txt, and crawlers may not be either. ${BY_SUPPLIED_FILE} ${crawlLine(withOwnCopy(facts))}`;
}

function stanceOn(facts: AuditFacts): string | undefined {
  const { snapshot } = withOwnCopy(facts);
  if (!rulesAreKnown(snapshot)) return undefined;
  const paragraph = clientParagraph(aiStance(fileOrEmpty(snapshot.outcome)));
  return facts.ownCopy ? `${BY_SUPPLIED_FILE} ${paragraph}` : paragraph;
}

function tallyLine(findings: readonly AuditFinding[], uncheckedCount: number): Sentence {
  const byHarm = HARMS.map((harm) => [harm, findings.filter((each) => each.harm === harm).length] as const)
    .filter(([, amount]) => amount > 0)
    .map(([harm, amount]) => `${amount} ${harm}`);
  const found =
    findings.length > 0 ? `${count(findings.length, 'finding')}: ${listSome(byHarm, HARMS.length)}` : 'No findings';
  return say`${found}. ${count(uncheckedCount, 'thing')} could not be checked.`;
}

export function* writeAudit(facts: AuditFacts): Task<Audit> {
  const { snapshot, at } = facts;
  const results: AuditResult[] = [];
  for (const check of CHECKS) {
    for (const result of check(facts)) {
      if (result) results.push(result);
      yield;
    }
  }
  const findings = results
    .filter((result) => result.kind === 'finding')
    .sort((a, b) => HARMS.indexOf(a.harm) - HARMS.indexOf(b.harm));
  const sentencesOf = (kind: 'passed' | 'unchecked'): Sentence[] =>
    results.flatMap((result) => (result.kind === kind ? [result.sentence] : []));
  const [worst] = findings;
  const first =
    worst && worst.harm !== 'low' ? say`Fix first: ${worst.title}` : say`Nothing that we checked needs urgent work.`;
  return {
    origin: snapshot.origin,
    byline: `Checked on ${formatUtc(at)}, for ${botLabel(botNamed(facts.bot))}, from a browser without cookies. A site may answer crawlers differently.`,
    summary: [firstLine(facts), tallyLine(findings, sentencesOf('unchecked').length), first],
    findings,
    aiStance: stanceOn(facts),
    passed: sentencesOf('passed'),
    unchecked: sentencesOf('unchecked'),
  };
}
