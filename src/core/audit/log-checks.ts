// What bots get from the server, by the access logs and by our own requests under their names.

import { hasAddressList } from '../bots/address-lists';
import type { Bot } from '../bots/bot';
import { botNamed } from '../bots/lookup';
import { formatDay, formatDays, gapsBetween } from '../import/logs/days';
import { worstSeverityFirst } from '../issues/severity';
import { crawlRateOf } from '../logs/crawl-drop';
import { describeCase, describeDrop, describeFall, doubtsOn, fixFor } from '../logs/issue-wording';
import { type LogCase, type LogIssue, logIssues, refusedBots } from '../logs/log-issues';
import { isVerified, proofLabel } from '../logs/log-tally';
import type { LogTotals } from '../logs/log-totals';
import { ONLY_A_HINT, type Treatment } from '../page/user-agent-test';
import { count, listSome } from '../text/format';
import { type Sentence, say, verbatim } from '../text/sentence';
import type { AuditFacts, ListFacts } from './facts';
import { failsForCrawlers } from './file-checks';
import { type AuditResults, auditIssue, type IssueParts, passed, unchecked, unknown } from './results';
import { address, countAfterThe } from './wording';

function rowOf(facts: ListFacts, found: LogCase): Sentence {
  const row = say`${verbatim(found.bot.name)} (${proofLabel(found.bot)}) ${describeCase(found)}`;
  return 'run' in found ? say`${row} For example ${address(facts, found.run.example)}.` : row;
}

/** They hold no figure, or a mark of "intended" would not last. */
const RUNS = {
  refused: 'refused on pages that robots.txt allows',
  failed: 'got a run of server errors',
  missing: 'got 404s in place of pages',
};

function wordingOf(facts: ListFacts, { cases }: LogIssue): Omit<IssueParts, 'issue'> {
  const [worst] = cases;
  const rows = cases.map((found) => rowOf(facts, found));
  const bots = [...new Set(cases.map(({ bot }) => bot.name))];
  const names = verbatim(listSome(bots));
  switch (worst.id) {
    case 'crawl-rate-dropped':
      return {
        cause: worst.bot.name,
        title: say`${verbatim(worst.bot.name)} ${describeFall(worst.drop)}`,
        evidence: describeDrop(worst.drop).map((each) => [each]),
      };
    case 'bot-refused':
    case 'missing-in-log':
    case 'errors-in-log': {
      const { kind } = worst.run;
      const got = (amount: number): string =>
        (kind === 'refused' ? `${amount === 1 ? 'was' : 'were'} ` : '') + RUNS[kind];
      const like = bots.length > 1 ? `, like ${count(bots.length - 1, 'other bot')}` : '';
      return {
        cause: 'log',
        title: say`in the log, ${names} ${got(bots.length)}`,
        markedAs: `In the log, ${worst.bot.name} (${proofLabel(worst.bot)}) ${got(1)}${like}`,
        stopsCrawling: refusedBots(facts.logs?.bots).includes(facts.bot) && kind === 'refused',
        rows,
      };
    }
    case 'robots-unreachable':
      return {
        cause: failsForCrawlers(facts.snapshot.outcome) ? undefined : 'log',
        title: say`In the log, robots.txt failed for some bots`,
        rows,
      };
    case 'blocked-urls-crawled':
      return {
        title: say`in the log, ${names} requested URLs that robots.txt blocks`,
        markedAs: 'In the log, blocked URLs were fetched',
        rows,
        evidence: doubtsOn(cases).map((each) => [each]),
      };
  }
}

function* gaps({ all, bots, stops, suspectsProxy, mayOverlap, loggedDays }: LogTotals): AuditResults {
  const lacking = gapsBetween(loggedDays).map(formatDays);
  if (lacking.length > 0) yield unchecked(say`What bots got ${listSome(lacking)}: the log has no line of those days.`);
  for (const stop of stops) yield unknown(say`The rest of a log. ${stop}`);
  if (mayOverlap) yield unchecked(say`Whether some logs hold the same hits, or are those of two servers.`);
  if (all.unjudged > 0)
    yield unchecked(say`${count(all.unjudged, 'hit')} in the log, on a host whose robots.txt we did not see.`);
  if (all.answers.unknown > 0)
    yield unchecked(
      say`The responses to ${count(all.answers.unknown, 'hit')} in the log, for which it gives no status.`,
    );
  const claimed = bots.filter((bot) => bot.hits > 0 && !isVerified(bot)).map(({ name }) => name);
  if (claimed.length > 0)
    yield unchecked(
      say`Whether the hits that claim to be from ${verbatim(listSome(claimed))} really are.${suspectsProxy ? ' The log seems to hold a proxy’s addresses.' : ''}`,
    );
  for (const { name, unlisted, listDay } of bots.filter((bot) => bot.unlisted > 0))
    yield unchecked(
      say`${count(unlisted, 'hit')} under the name ${verbatim(name)}, from outside its operator’s IP address list of ${formatDay(listDay!)}.`,
    );
}

export function* logChecks(facts: ListFacts): AuditResults {
  const { listsFailed, logs } = facts;
  if (listsFailed) return;
  if (!logs) return yield unchecked(say`What bots really crawl: no access log was loaded.`);
  const { all, days, stops } = logs;
  const issues = logIssues(logs);
  for (const issue of issues) {
    const [worst] = issue.cases;
    const { id, variant, bot } = worst;
    const fix = [fixFor(worst)];
    yield auditIssue(facts, { issue: id, variant, bot: botNamed(bot.name), fix, ...wordingOf(facts, issue) });
  }
  yield* gaps(logs);
  if (all.hits === 0 || all.unjudged > 0 || stops.length > 0) return;
  const scope = `In the log’s ${countAfterThe(all.hits, 'bot hit')}${days ? ` ${formatDays(days)}` : ''}`;
  if (all.blocked === 0) yield passed(say`${scope}, none was on a URL that was known to be blocked.`);
  const hasErrors = logs.bots.some(({ errorRuns }) => errorRuns.length > 0);
  const hasRobotsFailed = issues.some(({ key }) => key === 'robots-unreachable');
  if (!hasErrors && !hasRobotsFailed && all.answers.unknown === 0)
    yield passed(say`${scope}, no bot met a run of refusals or server errors.`);
}

/** A drop is among the log's issues. This pass proves no fix, since a later log may be steady at the lower rate. */
export function* crawlRate({ logs }: ListFacts): AuditResults {
  const steady = logs?.bots.filter((bot) => crawlRateOf(bot, logs).isSteady).map(({ name }) => name) ?? [];
  if (steady.length > 0)
    yield passed(say`Within the log, the daily hits of ${verbatim(listSome(steady))} show no lasting drop.`);
}

const TREATMENTS: Record<Exclude<Treatment, 'busy'>, Pick<IssueParts, 'issue' | 'variant'> & { may: string }> = {
  refused: { issue: 'bot-refused', may: 'may be turned away by a firewall' },
  'file-refused': { issue: 'bot-refused', variant: 'imitator', may: 'may be refused robots.txt' },
  redirected: { issue: 'bot-served-differently', variant: 'mild', may: 'may be sent to another page than visitors' },
  'other-file': { issue: 'bot-served-differently', may: 'may get another robots.txt than visitors' },
  noindex: { issue: 'bot-served-differently', may: 'may get a noindex that visitors do not' },
  'less-text': { issue: 'bot-served-differently', may: 'may get far less text than visitors' },
};

/** Firewalls know the search engines by their addresses, and a healthy one refuses whoever else uses their names. */
const isVerifiedByFirewalls = ({ purpose, name }: Bot): boolean => purpose === 'search' && hasAddressList(name);

export function* botsAreServed(facts: AuditFacts): AuditResults {
  const { botAnswers } = facts;
  if (!botAnswers)
    return yield unchecked(say`The responses to bots’ user agents, which need a home page and a robots.txt that load.`);
  const { disagreements, rows, summary } = botAnswers;
  const refusedInLog = refusedBots(facts.logs?.bots);
  for (const [treatment, same] of Map.groupBy(disagreements, (each) => each.treatment)) {
    const sentences = same.map(({ sentence }) => sentence);
    if (treatment === 'busy') {
      for (const sentence of sentences) yield unchecked(say`Some bots’ user agents. ${sentence}`);
      continue;
    }
    const { issue, variant, may } = TREATMENTS[treatment];
    const isRefusal = issue === 'bot-refused';
    // The log's own issue says more than this test can.
    const named = same.flatMap((each) => each.bots);
    const bots = named.filter(({ name }) => !isRefusal || !refusedInLog.includes(name));
    const title = say`${listSome(bots.map(({ name }) => name))} ${may}`;
    const parts = { issue, cause: `test ${treatment}`, isFromTest: isRefusal, title };
    const issues = bots.map((bot) =>
      auditIssue(facts, { ...parts, bot, variant: isRefusal && isVerifiedByFirewalls(bot) ? 'imitator' : variant }),
    );
    const [worst] = issues.sort(worstSeverityFirst);
    const inLog = named.filter((bot) => !bots.includes(bot)).map(({ name }) => name);
    if (inLog[0]) sentences.push(say`The log proves it of ${listSome(inLog)}, which is an issue of its own.`);
    if (worst) yield { ...worst, evidence: [...sentences, [ONLY_A_HINT]] };
  }
  if (disagreements.length > 0) return;
  const served = rows.filter(({ state, gotPage }) => state === 'allowed' && gotPage).map(({ bot }) => bot.name);
  yield served.length > 0
    ? passed(
        say`The home page also loads under the user agent of ${listSome(served, served.length)}. The real bots may be treated differently.`,
      )
    : unchecked(say`The responses to bots’ user agents. ${summary}`);
}
