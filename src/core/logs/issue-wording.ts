// A log's issues in words, and the hits that each is about.
import { formatDay, formatDays, shortDay, shortDays } from '../import/logs/days';
import { CATALOGUE } from '../issues/catalogue';
import { count, formatNumber, formatShare, listSome } from '../text/format';
import { robotsUrl } from '../urls/web-url';
import type { ExplainedDrop } from './crawl-drop';
import type { ErrorRun } from './error-runs';
import type { LogCase } from './log-issues';
import { isVerified } from './log-tally';

const amountOf = ({ hits, of }: ErrorRun): string =>
  hits === of ? `all ${count(of, 'hit')}` : `${formatNumber(hits)} of ${count(of, 'hit')}`;

/** Why a run's total is below the bot's. */
const countedIn = ({ kind }: ErrorRun): string =>
  kind === 'refused' ? 'counting only pages that robots.txt allows' : 'not counting hits on robots.txt';

const errorsOf = ({ statuses }: ErrorRun): string => `the ${listSome(statuses.map((status) => `${status}s`))}`;

function whenOf({ days, isOngoing, errorRuns: [run], fileChange }: ExplainedDrop): string {
  if (!isOngoing) return `${shortDays(days)}, then recovered`;
  if (run) return `since ${errorsOf(run)} of ${shortDays(run.days!)}`;
  return fileChange ? `since robots.txt changed on ${shortDay(fileChange)}` : `since ${shortDay(days.from)}`;
}

/** For one line beside the issue's name. */
export function summaryOf(found: LogCase): string {
  const { name } = found.bot;
  switch (found.id) {
    case 'crawl-rate-dropped':
      return `${name}, from ${formatNumber(found.drop.before)} to ${count(found.drop.during, 'hit')} a day, ${whenOf(found.drop)}`;
    case 'bot-refused':
    case 'missing-in-log':
    case 'errors-in-log': {
      const { statuses, days, isOngoing } = found.run;
      const when = days ? (isOngoing ? ` since ${shortDay(days.from)}` : `, ${shortDays(days)}`) : '';
      return `${name} got ${listSome(statuses)} on ${amountOf(found.run)}${when}, ${countedIn(found.run)}`;
    }
    case 'robots-unreachable':
      return `${name} got ${listSome([...new Set(found.failures.map(({ status }) => status))])} on ${count(found.hits, 'request')} for it`;
    case 'blocked-urls-crawled':
      return `${name}, on ${formatNumber(found.hits)} of ${count(found.bot.hits, 'hit')}`;
  }
}

export function describeDrop({ before, during, errorRuns, fileChange, wasFileWatched }: ExplainedDrop): string[] {
  const ofFile = wasFileWatched ? ', and no change of robots.txt' : '. We do not know the robots.txt of those days';
  const causes = [
    ...errorRuns.map(
      ({ hits, statuses, days, isOngoing }) =>
        `${isOngoing ? 'Meanwhile' : 'Just before'}, it got ${listSome(statuses)} on ${count(hits, 'hit')} ${formatDays(days!)}.`,
    ),
    ...(fileChange ? [`robots.txt changed just before, on ${formatDay(fileChange)}.`] : []),
  ];
  return [
    `Its hits fell from ${formatNumber(before)} a day to ${formatNumber(during)}.`,
    ...(causes.length > 0
      ? causes
      : [`We saw no run of errors just before${ofFile}. Make sure that the log is whole.`]),
  ];
}

/** Reads after the bot's name. */
export function describeFall({ before, during, days, isOngoing }: ExplainedDrop): string {
  const when = isOngoing ? `since ${formatDay(days.from)}` : `${formatDays(days)}, and then recovered`;
  return during === 0
    ? `made no requests ${when}`
    : `made ${formatShare(before - during, before)} fewer requests ${when}`;
}

function describeErrorRun(run: ErrorRun): string {
  const { kind, hits, of, statuses, days, isOngoing } = run;
  const what = {
    refused: `was refused with ${listSome(statuses)}`,
    failed: `got server errors (${listSome(statuses)})`,
    missing: `got ${listSome(statuses)} in place of pages`,
  }[kind];
  const share = hits === of ? '' : ` (${formatShare(hits, of)})`;
  const end = isOngoing ? days && ' That lasts to its last day in the log.' : ' That has stopped.';
  return `${what}: ${amountOf(run)}${share}${days ? ` ${formatDays(days)}` : ''}, ${countedIn(run)}.${end ?? ''}`;
}

/** Reads after the bot's name. */
export function describeCase(found: LogCase): string {
  switch (found.id) {
    case 'crawl-rate-dropped':
      return [`${describeFall(found.drop)}.`, ...describeDrop(found.drop)].join(' ');
    case 'bot-refused':
    case 'missing-in-log':
    case 'errors-in-log':
      return describeErrorRun(found.run);
    case 'robots-unreachable': {
      const failures = found.failures.map(
        ({ origin, status, hits }) =>
          `${status} from ${robotsUrl(origin)} ${hits === 1 ? 'once' : count(hits, 'time')}`,
      );
      return `got ${listSome(failures)}.`;
    }
    case 'blocked-urls-crawled':
      return `made ${formatNumber(found.hits)} of its ${count(found.bot.hits, 'hit')} on blocked URLs.`;
  }
}

/** Why some of an issue's hits may not be what they seem. */
export function doubtsOn(cases: readonly LogCase[]): string[] {
  const straying = cases.filter(({ id }) => id === 'blocked-urls-crawled').map(({ bot }) => bot);
  const doubts = [
    straying.some(({ blockedUndated }) => blockedUndated > 0) &&
      'We lack the robots.txt of some of those days, so hits may be older than the rule.',
    !straying.every(isVerified) && 'A claimed bot may be an imitator.',
  ];
  return doubts.filter((doubt) => doubt !== false);
}

export function fixFor(found: LogCase): string {
  if (found.id === 'robots-unreachable')
    return 'Find why the server refuses or fails, and exempt robots.txt from rate limits.';
  const run = found.id === 'crawl-rate-dropped' && found.drop.errorRuns[0];
  if (!run) return CATALOGUE[found.id].fix;
  return `Find the cause of ${errorsOf(run)} ${formatDays(run.days!)}, and ${run.isOngoing ? 'end it' : 'keep it from coming back'}.`;
}
