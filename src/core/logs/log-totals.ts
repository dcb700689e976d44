import type { Snapshots } from '../crawl/judge-url';
import { DAY } from '../durations';
import { getOrInsertComputed } from '../get-or-insert';
import { type DayRange, isWithin, NO_DAY } from '../import/logs/days';
import { daysOf, eachKindIn, eachKindOn, type HitKind, isRobotsUrl, type Log, unpackHits } from '../import/logs/log';
import type { Host } from '../import/rows/url-list';
import { type Control, inSlices } from '../task';
import { parametersOf, topFolder } from '../text/url-parts';
import { type JudgedHits, type ReadHistory, RULINGS, type RulerFor, rulersFor } from './hit-rulings';
import { botCrawlingOf, crawlingOf, spend, type Tally } from './log-tally';

export type LogTotals = Awaited<ReturnType<typeof logTotals>>;

/** Hits of one kind that are judged alike are added up first, since a large log has few kinds and many URLs. */
async function tallyHost(
  log: Log,
  { origin, indexes }: Host,
  rulerFor: RulerFor,
  tallyOf: (kind: HitKind) => Tally | undefined,
  control: Control,
): Promise<void> {
  /** `hits` and `blocked` are those on the URL in hand. */
  const bots = new Map<Tally, { tally: Tally; hits: number; blocked: number }>();
  const plans = new Map<HitKind, ReturnType<typeof planFor>>();

  function planFor(kind: HitKind) {
    const tally = tallyOf(kind);
    if (!tally) return undefined;
    const bot = getOrInsertComputed(bots, tally, () => ({ tally, hits: 0, blocked: 0 }));
    const sums: (JudgedHits | undefined)[] = [];
    return { bot, sums, ruler: rulerFor(origin, kind), today: rulerFor(origin, { ...kind, day: NO_DAY }) };
  }

  await inSlices(indexes.length, control, (at) => {
    const url = log.list.urls[indexes[at]!]!;
    const isForRobots = isRobotsUrl(url);
    const visiting: NonNullable<ReturnType<typeof planFor>>['bot'][] = [];
    eachKindOn(log, indexes[at]!, (kind, hits) => {
      const plan = plans.get(kind) ?? getOrInsertComputed(plans, kind, () => planFor(kind));
      if (!plan) return;
      const { bot, sums, ruler, today } = plan;
      const ruling = ruler.rulingOn(url);
      const isBlockedToday = today.rulingOn(url) === 'blocked';
      const slot = 4 * RULINGS.indexOf(ruling) + (isBlockedToday ? 2 : 0) + (isForRobots ? 1 : 0);
      if (!sums[slot]) {
        const { isOfThatDay } = ruler;
        sums[slot] = { ...kind, hits: 0, ruling, isOfThatDay, isBlockedToday, isForRobots, example: url };
        bot.tally.judged.push(sums[slot]);
      }
      sums[slot].hits += hits;
      if (bot.hits === 0) visiting.push(bot);
      bot.hits += hits;
      if (ruling === 'blocked') bot.blocked += hits;
    });
    const folder = topFolder(url);
    const parameters = parametersOf(url);
    for (const bot of visiting) {
      spend(bot.tally.folders, folder, bot);
      for (const name of parameters) spend(bot.tally.parameters, name, bot);
      bot.hits = 0;
      bot.blocked = 0;
    }
  });
}

const distinctDays = (days: number[]): number[] =>
  [...new Set(days)].filter((day) => day !== NO_DAY).sort((a, b) => a - b);

/** Not those whose hits were all fake, or all in another log too. */
function daysWithHits(log: Log): Set<number> {
  const days = new Set<number>();
  for (const pairs of log.hits) eachKindIn(log, pairs, ({ day }) => days.add(day));
  return days;
}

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
) {
  const rulerFor = await rulersFor(logs, snapshots, readHistory);
  const isCounted = ({ day }: HitKind): boolean => !range || isWithin(day, range);
  const tallies = new Map<string, Tally>();
  for (const { bot: name } of logs.flatMap(({ kinds }) => kinds))
    getOrInsertComputed(tallies, name.toLowerCase(), () => ({
      name,
      judged: [],
      folders: new Map(),
      parameters: new Map(),
    }));
  const tallyOf = (kind: HitKind) => (isCounted(kind) ? tallies.get(kind.bot.toLowerCase()) : undefined);
  for (const log of logs) for (const host of log.list.hosts) await tallyHost(log, host, rulerFor, tallyOf, control);

  const fake = Map.groupBy(
    logs.flatMap((log) => unpackHits(log, log.unlisted)),
    tallyOf,
  );
  const listDaysOf = ({ name }: Tally): number[] =>
    logs.flatMap(({ verification }) => verification?.listDays[name] ?? []);
  const bots = [...tallies.values()].map((tally) => botCrawlingOf(tally, fake.get(tally) ?? [], listDaysOf(tally)));
  const [main] = logs.flatMap(({ list }) => list.hosts).sort((a, b) => b.indexes.length - a.indexes.length);
  const history = main ? await readHistory(main.origin) : [];
  const seenOn = history.map(({ firstSeen }) => Math.floor(firstSeen / DAY));
  const days = logs.flatMap(({ kinds, visitorDays = [] }) => [...kinds.map(({ day }) => day), ...visitorDays]);
  return {
    all: crawlingOf([...tallies.values()]),
    bots: bots.sort((a, b) => b.hits - a.hits),
    /** Of the whole logs, whatever range they are narrowed to. */
    days: daysOf(logs),
    /** The days on which the logs have any request, in order. The others are gaps. */
    loggedDays: distinctDays(days),
    /** The days on which watching saw a change of robots.txt, on the host with most URLs. */
    fileChanges: distinctDays(seenOn.slice(1)),
    /** The day on which watching first saw that file. */
    watchedFrom: seenOn.at(0),
    /** The last days of logs that ran beside another, which goes on. The hits of one server end there. */
    serverEnds: logs.length > 1 ? serverEndsIn(logs.map(daysWithHits)) : [],
    /** In some log no hit passed verification. */
    suspectsProxy: logs.some(({ verification }) => verification?.suspectsProxy),
    /** The user has yet to say whether some logs are of one server or of two. */
    mayOverlap: logs.some(({ mayOverlap }) => mayOverlap),
    /** Why some logs were not read to their end. */
    stops: logs.flatMap(({ stopped }) => stopped ?? []),
  };
}
