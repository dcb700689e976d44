import { botNamed } from '../bots/lookup';
import { outcomeOfStatus } from '../crawl/snapshot';
import { formatDay, formatDays } from '../import/logs/days';
import { describeErrorRun, type ErrorRun } from '../logs/error-runs';
import { bringsVisitors, logIssues } from '../logs/log-issues';
import { type BotCrawling, isVerified, proofLabel, type RobotsFetches } from '../logs/log-tally';
import type { LogTotals } from '../logs/log-totals';
import { count, formatNumber, formatShare, listSome } from '../text/format';
import { type Sentence, say, verbatim } from '../text/sentence';
import { robotsUrl } from '../urls/web-url';
import type { ListFacts } from './facts';
import { failsForCrawlers } from './file-checks';
import { type AuditResult, auditIssue, countAfterThe, type FoundIssue, passed, unchecked, unknown } from './results';
import { address } from './rule-issues';

/** As a share of a bot's requests for robots.txt. */
const FAILURES_FORGIVEN = 0.1;

const nameOf = (bot: BotCrawling): Sentence => say`${verbatim(bot.name)} (${proofLabel(bot)})`;

const TITLES: Record<ErrorRun['kind'], string> = {
  refused: 'was refused on pages that robots.txt allows',
  failed: 'got a run of server errors',
};

function* refusalsAndErrors(facts: ListFacts, { bots }: LogTotals): Iterable<FoundIssue> {
  for (const all of Map.groupBy(logIssues(bots), ({ id }) => id).values()) {
    const { id, variant, bot, run } = all[0]!;
    const others = new Set(all.map((each) => each.bot)).size - 1;
    yield auditIssue(facts, {
      issue: id,
      variant,
      cause: 'log',
      bot: botNamed(bot.name),
      title: say`In the log, ${nameOf(bot)} ${TITLES[run.kind]}${others > 0 ? `, like ${count(others, 'other bot')}` : ''}`,
      rows: all.map(
        (each) =>
          say`${nameOf(each.bot)} ${describeErrorRun(each.run)} For example ${address(facts, each.run.example)}.`,
      ),
    });
  }
}

const failedFetches = ({ robotsFetches }: BotCrawling): RobotsFetches[] =>
  robotsFetches.filter(({ status }) => outcomeOfStatus(status).kind === 'server-error');

const hitsIn = (fetches: readonly RobotsFetches[]): number => fetches.reduce((sum, { hits }) => sum + hits, 0);

/** A crawler tries again after the odd failure, and many sites turn the bots away that bring no visitors. */
const isHeldUp = (bot: BotCrawling): boolean =>
  bringsVisitors(bot) && hitsIn(failedFetches(bot)) > FAILURES_FORGIVEN * hitsIn(bot.robotsFetches);

function* robotsFailures(facts: ListFacts, { bots }: LogTotals): Iterable<FoundIssue> {
  const failures = bots.flatMap((bot) =>
    failedFetches(bot).map(
      ({ origin, status, hits }) =>
        say`${nameOf(bot)} got ${status} from ${verbatim(robotsUrl(origin))} ${hits === 1 ? 'once' : count(hits, 'time')}.`,
    ),
  );
  if (failures.length > 0)
    yield auditIssue(facts, {
      issue: 'robots-unreachable',
      cause: failsForCrawlers(facts.snapshot.outcome) ? undefined : 'log',
      variant: bots.some(isHeldUp) ? 'often-in-log' : 'rarely-in-log',
      title: say`In the log, robots.txt failed for some bots`,
      rows: failures,
      fix: say`Find why the server refuses or fails, and exempt robots.txt from rate limits.`,
    });
}

function* strayHits(facts: ListFacts, { bots }: LogTotals): Iterable<FoundIssue> {
  const straying = bots.filter(({ blocked }) => blocked > 0);
  if (straying.length === 0) return;
  const uncertainties = [
    straying.some(({ blockedUndated }) => blockedUndated > 0) &&
      'We lack the robots.txt of some of those days, so hits may be older than the rule.',
    !straying.every(isVerified) && 'A claimed bot may be an imitator.',
  ];
  yield auditIssue(facts, {
    issue: 'blocked-urls-crawled',
    title: say`In the log, blocked URLs were fetched`,
    rows: straying.map((bot) => say`${nameOf(bot)}: ${formatNumber(bot.blocked)} of ${count(bot.hits, 'hit')}.`),
    evidence: uncertainties.flatMap((each) => (each ? [[each]] : [])),
  });
}

function* busyParameter(facts: ListFacts, { all }: LogTotals): Iterable<FoundIssue> {
  const [parameter] = all.parameters;
  if (!parameter || parameter.hits - parameter.blocked < all.hits / 5) return;
  yield auditIssue(facts, {
    issue: 'wasted-crawling',
    variant: 'unproved',
    title: say`Much crawling goes to one URL parameter`,
    evidence: [
      say`${verbatim(`${parameter.name}=`)} is in ${formatShare(parameter.hits, all.hits)} of the ${count(all.hits, 'hit')} of bots.`,
    ],
  });
}

function* gaps({ all, bots, stops, suspectsProxy }: LogTotals): Iterable<AuditResult> {
  for (const stop of stops) yield unknown(say`The rest of a log. ${stop}`);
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

export function* logChecks(facts: ListFacts): Iterable<AuditResult> {
  const { listsFailed, logs, facets } = facts;
  if (listsFailed) return;
  if (!logs) return yield unchecked(say`What bots really crawl: no access log was loaded.`);
  const { all, days, stops } = logs;
  const answers = [...refusalsAndErrors(facts, logs), ...robotsFailures(facts, logs)];
  const stray = [...strayHits(facts, logs)];
  yield* [...answers, ...stray, ...(facets ? [] : busyParameter(facts, logs)), ...gaps(logs)];
  if (all.hits === 0 || all.unjudged > 0 || stops.length > 0) return;
  const scope = `In the log’s ${countAfterThe(all.hits, 'bot hit')}${days ? ` ${formatDays(days)}` : ''}`;
  if (stray.length === 0) yield passed(say`${scope}, none was on a URL that was known to be blocked.`);
  if (answers.length === 0 && all.answers.unknown === 0)
    yield passed(say`${scope}, no bot met a run of refusals or server errors.`);
}
