import { botNamed } from '../bots/lookup';
import { judgeFor } from '../crawl/judge';
import type { Snapshots } from '../crawl/judge-url';
import type { Outcome } from '../crawl/snapshot';
import { getOrInsertComputed } from '../get-or-insert';
import { DAY_MS, type DayRange, NO_DAY } from '../import/logs/days';
import { daysOf, eachKindIn, eachKindOn, type HitKind, isRobotsUrl, type Log } from '../import/logs/log';
import type { Host } from '../import/rows/url-list';
import { type Control, inSlices } from '../task';
import { parametersOf, topFolder } from '../text/url-parts';
import { type FilesOfDay, filesByDay, type ReadHistory } from './files-by-day';
import { type BotCrawling, BotTally, type Crawling, type JudgedHits, type Ruling, Tally } from './log-tally';

export interface LogTotals {
  all: Crawling;
  /** The busiest first. */
  bots: BotCrawling[];
  /** Of the whole logs, whatever range they are narrowed to. */
  days?: DayRange;
  /** The days on which the logs have any request, in order. The others are gaps. */
  loggedDays: number[];
  /** The days on which watching saw a change of robots.txt, on the host with most URLs. */
  fileChanges: number[];
  /** In some log nearly all hits failed verification. */
  suspectsProxy: boolean;
  /** Why some logs were not read to their end. */
  stops: string[];
}

const RULINGS: readonly Ruling[] = ['allowed', 'blocked', 'changing', 'unjudged'];

type BlockTest = (url: string) => boolean;

/** Remembers its last answer, since a URL has hits of many days and statuses. */
function blockTest(outcome: Outcome, bot: string): BlockTest {
  const judge = judgeFor(outcome, botNamed(bot));
  let last = '';
  let isBlocked = false;
  return (url) => {
    if (url !== last) isBlocked = judge(url).state === 'blocked';
    last = url;
    return isBlocked;
  };
}

function rulingOn(url: string, tests: readonly BlockTest[]): Ruling {
  if (tests.length === 0) return 'unjudged';
  let blocking = 0;
  for (const blocks of tests) if (blocks(url)) blocking++;
  return blocking === 0 ? 'allowed' : blocking === tests.length ? 'blocked' : 'changing';
}

interface Tallies {
  all: Tally;
  of: (bot: string) => BotTally;
}

/** Hits of one kind that are judged alike are added up first, since a large log has few kinds and many URLs. */
async function tallyHost(
  log: Log,
  { origin, indexes }: Host,
  filesOn: (day: number) => FilesOfDay,
  tallies: Tallies,
  control: Control,
): Promise<void> {
  const bots = new Map<string, { tally: BotTally; tests: Map<Outcome, BlockTest>; hits: number; blocked: number }>();
  const plans = new Map<HitKind, ReturnType<typeof planFor>>();

  function planFor({ bot: name, day }: HitKind) {
    const bot = getOrInsertComputed(bots, name, () => ({
      tally: tallies.of(name),
      tests: new Map(),
      hits: 0,
      blocked: 0,
    }));
    const testsFor = ({ outcomes }: FilesOfDay): BlockTest[] =>
      outcomes.map((outcome) => getOrInsertComputed(bot.tests, outcome, () => blockTest(outcome, name)));
    const files = filesOn(day);
    const sums: (JudgedHits | undefined)[] = [];
    return { bot, sums, isOfThatDay: files.isOfThatDay, tests: testsFor(files), today: testsFor(filesOn(NO_DAY))[0] };
  }

  await inSlices(indexes.length, control, (at) => {
    const url = log.list.urls[indexes[at]!]!;
    const robotsOf = isRobotsUrl(url) ? origin : undefined;
    const visiting: ReturnType<typeof planFor>['bot'][] = [];
    eachKindOn(log, indexes[at]!, (kind, hits) => {
      const { bot, sums, isOfThatDay, tests, today } =
        plans.get(kind) ?? getOrInsertComputed(plans, kind, () => planFor(kind));
      const ruling = rulingOn(url, tests);
      const isBlockedToday = today?.(url) ?? false;
      const slot = 4 * RULINGS.indexOf(ruling) + (isBlockedToday ? 2 : 0) + (robotsOf ? 1 : 0);
      if (!sums[slot]) {
        sums[slot] = { ...kind, hits: 0, ruling, isOfThatDay, isBlockedToday, robotsOf };
        bot.tally.addExample(sums[slot], url);
      }
      sums[slot].hits += hits;
      if (bot.hits === 0) visiting.push(bot);
      bot.hits += hits;
      if (ruling === 'blocked') bot.blocked += hits;
    });
    const folder = topFolder(url);
    const parameters = parametersOf(url);
    for (const bot of visiting) {
      bot.tally.addUrl(folder, parameters, bot.hits, bot.blocked);
      tallies.all.addUrl(folder, parameters, bot.hits, bot.blocked);
      bot.hits = 0;
      bot.blocked = 0;
    }
  });
  for (const { bot, sums } of plans.values())
    for (const judged of sums.filter((each) => each !== undefined)) {
      bot.tally.add(judged);
      tallies.all.add(judged);
    }
}

const distinctDays = (days: number[]): number[] =>
  [...new Set(days)].filter((day) => day !== NO_DAY).sort((a, b) => a - b);

/** Judges each hit for the bot that made it, by its host's file of that day where the history has it. */
export async function logTotals(
  logs: readonly Log[],
  snapshots: Snapshots,
  control: Control,
  readHistory: ReadHistory = async () => [],
): Promise<LogTotals> {
  const byBot = new Map<string, BotTally>();
  const tallies: Tallies = { all: new Tally(), of: (bot) => getOrInsertComputed(byBot, bot, () => new BotTally(bot)) };
  for (const log of logs) {
    for (const host of log.list.hosts) {
      const filesOn = filesByDay(await readHistory(host.origin), snapshots.get(host.origin));
      await tallyHost(log, host, filesOn, tallies, control);
    }
    eachKindIn(log, log.unlisted, ({ bot }, hits) => {
      const tally = tallies.of(bot);
      tally.unlisted += hits;
      tally.listDay = Math.max(tally.listDay ?? 0, log.verification!.listDays[bot]!);
    });
  }
  const [main] = logs.flatMap(({ list }) => list.hosts).sort((a, b) => b.indexes.length - a.indexes.length);
  const history = main ? await readHistory(main.origin) : [];
  return {
    all: tallies.all.result(),
    bots: [...byBot.values()].map((tally) => tally.result()).sort((a, b) => b.hits - a.hits),
    days: daysOf(logs),
    loggedDays: distinctDays(
      logs.flatMap(({ kinds, visitorDays = [] }) => [...kinds.map(({ day }) => day), ...visitorDays]),
    ),
    fileChanges: distinctDays(history.slice(1).map(({ firstSeen }) => Math.floor(firstSeen / DAY_MS))),
    suspectsProxy: logs.some(({ verification }) => verification?.suspectsProxy),
    stops: logs.flatMap(({ stopped }) => stopped ?? []),
  };
}
