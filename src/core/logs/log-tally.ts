// Adds up a log's judged hits, for one bot or for all.
import { hasAddressList } from '../bots/address-lists';
import { getOrInsertComputed } from '../get-or-insert';
import { NO_DAY } from '../import/logs/days';
import type { HitKind } from '../import/logs/log';
import { type Answers, answerClass, type ErrorRun, errorRunsOf, noAnswers, type PageDay } from './error-runs';
import type { Ruling } from './hit-rulings';

const SPENDING_KEPT = 100;

export interface Spent {
  /** A folder with its origin, or a parameter. */
  name: string;
  hits: number;
  /** Those on URLs that the bot which made them might not fetch. */
  blocked: number;
}

/** Hits from addresses that are not in their operator's list are in none of these figures. */
export interface Crawling {
  hits: number;
  /** By the file of their day, or else by the nearest that we know. */
  blocked: number;
  /** Those of `blocked` for whose day we have no file, so that they may be older than the rule. */
  blockedUndated: number;
  /** Hits on URLs that are blocked today, but were not yet, or not for long, on their day. */
  beforeRule: number;
  /** Hits on hosts whose robots.txt we have not seen. */
  unjudged: number;
  answers: Answers;
  /** In order, and only those with hits. */
  days: { day: number; answers: Answers }[];
  /** The most hit first. */
  folders: Spent[];
  parameters: Spent[];
}

export interface RobotsFetches {
  origin: string;
  /** 0 where the log has none. */
  status: number;
  hits: number;
}

export interface BotCrawling extends Crawling {
  name: string;
  /** Those of `hits` that came from its operator's addresses. The rest are only claimed. */
  verified: number;
  /** Hits under its name that did not. */
  unlisted: number;
  unlistedByDay: Map<number, number>;
  /** Those of `hits` that did not either, but count, since their log may hold a proxy's addresses. */
  doubted: number;
  /** The day of the newest list that its hits were checked against. Absent where none was checked. */
  listDay?: number;
  hasList: boolean;
  /** The commonest first. */
  statuses: { status: number; hits: number }[];
  robotsFetches: RobotsFetches[];
  /** Each with one of its URLs. */
  errorRuns: (ErrorRun & { example: string })[];
}

export interface JudgedHits extends HitKind {
  hits: number;
  ruling: Ruling;
  isOfThatDay: boolean;
  isBlockedToday: boolean;
  /** Set for hits on that origin's robots.txt. */
  robotsOf?: string;
}

function spend(spent: Map<string, Spent>, name: string, hits: number, blocked: number): void {
  const entry = spent.get(name);
  if (!entry) return void spent.set(name, { name, hits, blocked });
  entry.hits += hits;
  entry.blocked += blocked;
}

const inOrder = <Item extends { day: number }>(days: Map<number, Item>): Item[] =>
  [...days.values()].sort((a, b) => a.day - b.day);

const addTo = (sums: Map<number, number>, key: number, amount: number): unknown =>
  sums.set(key, (sums.get(key) ?? 0) + amount);

export class Tally {
  private readonly sums = { hits: 0, blocked: 0, blockedUndated: 0, beforeRule: 0, unjudged: 0, answers: noAnswers() };
  private readonly days = new Map<number, Crawling['days'][number]>();
  private readonly folders = new Map<string, Spent>();
  private readonly parameters = new Map<string, Spent>();

  add(judged: JudgedHits): void {
    const { hits, day, ruling } = judged;
    const { sums } = this;
    const blocked = ruling === 'blocked' ? hits : 0;
    const answer = answerClass(judged.status);
    sums.hits += hits;
    sums.blocked += blocked;
    sums.answers[answer] += hits;
    if (!judged.isOfThatDay) sums.blockedUndated += blocked;
    if (ruling === 'unjudged') sums.unjudged += hits;
    else if (judged.isBlockedToday) sums.beforeRule += hits - blocked;
    if (day !== NO_DAY)
      getOrInsertComputed(this.days, day, () => ({ day, answers: noAnswers() })).answers[answer] += hits;
  }

  addUrl(folder: string, parameters: readonly string[], hits: number, blocked: number): void {
    spend(this.folders, folder, hits, blocked);
    for (const name of parameters) spend(this.parameters, name, hits, blocked);
  }

  result(): Crawling {
    const most = (spent: Map<string, Spent>): Spent[] =>
      [...spent.values()].sort((a, b) => b.hits - a.hits).slice(0, SPENDING_KEPT);
    return { ...this.sums, days: inOrder(this.days), folders: most(this.folders), parameters: most(this.parameters) };
  }
}

export class BotTally extends Tally {
  private listDay?: number;
  private readonly byProof = { claimed: 0, verified: 0, unlisted: 0 };
  private readonly unlistedByDay = new Map<number, number>();
  private readonly statuses = new Map<number, number>();
  private readonly fetches = new Map<string, RobotsFetches>();
  private readonly pageDays = new Map<number, PageDay>();
  private readonly examples = new Map<string, string>();

  constructor(readonly name: string) {
    super();
  }

  override add(judged: JudgedHits): void {
    super.add(judged);
    const { hits, day, status, proof, ruling, robotsOf: origin } = judged;
    this.byProof[proof] += hits;
    addTo(this.statuses, status, hits);
    if (origin) {
      getOrInsertComputed(this.fetches, `${origin} ${status}`, () => ({ origin, status, hits: 0 })).hits += hits;
      return;
    }
    const { all, allowed } = getOrInsertComputed(this.pageDays, day, () => ({
      day,
      all: new Map(),
      allowed: new Map(),
    }));
    addTo(all, status, hits);
    if (ruling === 'allowed') addTo(allowed, status, hits);
  }

  addUnlisted(day: number, hits: number): void {
    addTo(this.unlistedByDay, day, hits);
  }

  noteList(day: number | undefined): void {
    if (day !== undefined) this.listDay = Math.max(this.listDay ?? 0, day);
  }

  /** Keeps a URL as an example of an error, with the day, so that each run can show one of its own. */
  addExample({ status, ruling, day, robotsOf }: JudgedHits, url: string): void {
    const answer = answerClass(status);
    if (robotsOf || !(answer === 'failed' || answer === 'missing' || (answer === 'refused' && ruling === 'allowed')))
      return;
    getOrInsertComputed(this.examples, `${answer} ${day}`, () => url);
  }

  private exampleOf({ kind, days }: ErrorRun): string {
    const within = inOrder(this.pageDays).filter(({ day }) => !days || (day >= days.from && day <= days.to));
    const urls = [...within, { day: NO_DAY }].map(({ day }) => this.examples.get(`${kind} ${day}`));
    return urls.find(Boolean)!;
  }

  override result(): BotCrawling {
    const { name, byProof, unlistedByDay, listDay } = this;
    return {
      ...super.result(),
      name,
      verified: byProof.verified,
      unlisted: [...unlistedByDay.values()].reduce((sum, hits) => sum + hits, 0),
      unlistedByDay,
      doubted: byProof.unlisted,
      statuses: [...this.statuses].map(([status, hits]) => ({ status, hits })).sort((a, b) => b.hits - a.hits),
      listDay,
      hasList: hasAddressList(name),
      robotsFetches: [...this.fetches.values()].sort((a, b) => b.hits - a.hits),
      errorRuns: errorRunsOf(inOrder(this.pageDays)).map((run) => ({ ...run, example: this.exampleOf(run) })),
    };
  }
}

export const isVerified = ({ hits, verified }: BotCrawling): boolean => hits > 0 && verified === hits;

/** Reads after the bot's name. Anyone can send its user agent. */
export const proofLabel = (bot: BotCrawling): string =>
  isVerified(bot) ? 'verified' : bot.verified > 0 ? 'partly verified' : 'claimed';
