import { botNamed } from '../bots/lookup';
import { DAY_MS, formatDay, formatDays } from '../import/logs/days';
import { type CrawlDrop, canShowDrop, dailyHits, findCrawlDrop } from '../logs/crawl-drop';
import { type BotCrawling, proofLabel } from '../logs/log-tally';
import { count, formatNumber, formatShare, listSome } from '../text/format';
import { type Sentence, say, verbatim } from '../text/sentence';
import type { ListFacts } from './facts';
import { type AuditResult, auditIssue, passed } from './results';

/** A crawler reacts within this many days. */
const DAYS_TO_REACT = 4;

function causesOf({ errorRuns }: BotCrawling, { days: { from } }: CrawlDrop, fileChanges: number[] = []): Sentence[] {
  const isJustBefore = (first: number, last: number): boolean => first <= from && last >= from - DAYS_TO_REACT;
  const errors = errorRuns
    .filter(({ days }) => days && isJustBefore(days.from, days.to))
    .map(
      ({ hits, statuses, days }) =>
        say`Just before, it got ${listSome(statuses)} on ${count(hits, 'hit')} ${formatDays(days!)}.`,
    );
  const changes = fileChanges
    .map((time) => Math.floor(time / DAY_MS))
    .filter((day) => isJustBefore(day, day))
    .map((day) => say`robots.txt changed just before, on ${formatDay(day)}.`);
  const causes = [...errors, ...changes.slice(-1)];
  return causes.length > 0
    ? causes
    : [say`We saw no run of errors and no change of robots.txt just before. Make sure that the log is whole.`];
}

export function* crawlRate(facts: ListFacts): Iterable<AuditResult> {
  const { logs, fileChanges } = facts;
  // A log that was cut short has lost hits.
  if (!logs || logs.stops.length > 0) return;
  const steady: string[] = [];
  for (const bot of logs.bots.filter(({ name }) => botNamed(name).purpose === 'search')) {
    const days = dailyHits(bot, logs);
    const drop = findCrawlDrop(days);
    if (!drop && canShowDrop(days)) steady.push(bot.name);
    if (!drop) continue;
    const { before, during, isOngoing } = drop;
    const when = isOngoing ? `since ${formatDay(drop.days.from)}` : `${formatDays(drop.days)}, and then recovered`;
    yield auditIssue(facts, {
      issue: 'crawl-rate-dropped',
      cause: bot.name,
      variant: isOngoing ? undefined : 'recovered',
      title: say`${verbatim(bot.name)} (${proofLabel(bot)}) made ${formatShare(before - during, before)} fewer requests ${when}`,
      evidence: [
        say`Its hits fell from ${formatNumber(before)} a day to ${formatNumber(during)}.`,
        ...causesOf(bot, drop, fileChanges),
      ],
    });
  }
  if (steady.length > 0)
    // It proves no fix, since a later log may be steady at the lower rate.
    yield passed(say`Within the log, the daily hits of ${verbatim(listSome(steady))} show no lasting drop.`);
}
