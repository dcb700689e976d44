import type { Snapshots } from '../crawl/judge-url';
import { getOrInsertComputed } from '../get-or-insert';
import { DAY_MS, type DayRange, isWithin, NO_DAY } from '../import/logs/days';
import { daysOf, eachKindIn, eachKindOn, type HitKind, isRobotsUrl, type Log } from '../import/logs/log';
import type { Host } from '../import/rows/url-list';
import { type Control, inSlices } from '../task';
import { parametersOf, topFolder } from '../text/url-parts';
import type { ReadHistory } from './files-by-day';
import { RULINGS, type RulerFor, rulersFor } from './hit-rulings';
import { type BotCrawling, BotTally, type Crawling, type JudgedHits, Tally } from './log-tally';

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
  /** The day on which watching first saw that file. */
  watchedFrom?: number;
  /** The last days of logs that ran beside another, which goes on. The hits of one server end there. */
  serverEnds: number[];
  /** In some log no hit passed verification. */
  suspectsProxy: boolean;
  /** The user has yet to say whether some logs are of one server or of two. */
  mayOverlap: boolean;
  /** Why some logs were not read to their end. */
  stops: string[];
}

interface Tallies {
  all: Tally;
  of: (bot: string) => BotTally;
  /** Those on which the log has hits. */
  days: Set<number>;
}

/** Hits of one kind that are judged alike are added up first, since a large log has few kinds and many URLs. */
async function tallyHost(
  log: Log,
  { origin, indexes }: Host,
  rulerFor: RulerFor,
  tallies: Tallies,
  range: DayRange | undefined,
  control: Control,
): Promise<void> {
  const bots = new Map<string, { tally: BotTally; hits: number; blocked: number }>();
  const plans = new Map<HitKind, ReturnType<typeof planFor>>();

  function planFor(kind: HitKind) {
    const bot = getOrInsertComputed(bots, kind.bot, () => ({ tally: tallies.of(kind.bot), hits: 0, blocked: 0 }));
    const sums: (JudgedHits | undefined)[] = [];
    tallies.days.add(kind.day);
    return { bot, sums, ruler: rulerFor(origin, kind), today: rulerFor(origin, { ...kind, day: NO_DAY }) };
  }

  await inSlices(indexes.length, control, (at) => {
    const url = log.list.urls[indexes[at]!]!;
    const robotsOf = isRobotsUrl(url) ? origin : undefined;
    const visiting: ReturnType<typeof planFor>['bot'][] = [];
    eachKindOn(log, indexes[at]!, (kind, hits) => {
      if (range && !isWithin(kind.day, range)) return;
      const { bot, sums, ruler, today } = plans.get(kind) ?? getOrInsertComputed(plans, kind, () => planFor(kind));
      const ruling = ruler.rulingOn(url);
      const isBlockedToday = today.rulingOn(url) === 'blocked';
      const slot = 4 * RULINGS.indexOf(ruling) + (isBlockedToday ? 2 : 0) + (robotsOf ? 1 : 0);
      if (!sums[slot]) {
        sums[slot] = { ...kind, hits: 0, ruling, isOfThatDay: ruler.isOfThatDay, isBlockedToday, robotsOf };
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

/** Two days are enough to tell logs side by side from one that follows another. */
function serverEndsIn(daysByLog: readonly Set<number>[]): number[] {
  return daysByLog.flatMap((own) => {
    const last = distinctDays([...own]).at(-1) ?? NO_DAY;
    const runsBeside = (other: Set<number>): boolean => other.has(last - 2) && other.has(last + 2);
    return own.has(last - 2) && daysByLog.some(runsBeside) ? last : [];
  });
}

/** Judges each hit for the bot that made it. With `range`, only the hits of those days count. */
export async function logTotals(
  logs: readonly Log[],
  snapshots: Snapshots,
  control: Control,
  readHistory: ReadHistory = async () => [],
  range?: DayRange,
): Promise<LogTotals> {
  const rulerFor = await rulersFor(logs, snapshots, readHistory);
  const all = new Tally();
  const byBot = new Map<string, BotTally>();
  const of = (bot: string): BotTally => getOrInsertComputed(byBot, bot.toLowerCase(), () => new BotTally(bot));
  const daysByLog = logs.map(() => new Set<number>());
  for (const [at, log] of logs.entries()) {
    for (const host of log.list.hosts)
      await tallyHost(log, host, rulerFor, { all, of, days: daysByLog[at]! }, range, control);
    eachKindIn(log, log.unlisted, ({ bot, day }, hits) => {
      if (!range || isWithin(day, range)) of(bot).addUnlisted(day, hits);
    });
    const listDays = new Map(Object.entries(log.verification?.listDays ?? {}));
    for (const bot of new Set(log.kinds.map((kind) => kind.bot))) of(bot).noteList(listDays.get(bot));
  }
  const [main] = logs.flatMap(({ list }) => list.hosts).sort((a, b) => b.indexes.length - a.indexes.length);
  const history = main ? await readHistory(main.origin) : [];
  return {
    all: all.result(),
    bots: [...byBot.values()].map((tally) => tally.result()).sort((a, b) => b.hits - a.hits),
    days: daysOf(logs),
    loggedDays: distinctDays(
      logs.flatMap(({ kinds, visitorDays = [] }) => [...kinds.map(({ day }) => day), ...visitorDays]),
    ),
    fileChanges: distinctDays(history.slice(1).map(({ firstSeen }) => Math.floor(firstSeen / DAY_MS))),
    watchedFrom: history[0] && Math.floor(history[0].firstSeen / DAY_MS),
    serverEnds: serverEndsIn(daysByLog),
    suspectsProxy: logs.some(({ verification }) => verification?.suspectsProxy),
    mayOverlap: logs.some(({ mayOverlap }) => mayOverlap),
    stops: logs.flatMap(({ stopped }) => stopped ?? []),
  };
}
