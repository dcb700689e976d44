import { botLabel, botNamed } from '../bots/lookup';
import { fileOrEmpty } from '../compare/versions';
import { rulesAreKnown } from '../crawl/file-status';
import { aiStance, clientParagraph } from '../explain/ai-stance';
import { closureFor, describeClosure } from '../explain/site-closure';
import { PAGE_VERDICT_LABELS } from '../page/page-check';
import { closureOf } from '../page/page-report';
import { type Audit, TOPICS, type Topic } from '../stored/audit-record';
import type { Task } from '../task';
import { type Sentence, say } from '../text/sentence';
import { botsAreServed } from './bot-checks';
import { byCause } from './causes';
import { facetWaste } from './facets';
import { type AuditFacts, fileInUse } from './facts';
import { fileFaults } from './fault-checks';
import { aiSearchIsOpen, fileAnswer, keyUrlsHold, siteIsOpen } from './file-checks';
import { homePage, homeResources, languageHosts } from './home-checks';
import { hostsAgree } from './host-checks';
import { logChecks } from './log-checks';
import { numberedFile } from './numbered-file';
import { isAnswered, keyPages, languagePages, sampledPages } from './page-checks';
import { answerAt, checkOf, NOT_REQUESTED, pagesToRequest, ROLE_LABELS } from './page-plan';
import type { AuditCheck, AuditResult } from './results';
import { sitemapChecks } from './sitemap-checks';
import { blockedVisits } from './visit-checks';

/** Within one degree of harm, findings rank in this order. `readsFile` is set where all that a check says rests on the rules. */
const CHECKS: [topic: Topic, check: AuditCheck, readsFile?: true][] = [
  ['file', fileAnswer],
  ['file', siteIsOpen, true],
  ['home', homePage],
  ['languages', languageHosts],
  ['clicks', blockedVisits, true],
  ['key-urls', keyUrlsHold, true],
  ['key-urls', keyPages],
  ['resources', homeResources, true],
  ['sitemaps', sitemapChecks, true],
  ['pages', sampledPages],
  ['languages', languagePages],
  ['hosts', hostsAgree, true],
  ['file', fileFaults, true],
  ['bots', botsAreServed],
  ['logs', facetWaste, true],
  ['logs', logChecks, true],
  ['file', aiSearchIsOpen, true],
];

const BY_SUPPLIED_FILE = 'By the supplied robots.txt:';

type Result = AuditResult & { topic: Topic };

/** What rests on the user's copy of a file says so, since crawlers may get another. */
function labelled(result: AuditResult, { snapshot, files }: AuditFacts, readsFile = false): AuditResult {
  const origin = (result.kind === 'finding' && result.rule?.origin) || (readsFile && snapshot.origin);
  if (!origin || !files.get(origin)!.suppliedBy) return result;
  if (result.kind === 'finding') return { ...result, title: say`${BY_SUPPLIED_FILE} ${result.title}` };
  return result.kind === 'passed' ? { ...result, sentence: say`${BY_SUPPLIED_FILE} ${result.sentence}` } : result;
}

function crawlLine(facts: AuditFacts): Sentence {
  const [snapshot, bot] = [fileInUse(facts), botNamed(facts.bot)];
  if (snapshot.outcome.kind === 'server-error')
    return say`robots.txt answers ${snapshot.outcome.status}, so Google treats the whole site as blocked for now.`;
  if (!rulesAreKnown(snapshot))
    return say`We could not read robots.txt, so we cannot tell what ${botLabel(bot)} may crawl.`;
  const [first, ...onward] = checkOf(facts, facts.home.served).steps;
  const closure = closureOf(first);
  if (closure) return [describeClosure(closure, bot)];
  const { crawl } = first;
  if (crawl.state === 'allowed' && onward.some((report) => report.crawl.state === 'blocked'))
    return say`The home page redirects to a URL that ${botLabel(bot)} may not crawl.`;
  const otherwise = closureFor(fileOrEmpty(snapshot.outcome), bot);
  if (otherwise)
    return say`${botLabel(bot)} may crawl the home page, but little else. ${describeClosure(otherwise, bot)}`;
  return say`${botLabel(bot)} ${crawl.state === 'allowed' ? 'may' : 'may not'} crawl the home page${crawl.uncertainty ? ', as we read the file' : ''}.`;
}

function stanceOn(facts: AuditFacts): string | undefined {
  const snapshot = fileInUse(facts);
  if (!rulesAreKnown(snapshot)) return undefined;
  const paragraph = clientParagraph(aiStance(fileOrEmpty(snapshot.outcome)));
  return snapshot.suppliedBy ? `${BY_SUPPLIED_FILE} ${paragraph}` : paragraph;
}

function pagesRequested(facts: AuditFacts): Audit['pages'] {
  return pagesToRequest(facts).map(({ url, role }) => {
    const check = answerAt(facts, url);
    const answer = check ? PAGE_VERDICT_LABELS[isAnswered(check) ? check.verdict : 'unknown'] : NOT_REQUESTED;
    return { url, why: ROLE_LABELS[role], answer };
  });
}

/** Nothing passes beside a grave finding on the same topic, and nothing at all while the site cannot be crawled. */
function standingPasses(results: readonly Result[], isShut: boolean): Sentence[] {
  const grave = results.filter((each) => each.kind === 'finding' && ['critical', 'high'].includes(each.harm));
  const spoilt = new Set(
    grave.flatMap((each): Topic[] => ('rule' in each && each.rule ? [each.topic, 'file', 'hosts'] : [each.topic])),
  );
  return results.flatMap((each) =>
    each.kind === 'passed' && !isShut && !spoilt.has(each.topic) ? [each.sentence] : [],
  );
}

export function* writeAudit(facts: AuditFacts): Task<Audit> {
  const results: Result[] = [];
  for (const [topic, check, readsFile] of CHECKS) {
    for (const result of check(facts)) {
      if (result) results.push({ ...labelled(result, facts, readsFile), topic });
      yield;
    }
  }
  const found = results.filter((result) => result.kind === 'finding');
  const isShut = found.some(({ stopsCrawling }) => stopsCrawling);
  const topicsWith = (...kinds: Result['kind'][]): Topic[] =>
    TOPICS.filter((topic) => results.some((each) => each.topic === topic && kinds.includes(each.kind)));
  const failed = topicsWith('failed');
  const line = crawlLine(facts);
  return {
    origin: facts.snapshot.origin,
    at: facts.at,
    bot: facts.bot,
    opening: fileInUse(facts).suppliedBy
      ? say`We were not shown robots.txt, and crawlers may not be either. ${BY_SUPPLIED_FILE} ${line}`
      : line,
    findings: byCause(found, facts),
    aiStance: stanceOn(facts),
    passed: standingPasses(results, isShut),
    unchecked: results.flatMap((each) => (each.kind === 'unchecked' || each.kind === 'failed' ? [each.sentence] : [])),
    covered: isShut ? [] : topicsWith('passed', 'finding').filter((topic) => !failed.includes(topic)),
    failed,
    pages: pagesRequested(facts),
    file: numberedFile(fileInUse(facts)),
  };
}
