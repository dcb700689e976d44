import { botLabel, botNamed, GOOGLEBOT } from '../bots/lookup';
import { fileOrEmpty } from '../compare/versions';
import { fileStatus, rulesAreKnown } from '../crawl/file-status';
import { judgeByFetch } from '../crawl/judge';
import { FAILURES, meetsCrawlersToo, type Outcome } from '../crawl/snapshot';
import { describeOutcome, outcomeCaveat, reasonFor } from '../crawl/verdict-wording';
import { aiStance } from '../explain/ai-stance';
import { closureFor, isKeptOut } from '../explain/site-closure';
import { count, listSome } from '../text/format';
import { say, verbatim } from '../text/sentence';
import { robotsUrl } from '../urls/web-url';
import { judgeKeyUrls } from '../watch/key-urls';
import { testUrls } from './blocked-urls';
import { type AuditFacts, fileInUse } from './facts';
import { type AuditResult, failed, finding, isAre, passed, unchecked } from './results';
import { address, authorAt, ruleFinding } from './rule-findings';

export const FILE_FAILS = 'file fails';

export const failsForCrawlers = (outcome: Outcome): boolean =>
  outcome.kind === 'server-error' || (outcome.kind === 'unreachable' && meetsCrawlersToo(outcome.failure));

export const describeFailure = (outcome: Outcome): string =>
  outcome.kind === 'unreachable' ? FAILURES[outcome.failure] : `It answers ${describeOutcome(outcome)}.`;

export function* fileAnswer(facts: AuditFacts): Iterable<AuditResult> {
  const { snapshot, home } = facts;
  const { outcome, origin } = snapshot;
  const file = verbatim(robotsUrl(origin));
  const reason = reasonFor(judgeByFetch(snapshot, GOOGLEBOT)('/'), outcome, GOOGLEBOT);
  if (failsForCrawlers(outcome)) {
    const { response } = home.served;
    const isSiteUp = response !== undefined && response.status < 500;
    yield finding({
      id: FILE_FAILS,
      harm: 'critical',
      stopsCrawling: true,
      title: isSiteUp
        ? say`robots.txt fails, which stops Google from crawling the site`
        : say`The site is down: neither robots.txt nor the home page could be loaded`,
      evidence: [
        say`${file}: ${describeFailure(outcome)}`,
        ...(isSiteUp ? [say`The home page answers ${response.status}, so visitors notice nothing.`] : []),
        [outcomeCaveat(outcome, GOOGLEBOT)!],
      ],
      fix: isSiteUp
        ? say`Have the server, and any firewall in front of it, send the file with status 200, or 404 if there is none.`
        : say`Check that the server is up, and that no firewall turns crawlers away.`,
    });
  }
  if (fileInUse(facts).suppliedBy) yield failed(say`Whether crawlers get the supplied robots.txt. ${reason}`);
  else if (!rulesAreKnown(snapshot))
    yield failed(say`The rules of robots.txt, its sitemaps and its stance on AI bots. ${reason}`);
  else if (fileStatus(snapshot) === 'none')
    yield finding({
      id: 'no file',
      harm: 'low',
      title: say`The site has no robots.txt`,
      evidence: [say`${file}: ${reason}`],
      fix: say`Add one if some URLs should not be crawled, and to name the sitemaps.`,
    });
}

export function* siteIsOpen(facts: AuditFacts): Iterable<AuditResult> {
  const [snapshot, bot] = [fileInUse(facts), botNamed(facts.bot)];
  const isBlocked = judgeByFetch(snapshot, bot)('/').state === 'blocked';
  const closure = isBlocked ? closureFor(fileOrEmpty(snapshot.outcome), bot) : undefined;
  if (closure?.exceptions === 0)
    yield ruleFinding(
      facts,
      { origin: snapshot.origin, line: closure.rule.line },
      {
        harm: 'critical',
        stopsCrawling: true,
        title: say`The whole site is closed to ${botLabel(bot)}`,
        fix: say`Unless the site is meant to be hidden from ${botLabel(bot)}, delete this rule.`,
      },
    );
}

export function* keyUrlsHold(facts: AuditFacts): Iterable<AuditResult | undefined> {
  const [{ keyUrls, files }, snapshot] = [facts, fileInUse(facts)];
  if (keyUrls.length === 0) return yield unchecked(say`Key URLs: none has been named for this site.`);
  if (!rulesAreKnown(snapshot)) return yield failed(say`Whether robots.txt lets the key URLs be crawled.`);
  const failing = judgeKeyUrls(keyUrls, snapshot.outcome).filter(({ result }) => result === 'fails');
  if (failing.length === 0)
    yield passed(
      say`robots.txt treats ${keyUrls.length === 1 ? 'the key URL' : `all ${count(keyUrls.length, 'key URL')}`} as wanted.`,
    );

  const blocked = failing
    .filter(({ mustBe }) => mustBe === 'allowed')
    .flatMap(({ path, failures }) => failures.map(({ bot }) => ({ bot, url: snapshot.origin + path })));
  for (const [bot, own] of Map.groupBy(blocked, (each) => each.bot)) {
    const urls = own.map(({ url }) => url);
    for (const each of (yield* testUrls(urls, files, botNamed(bot))).blocked)
      yield {
        ...ruleFinding(facts, each, {
          harm: 'critical',
          title: say`${count(each.total, 'key URL')} ${isAre(each.total)} blocked for ${botLabel(botNamed(bot))}`,
          fix: say`Remove or narrow the rule, or add an Allow rule for each URL.`,
        }),
        // The user has said that this bot matters, whichever the audit is for.
        harm: 'critical',
      };
  }

  const open = failing.filter(({ mustBe }) => mustBe === 'blocked');
  if (open.length > 0)
    yield finding({
      id: 'key urls open',
      harm: 'high',
      title: say`${count(open.length, 'URL')} that must stay blocked ${isAre(open.length)} open to crawlers`,
      rows: open.map(
        ({ path, failures }) => say`${address(facts, path)}, to ${verbatim(listSome(failures.map(({ bot }) => bot)))}`,
      ),
      fix: say`Add a Disallow rule that covers each URL.`,
    });
}

export function* aiSearchIsOpen(facts: AuditFacts): Iterable<AuditResult> {
  const snapshot = fileInUse(facts);
  const file = fileOrEmpty(snapshot.outcome);
  const shutOut = aiStance(file).find(({ purpose }) => purpose === 'ai-search')!.blocked;
  if (!rulesAreKnown(snapshot) || shutOut.length === 0 || isKeptOut(file, GOOGLEBOT)) return;
  const isByOwner = shutOut.some(
    (name) =>
      !authorAt(facts, { origin: snapshot.origin, line: closureFor(file, botNamed(name))!.rule.line })?.isHarmless,
  );
  yield finding({
    id: 'ai search closed',
    harm: isByOwner ? 'low' : 'note',
    title: say`Some AI search bots are shut out, so their answers may not cite the site`,
    evidence: [say`The whole site is closed to ${listSome(shutOut, shutOut.length)}.`],
    fix: say`If only AI training was meant to be kept out, allow these bots again.`,
  });
}
