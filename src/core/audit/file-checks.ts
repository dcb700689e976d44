import { botLabel, botNamed, GOOGLEBOT } from '../bots/lookup';
import { fileOrEmpty } from '../compare/versions';
import { fileStatus, rulesAreKnown } from '../crawl/file-status';
import { judgeByFetch } from '../crawl/judge';
import { FAILURES, meetsCrawlersToo, type Outcome } from '../crawl/snapshot';
import { describeOutcome, outcomeCaveat, reasonFor } from '../crawl/verdict-wording';
import { aiStance } from '../explain/ai-stance';
import { isKeptOut, siteBlockFor } from '../explain/site-block';
import { isStockRule } from '../page/checks/rule-place';
import { count, listSome } from '../text/format';
import { say, verbatim } from '../text/sentence';
import { robotsUrl } from '../urls/web-url';
import { judgeKeyUrls } from '../watch/key-urls';
import { checkAt, type FileFacts, fileInUse, type ListFacts } from './facts';
import {
  type AuditResult,
  type AuditResults,
  auditIssue,
  blockedIssue,
  byBlockingRule,
  passed,
  ruleIssue,
  unchecked,
  unknown,
} from './results';
import { address, isAre } from './wording';

export const failsForCrawlers = (outcome: Outcome): boolean =>
  outcome.kind === 'server-error' || (outcome.kind === 'unreachable' && meetsCrawlersToo(outcome.failure));

export const describeFailure = (outcome: Outcome): string =>
  outcome.kind === 'unreachable' ? FAILURES[outcome.failure] : `It returns ${describeOutcome(outcome)}.`;

function unreachable(facts: ListFacts): AuditResult {
  const { outcome, origin } = facts.snapshot;
  const home = checkAt(facts, `${origin}/`);
  const pages = [home ?? [], ...facts.issues.checks.values()]
    .flat()
    .map(({ served }) => served)
    .filter(({ requested, at }) => requested.startsWith(`${origin}/`) && at >= facts.startedAt);
  const working = pages.find(({ response }) => response && response.status < 500);
  const isDown = pages.length > 0 && !working;
  const evidence = [say`${verbatim(robotsUrl(origin))}: ${describeFailure(outcome)}`];
  if (working) {
    const page = working === home?.served ? 'The home page' : address(facts, working.url);
    evidence.push(say`${page} returns ${working.response!.status}, so visitors notice nothing.`);
  }
  return auditIssue(facts, {
    issue: 'robots-unreachable',
    stopsCrawling: true,
    title: isDown ? say`the site is down, and its home page fails too` : say`Google stops crawling the site`,
    markedAs: isDown
      ? 'The site is down: neither robots.txt nor the home page could be loaded'
      : 'robots.txt fails, which stops Google from crawling the site',
    evidence: [...evidence, [outcomeCaveat(outcome, GOOGLEBOT)!]],
    fix: isDown ? say`Check that the server is up, and that no firewall turns crawlers away.` : undefined,
  });
}

export function* fileAnswer(facts: ListFacts): AuditResults {
  const { snapshot } = facts;
  const { outcome, origin } = snapshot;
  const reason = reasonFor(judgeByFetch(snapshot, GOOGLEBOT)('/'), outcome, GOOGLEBOT);
  if (failsForCrawlers(outcome)) yield unreachable(facts);
  if (fileInUse(facts).suppliedBy) yield unknown(say`Whether crawlers get the supplied robots.txt. ${reason}`);
  else if (!rulesAreKnown(snapshot))
    yield unknown(say`The rules of robots.txt, its sitemaps and its stance on AI bots. ${reason}`);
  else if (fileStatus(snapshot) === 'none')
    yield auditIssue(facts, {
      issue: 'no-robots',
      title: say`no rules apply`,
      markedAs: 'The site has no robots.txt',
      evidence: [say`${verbatim(robotsUrl(origin))}: ${reason}`],
    });
}

export function* siteIsOpen(facts: FileFacts): AuditResults {
  const snapshot = fileInUse(facts);
  const bot = botNamed(facts.bot);
  const isBlocked = judgeByFetch(snapshot, bot)('/').state === 'blocked';
  const siteBlock = isBlocked ? siteBlockFor(fileOrEmpty(snapshot.outcome), bot) : undefined;
  if (siteBlock?.exceptions !== 0) return;
  const title = say`The whole site is blocked for ${botLabel(bot)}`;
  yield ruleIssue(
    facts,
    { snapshot, line: siteBlock.rule.line },
    { issue: 'site-blocked', stopsCrawling: true, title },
  );
}

export function* keyUrlsHold(facts: FileFacts): AuditResults {
  const { keyUrls } = facts;
  const snapshot = fileInUse(facts);
  if (keyUrls.length === 0) return yield unchecked(say`Key URLs: none has been named for this site.`);
  if (!rulesAreKnown(snapshot)) return yield unknown(say`Whether robots.txt lets the key URLs be crawled.`);
  const failing = judgeKeyUrls(keyUrls, snapshot.outcome).filter(({ result }) => result === 'fails');
  if (failing.length === 0)
    yield passed(
      say`robots.txt treats ${keyUrls.length === 1 ? 'the key URL' : `all ${count(keyUrls.length, 'key URL')}`} as wanted.`,
    );

  const blocked = failing
    .filter(({ mustBe }) => mustBe === 'allowed')
    .flatMap(({ path, failures }) => failures.map(({ bot }) => ({ bot, url: snapshot.origin + path })));
  // The pages' own check tells of the audit's bot.
  const forOthers = blocked.filter(({ bot }) => bot !== facts.bot);
  for (const [name, own] of Map.groupBy(forOthers, ({ bot }) => bot)) {
    const bot = botNamed(name);
    const gradedBy = { hasKeyUrl: true, isWantedBot: true };
    const all = own.map(({ url }) => url);
    for (const [rule, urls] of byBlockingRule(facts, all, bot))
      yield blockedIssue(facts, rule, count(urls.length, 'key URL'), { issue: 'blocked', gradedBy, bot, urls });
  }

  const open = failing.filter(({ mustBe }) => mustBe === 'blocked');
  if (open.length > 0)
    yield auditIssue(facts, {
      issue: 'key-url-allowed',
      title: say`${count(open.length, 'URL')} that must stay blocked ${isAre(open.length)} allowed`,
      rows: open.map(
        ({ path, failures }) => say`${address(facts, path)}, for ${verbatim(listSome(failures.map(({ bot }) => bot)))}`,
      ),
    });
}

export function* aiSearchIsOpen(facts: FileFacts): AuditResults {
  const snapshot = fileInUse(facts);
  const file = fileOrEmpty(snapshot.outcome);
  const shutOut = aiStance(file).find(({ purpose }) => purpose === 'ai-search')!.blocked;
  if (!rulesAreKnown(snapshot) || shutOut.length === 0 || isKeptOut(file, GOOGLEBOT)) return;
  const isByOwner = shutOut.some(
    (name) => !isStockRule({ snapshot, line: siteBlockFor(file, botNamed(name))!.rule.line }),
  );
  yield auditIssue(facts, {
    issue: 'ai-search-blocked',
    variant: isByOwner ? undefined : 'stock',
    title: [listSome(shutOut)],
    markedAs: 'Some AI search bots are shut out, so their answers may not cite the site',
    evidence: [say`The whole site is blocked for ${listSome(shutOut, shutOut.length)}.`],
  });
}
