// What is wrong in a site's logs, as issues of the catalogue. Logs and Audit both show these.
import type { Purpose } from '../bots/bot';
import { botNamed } from '../bots/lookup';
import { outcomeOfStatus } from '../crawl/snapshot';
import { NO_DAY } from '../import/logs/days';
import { hitsIn } from '../import/logs/log';
import type { Severity } from '../issues/entry';
import { severityOf, worstSeverityFirst } from '../issues/severity';
import { crawlRateOf, type ExplainedDrop } from './crawl-drop';
import type { ErrorRun } from './error-runs';
import type { LogRefusals } from './log-refusals';
import { type BotCrawling, isVerified, type RobotsFetches } from './log-tally';
import type { LogTotals } from './log-totals';

/** Many sites turn all other bots away on purpose. */
export const WANTED_PURPOSES: readonly Purpose[] = ['search', 'ai-search', 'ai-user', 'ads'];

/** As a share of a bot's requests for robots.txt. A crawler tries again after the odd failure. */
const FAILURES_FORGIVEN = 0.1;

const bringsVisitors = ({ name }: BotCrawling): boolean => WANTED_PURPOSES.includes(botNamed(name).purpose);

type Found = { variant?: string; hits: number } & (
  | { id: 'bot-refused' | 'errors-in-log' | 'missing-in-log'; run: ErrorRun }
  | { id: 'crawl-rate-dropped'; drop: ExplainedDrop }
  | { id: 'robots-unreachable'; failures: RobotsFetches[] }
  | { id: 'blocked-urls-crawled' }
);

/** What one bot met. */
export type LogCase = Found & { bot: BotCrawling; severity: Severity };

/** The cases of one catalogue entry, the worst first. That one gives the issue its severity. */
export interface LogIssue {
  key: string;
  cases: [LogCase, ...LogCase[]];
}

/** A firewall that lets some of a claimed bot's hits through may be refusing only its imitators. */
const isSureRefusal = (bot: BotCrawling, { kind, hits, of, isOngoing }: ErrorRun): boolean =>
  kind === 'refused' && isOngoing && (isVerified(bot) || hits === of);

function runCase(bot: BotCrawling, run: ErrorRun): Found {
  const { kind, hits, isOngoing } = run;
  if (kind === 'refused')
    return { id: 'bot-refused', variant: isSureRefusal(bot, run) ? undefined : 'unsure', hits, run };
  const id = kind === 'failed' ? 'errors-in-log' : 'missing-in-log';
  if (bringsVisitors(bot) && isOngoing) return { id, hits, run };
  return { id, variant: bringsVisitors(bot) || isOngoing ? 'unsure' : 'past', hits, run };
}

function* casesOf(bot: BotCrawling, totals: LogTotals): Iterable<Found> {
  const { drop } = crawlRateOf(bot, totals);
  if (drop) yield { id: 'crawl-rate-dropped', variant: drop.isOngoing ? undefined : 'recovered', hits: bot.hits, drop };
  // Errors that have ended, but left the crawling down, are told as the cause of that.
  for (const run of bot.errorRuns)
    if (run.isOngoing || !drop?.isOngoing || !drop.errorRuns.includes(run)) yield runCase(bot, run);

  const failures = bot.robotsFetches.filter(({ status }) => outcomeOfStatus(status).kind === 'server-error');
  const hits = hitsIn(failures);
  const isHeldUp = bringsVisitors(bot) && hits > FAILURES_FORGIVEN * hitsIn(bot.robotsFetches);
  if (hits > 0)
    yield { id: 'robots-unreachable', variant: isHeldUp ? 'often-in-log' : 'rarely-in-log', hits, failures };
  // That is what a log shows of a bot that obeys a new rule.
  const mayPredateRule = bot.blockedUndated === bot.blocked && bot.lastBlockedDay < (totals.days?.to ?? NO_DAY);
  if (bot.blocked > 0)
    yield { id: 'blocked-urls-crawled', variant: mayPredateRule ? 'before-rule' : undefined, hits: bot.blocked };
}

/** The worst first. `totals` must be those of all days. */
export function logIssues(totals: LogTotals): LogIssue[] {
  const cases = totals.bots
    .flatMap((bot) =>
      [...casesOf(bot, totals)].map((found) => ({
        ...found,
        bot,
        severity: severityOf(found, {}, botNamed(bot.name)),
      })),
    )
    .sort((a, b) => worstSeverityFirst(a, b) || b.hits - a.hits);
  const byKey = Map.groupBy(cases, ({ id, bot }) => (id === 'crawl-rate-dropped' ? `${id} ${bot.name}` : id));
  return [...byKey].map(([key, own]) => ({ key, cases: own as LogIssue['cases'] }));
}

/** The bots that robots.txt allows, and that the server was still refusing at the end of the log. */
export function refusedBots(bots: readonly BotCrawling[] = []): string[] {
  return bots.filter((bot) => bot.errorRuns.some((run) => isSureRefusal(bot, run))).map(({ name }) => name);
}

/** Undefined where no bot is refused. */
export function logRefusals(logs: LogTotals | undefined): LogRefusals | undefined {
  const bots = refusedBots(logs?.bots);
  return bots.length > 0 ? { bots, lastDay: logs!.days?.to } : undefined;
}
