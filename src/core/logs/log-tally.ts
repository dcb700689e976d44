// Adds up a log's judged hits, for one bot or for all.
import { hasAddressList } from '../bots/address-lists';
import { NO_DAY } from '../import/logs/days';
import { type CountedHits, hitsBy, hitsIn } from '../import/logs/log';
import { originOf } from '../urls/web-url';
import { type Answers, answerClass, byDay, errorRunsOf, noAnswers } from './error-runs';
import type { JudgedHits, Ruling } from './hit-rulings';

const SPENDING_KEPT = 100;

interface Spent {
  /** A folder with its origin, or a parameter. */
  name: string;
  hits: number;
  /** Those on URLs that the bot which made them might not fetch. */
  blocked: number;
}

/** Hits from addresses that are not in their operator's list are in none of these figures. */
export type Crawling = ReturnType<typeof crawlingOf>;

export interface RobotsFetches {
  origin: string;
  /** 0 where the log has none. */
  status: number;
  hits: number;
}

export type BotCrawling = ReturnType<typeof botCrawlingOf>;

/** What is gathered of one bot. */
export interface Tally {
  name: string;
  judged: JudgedHits[];
  folders: Map<string, Spent>;
  parameters: Map<string, Spent>;
}

export function spend(spent: Map<string, Spent>, name: string, { hits, blocked }: Omit<Spent, 'name'>): void {
  const entry = spent.get(name);
  if (!entry) return void spent.set(name, { name, hits, blocked });
  entry.hits += hits;
  entry.blocked += blocked;
}

function mostSpent(byBot: readonly Map<string, Spent>[]): Spent[] {
  const all = new Map<string, Spent>();
  for (const own of byBot) for (const [name, spent] of own) spend(all, name, spent);
  return [...all.values()].sort((a, b) => b.hits - a.hits).slice(0, SPENDING_KEPT);
}

function answersIn(judged: readonly JudgedHits[]): Answers {
  return { ...noAnswers(), ...Object.fromEntries(hitsBy(judged, ({ status }) => answerClass(status))) };
}

export function crawlingOf(tallies: readonly Tally[]) {
  const judged = tallies.flatMap((tally) => tally.judged);
  const ruled = (...rulings: Ruling[]): JudgedHits[] => judged.filter(({ ruling }) => rulings.includes(ruling));
  return {
    hits: hitsIn(judged),
    /** By the file of their day, or else by the nearest that we know. */
    blocked: hitsIn(ruled('blocked')),
    /** Those of `blocked` for whose day we have no file, so that they may be older than the rule. */
    blockedUndated: hitsIn(ruled('blocked').filter(({ isOfThatDay }) => !isOfThatDay)),
    /** Hits on URLs that are blocked today, but were not yet, or not for long, on their day. */
    beforeRule: hitsIn(ruled('allowed', 'changing').filter(({ isBlockedToday }) => isBlockedToday)),
    /** Hits on hosts whose robots.txt we have not seen. */
    unjudged: hitsIn(ruled('unjudged')),
    answers: answersIn(judged),
    folders: mostSpent(tallies.map(({ folders }) => folders)),
    parameters: mostSpent(tallies.map(({ parameters }) => parameters)),
  };
}

function robotsFetchesIn(judged: readonly JudgedHits[]): RobotsFetches[] {
  const fetches = judged.filter(({ isForRobots }) => isForRobots);
  return [...Map.groupBy(fetches, ({ example, status }) => `${example} ${status}`).values()]
    .map((same) => ({ origin: originOf(same[0]!.example), status: same[0]!.status, hits: hitsIn(same) }))
    .sort((a, b) => b.hits - a.hits);
}

export function botCrawlingOf(tally: Tally, fake: readonly CountedHits[], listDays: readonly number[]) {
  const { name, judged } = tally;
  const dated = judged.filter(({ day }) => day !== NO_DAY);
  return {
    ...crawlingOf([tally]),
    name,
    /** Those of `hits` that came from its operator's addresses. The rest are only claimed. */
    verified: hitsIn(judged.filter(({ proof }) => proof === 'verified')),
    /** Hits under its name that did not. */
    unlisted: hitsIn(fake),
    unlistedByDay: new Map(hitsBy(fake, ({ day }) => day)),
    /** Those of `hits` that did not either, but count, since their log may hold a proxy's addresses. */
    doubted: hitsIn(judged.filter(({ proof }) => proof === 'unlisted')),
    /** The day of the newest list that its hits were checked against. */
    listDay: listDays.length > 0 ? Math.max(...listDays) : undefined,
    hasList: hasAddressList(name),
    lastBlockedDay: byDay(dated.filter(({ ruling }) => ruling === 'blocked')).at(-1)?.[0]?.day ?? NO_DAY,
    days: byDay(dated).map((own) => ({ day: own[0]!.day, answers: answersIn(own) })),
    statuses: hitsBy(judged, ({ status }) => status).map(([status, hits]) => ({ status, hits })),
    robotsFetches: robotsFetchesIn(judged),
    errorRuns: errorRunsOf(judged.filter(({ isForRobots }) => !isForRobots)),
  };
}

export const isVerified = ({ hits, verified }: BotCrawling): boolean => hits > 0 && verified === hits;

/** Reads after the bot's name. Anyone can send its user agent. */
export const proofLabel = (bot: BotCrawling): string =>
  isVerified(bot) ? 'verified' : bot.verified > 0 ? 'partly verified' : 'claimed';
