// The refusals and the server errors in a log, as issues of the catalogue.
import type { Purpose } from '../bots/bot';
import { botNamed } from '../bots/lookup';
import type { Severity } from '../issues/entry';
import { type Graded, severityOf, worstSeverityFirst } from '../issues/severity';
import type { ErrorRun } from './error-runs';
import type { LogRefusals } from './log-refusals';
import { type BotCrawling, isVerified } from './log-tally';
import type { LogTotals } from './log-totals';

/** Many sites turn all other bots away on purpose. */
export const WANTED_PURPOSES: readonly Purpose[] = ['search', 'ai-search', 'ai-user', 'ads'];

export const bringsVisitors = ({ name }: BotCrawling): boolean => WANTED_PURPOSES.includes(botNamed(name).purpose);

export interface LogIssue extends Graded {
  bot: BotCrawling;
  run: BotCrawling['errorRuns'][number];
  severity: Severity;
}

function gradedAs(bot: BotCrawling, { kind, hits, of, isOngoing }: ErrorRun): Graded {
  if (kind === 'refused') {
    // A firewall that lets some of a claimed bot's hits through may be refusing only its imitators.
    const mayBeImitators = !isVerified(bot) && hits < of;
    return { id: 'bot-refused', variant: isOngoing && !mayBeImitators ? undefined : 'unsure' };
  }
  if (bringsVisitors(bot) && isOngoing) return { id: 'errors-in-log' };
  return { id: 'errors-in-log', variant: bringsVisitors(bot) || isOngoing ? 'unsure' : 'past' };
}

/** The worst first. */
export function logIssues(bots: readonly BotCrawling[]): LogIssue[] {
  const issues = bots.flatMap((bot) =>
    bot.errorRuns.map((run) => {
      const graded = gradedAs(bot, run);
      return { ...graded, bot, run, severity: severityOf(graded, {}, botNamed(bot.name)) };
    }),
  );
  return issues.sort((a, b) => worstSeverityFirst(a, b) || b.run.hits - a.run.hits);
}

/** The bots that robots.txt allows, and that the server was still refusing at the end of the log. */
export function refusedBots(bots: readonly BotCrawling[] = []): string[] {
  const refusals = logIssues(bots).filter(({ id, variant }) => id === 'bot-refused' && !variant);
  return [...new Set(refusals.map(({ bot }) => bot.name))];
}

/** Undefined where no bot is refused. */
export function logRefusals(logs: LogTotals | undefined): LogRefusals | undefined {
  const bots = refusedBots(logs?.bots);
  return bots.length > 0 ? { bots, lastDay: logs!.days?.to } : undefined;
}
