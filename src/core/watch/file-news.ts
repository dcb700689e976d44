import { majorBotsKeptOut } from '../compare/versions';
import type { Outcome } from '../crawl/snapshot';
import { isSameOutcome } from '../crawl/snapshot';
import { DAY } from '../durations';
import type { Task } from '../task';
import type { AlternationEvent, ChangeEvent, SiteEvent, StoredChange } from './events';
import { ongoing } from './events';
import type { Version } from './history';
import { goodVersions, newVersion } from './history';
import { judgeKeyUrls } from './key-urls';
import type { SiteRecords } from './record-fetch';
import { changesOnlyStamps } from './sitemap-stamps';
import type { Fetched } from './status-news';
import { storedChange } from './stored-change';
import type { Streak } from './streaks';
import { endsPattern, recentStreaks, withFetch } from './streaks';

/** One return to an earlier file is a rollback. */
const RETURNS_OF_A_PATTERN = 2;
/** Limited, since each earlier file costs a comparison. */
const MOST_FILES_RECALLED = 8;
/** A value that stays for longer is no time stamp, and changes further apart are no pattern. */
const STAMP = { staysMs: 8 * DAY, returnsMs: 30 * DAY };

export interface FileNews {
  version: Version;
  /** Each names its file by the `firstSeen` of the version that brought it. */
  files: Streak<number>[];
  events: SiteEvent[];
}

const changeAt = ({ origin, firstSeen }: Version, facts: StoredChange): ChangeEvent => ({
  kind: 'change',
  origin,
  at: firstSeen,
  isPending: true,
  ...facts,
});

const versionsAt = ({ versions }: SiteRecords, times: readonly number[]): Version[] =>
  times.flatMap((time) => versions.find(({ firstSeen }) => firstSeen === time) ?? []);

function* changeBetween(site: SiteRecords, before: Outcome, after: Outcome): Task<StoredChange | undefined> {
  const change = isSameOutcome(before, after) ? undefined : yield* storedChange(before, after, site.keyUrls ?? []);
  return change && changesOnlyStamps(change, before, after) ? { ...change, stamp: 'changed' } : change;
}

/** A first file is news if it was withheld before, and after any other trouble if it closes the site. */
function* firstFileNews(site: SiteRecords, { version, now }: Fetched): Task<FileNews> {
  const { versions, keyUrls = [] } = site;
  const isNews =
    versions.some(({ status }) => status === 'withheld') ||
    (versions.length > 0 && majorBotsKeptOut(version.outcome).length > 0);
  const change = isNews && (yield* storedChange(undefined, version.outcome, keyUrls));
  return { version, files: withFetch([], version.firstSeen, now), events: change ? [changeAt(version, change)] : [] };
}

/** The first change of a stamp is told as any other, the second as a pattern, and the rest not at all. */
function stampEvents({ events }: SiteRecords, { version, lastGood }: Fetched, change: StoredChange): ChangeEvent[] {
  const last = events.findLast((event): event is ChangeEvent => event.kind === 'change' && event.stamp !== undefined);
  const isFleeting = lastGood!.lastSeen - lastGood!.firstSeen < STAMP.staysMs;
  if (isFleeting && last?.stamp === 'keeps-changing') return [];
  const isPattern = isFleeting && last !== undefined && version.firstSeen - last.at < STAMP.returnsMs;
  return [changeAt(version, isPattern ? { ...change, stamp: 'keeps-changing' } : change)];
}

function* recall(site: SiteRecords, times: readonly number[], outcome: Outcome): Task<number | undefined> {
  for (const earlier of versionsAt(site, [...new Set(times.toReversed())].slice(0, MOST_FILES_RECALLED))) {
    const change = yield* changeBetween(site, earlier.outcome, outcome);
    if (!change || change.stamp) return earlier.firstSeen;
  }
  return undefined;
}

/** For a history that came without the state of its checks, as an imported one does. */
function* fileBefore(site: SiteRecords, lastGood: Version, known: AlternationEvent | undefined): Task<number> {
  const recalled = yield* recall(site, known?.files ?? [], lastGood.outcome);
  return recalled ?? (goodVersions(site.versions).findLast((each) => !each.isRestatement) ?? lastGood).firstSeen;
}

/** What some of the files break, and others do not. */
function impactOf(site: SiteRecords, files: readonly number[]): Pick<AlternationEvent, 'closedTo' | 'breaksKeyUrls'> {
  const outcomes = versionsAt(site, files).map(({ outcome }) => outcome);
  const closed = outcomes.map(majorBotsKeptOut);
  const results = outcomes.map((outcome) => judgeKeyUrls(site.keyUrls ?? [], outcome).map(({ result }) => result));
  return {
    closedTo: [...new Set(closed.flat())].filter((bot) => !closed.every((bots) => bots.includes(bot))),
    breaksKeyUrls: new Set(results.map(String)).size > 1,
  };
}

/** A file that joins a known alternation raises no notification, unless it breaks more than the others. */
function alternationEvents(site: SiteRecords, version: Version, seen: readonly number[]): AlternationEvent[] {
  const [known] = ongoing(site.events, 'alternation');
  const files = [...new Set([...(known?.files ?? []), ...seen])];
  if (files.length === known?.files.length) return [];
  const impact = impactOf(site, files);
  if (known && impact.closedTo.length <= known.closedTo.length && impact.breaksKeyUrls <= known.breaksKeyUrls)
    return [{ ...known, files }];
  const { origin, firstSeen: at } = version;
  return [
    ...(known ? [{ ...known, endedAt: at }] : []),
    { kind: 'alternation', origin, at, isPending: true, files, ...impact },
  ];
}

/** The file that stays gets a version of its own, which no limit on repeats removes. */
function* settledNews(site: SiteRecords, news: FileNews, known: AlternationEvent, now: number): Task<FileNews> {
  const stayed = news.files.at(-1)!;
  const ended = { ...known, endedAt: Math.max(known.at, stayed.since) };
  // A file that came later and never left was told when it came.
  const [other] = known.files.includes(stayed.value)
    ? versionsAt(site, known.files).filter(({ firstSeen }) => firstSeen !== stayed.value)
    : [];
  const change = other && (yield* changeBetween(site, other.outcome, news.version.outcome));
  if (!change) return { ...news, files: [stayed], events: [ended] };
  const version = newVersion(site, news.version, now);
  return {
    version,
    files: [{ ...stayed, value: version.firstSeen }],
    events: [ended, changeAt(version, { ...change, from: other.firstSeen, isSettled: true })],
  };
}

/** Whether the last change closed the site to a major bot, or took all its rules otherwise than by a launch. */
function wasGrave(events: readonly SiteEvent[]): boolean {
  const last = events.findLast((event) => event.kind === 'change');
  return (
    last !== undefined && (last.closedTo.length > 0 || (last.freedFor !== undefined && last.openedTo.length === 0))
  );
}

/** What a fetch that brought a file says about its rules. */
export function* fileNews(site: SiteRecords, fetched: Fetched): Task<FileNews> {
  const { version, now, lastGood } = fetched;
  if (!lastGood) return yield* firstFileNews(site, fetched);

  const [known] = ongoing(site.events, 'alternation');
  const earlier = site.check.files ?? withFetch([], yield* fileBefore(site, lastGood, known), now);
  const current = earlier.at(-1)!.value;
  const change = yield* changeBetween(site, lastGood.outcome, version.outcome);
  if (!change || change.stamp) {
    const events = change ? stampEvents(site, fetched, change) : [];
    const restates = version.firstSeen !== lastGood.firstSeen && events.length === 0;
    const files = withFetch(earlier, current, now);
    const news: FileNews = { version: restates ? { ...version, isRestatement: true } : version, files, events };
    const stays = files.slice(0, -1).map(({ fetches }) => fetches);
    const isSettled = known && events.length === 0 && endsPattern(files.slice(-1), stays, now);
    return isSettled ? yield* settledNews(site, news, known, now) : news;
  }

  const times = [...(known?.files ?? []), ...earlier.map(({ value }) => value)].filter((time) => time !== current);
  const recalled = yield* recall(site, times, version.outcome);
  const files = withFetch(earlier, recalled ?? version.firstSeen, now);
  const lately = files.slice(-recentStreaks(files, now).length - 1).map(({ value }) => value);
  // The pattern starts at the first file that the site has come back to.
  const seen = lately.slice(lately.findIndex((time, at) => lately.includes(time, at + 1)));
  if (recalled !== undefined && (known || seen.length - new Set(seen).size >= RETURNS_OF_A_PATTERN))
    return {
      version: { ...version, isRepeat: true },
      // Streaks from before the pattern are dropped, or they would count as its pauses.
      files: known ? files : files.slice(1 - seen.length),
      events: alternationEvents(site, version, known ? [current, recalled] : seen),
    };
  // The version just before it may be a repeat, which is not kept for long.
  if (known) return { version, files, events: [changeAt(version, { ...change, from: current })] };
  const isUndo = recalled !== undefined && recalled === earlier.at(-2)?.value && wasGrave(site.events);
  return { version, files, events: [changeAt(version, isUndo ? { ...change, isUndo } : change)] };
}
