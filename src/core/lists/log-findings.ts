import { botNamed } from '../bots/lookup';
import { rulesAreKnown } from '../crawl/file-status';
import { type Judge, judgeFor } from '../crawl/judge';
import type { Snapshots } from '../crawl/judge-url';
import type { Log, RobotsFetches } from '../import/logs/read-log';
import { eachBotOn } from '../import/logs/read-log';
import { remembered } from '../remembered';
import { type Control, inSlices } from '../task';
import { parametersOf, topFolder } from './url-parts';

const SPENDING_KEPT = 100;

export interface Spent {
  /** A folder with its origin, or a parameter. */
  name: string;
  hits: number;
  /** Those on URLs that the bot which made them may not fetch. */
  blocked: number;
}

export interface Crawling {
  hits: number;
  blocked: number;
  /** Hits on hosts whose robots.txt we have not seen. */
  unjudged: number;
  /** The most hit first. */
  folders: Spent[];
  parameters: Spent[];
}

export interface LogFindings {
  all: Crawling;
  /** The busiest first. */
  bots: (Crawling & { name: string; robotsFetches: RobotsFetches[] })[];
}

class Tally {
  hits = 0;
  blocked = 0;
  unjudged = 0;
  readonly folders = new Map<string, Spent>();
  readonly parameters = new Map<string, Spent>();

  add(folder: string, parameters: readonly string[], hits: number, blocked: number): void {
    this.hits += hits;
    this.blocked += blocked;
    spend(this.folders, folder, hits, blocked);
    for (const name of parameters) spend(this.parameters, name, hits, blocked);
  }

  result(): Crawling {
    const most = (spent: Map<string, Spent>): Spent[] =>
      [...spent.values()].sort((a, b) => b.hits - a.hits).slice(0, SPENDING_KEPT);
    const { hits, blocked, unjudged } = this;
    return { hits, blocked, unjudged, folders: most(this.folders), parameters: most(this.parameters) };
  }
}

function spend(spent: Map<string, Spent>, name: string, hits: number, blocked: number): void {
  const entry = spent.get(name);
  if (!entry) return void spent.set(name, { name, hits, blocked });
  entry.hits += hits;
  entry.blocked += blocked;
}

function addedUp(fetches: readonly RobotsFetches[]): RobotsFetches[] {
  const sums = new Map<string, RobotsFetches>();
  for (const each of fetches)
    remembered(sums, `${each.origin} ${each.status}`, () => ({ ...each, hits: 0 })).hits += each.hits;
  return [...sums.values()].sort((a, b) => b.hits - a.hits);
}

/** Judges each hit for the bot that made it, by its host's file as it is now. */
export async function logFindings(logs: readonly Log[], snapshots: Snapshots, control: Control): Promise<LogFindings> {
  const all = new Tally();
  const tallies = new Map<string, Tally>();
  for (const log of logs) {
    for (const { origin, places } of log.list.hosts) {
      const snapshot = snapshots.get(origin);
      const outcome = snapshot && rulesAreKnown(snapshot) ? snapshot.outcome : undefined;
      const judges = new Map<string, Judge>();
      await inSlices(places.length, control, (at) => {
        const url = log.list.urls[places[at]!]!;
        const [folder, parameters] = [topFolder(url), parametersOf(url)];
        let [allHits, allBlocked] = [0, 0];
        eachBotOn(log, places[at]!, (bot, hits) => {
          const tally = remembered(tallies, bot, () => new Tally());
          const judge = outcome && remembered(judges, bot, () => judgeFor(outcome, botNamed(bot)));
          const blocked = judge?.(url).state === 'blocked' ? hits : 0;
          tally.add(folder, parameters, hits, blocked);
          if (!judge) tally.unjudged += hits;
          allHits += hits;
          allBlocked += blocked;
        });
        all.add(folder, parameters, allHits, allBlocked);
        if (!outcome) all.unjudged += allHits;
      });
    }
  }
  const fetches = logs.flatMap((log) => log.robotsFetches);
  const bots = [...tallies].map(([name, tally]) => ({
    name,
    ...tally.result(),
    robotsFetches: addedUp(fetches.filter(({ bot }) => bot === name)),
  }));
  return { all: all.result(), bots: bots.sort((a, b) => b.hits - a.hits) };
}
