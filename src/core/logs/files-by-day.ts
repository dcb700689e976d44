// Which robots.txt a bot had on a day of a log.
import { rulesAreKnown } from '../crawl/file-status';
import { isSameOutcome, type Outcome, type Snapshot } from '../crawl/snapshot';
import { getOrInsertComputed } from '../get-or-insert';
import { DAY_MS, NO_DAY } from '../import/logs/days';

/** A version from a watched site's history. */
export interface PastFile {
  firstSeen: number;
  lastSeen: number;
  outcome: Outcome;
}

/** Oldest first, and empty for a site that is not watched. */
export type ReadHistory = (origin: string) => Promise<readonly PastFile[]>;

/** Crawlers follow their copy of a file for up to a day. */
const CACHED_MS = DAY_MS;

export interface FilesOfDay {
  /** Several around a change, and none where we have seen no file. */
  outcomes: Outcome[];
  /** False where the history does not reach back to the day, and the nearest file stands in. */
  isOfThatDay: boolean;
}

export function filesByDay(history: readonly PastFile[], live: Snapshot | undefined): (day: number) => FilesOfDay {
  const past = history.filter(rulesAreKnown);
  const today = live && rulesAreKnown(live) ? [live.outcome] : [];
  // A file may have come at any time after the one before it was last seen, and stayed until the next was first seen.
  const spans = past.map(({ outcome, lastSeen }, at) => ({
    outcome: today.find((each) => isSameOutcome(each, outcome)) ?? outcome,
    from: past[at - 1]?.lastSeen ?? -Infinity,
    until: (past[at + 1]?.firstSeen ?? (today.length > 0 ? Infinity : lastSeen)) + CACHED_MS,
  }));
  for (const outcome of today) spans.push({ outcome, from: past.at(-1)?.lastSeen ?? -Infinity, until: Infinity });

  function filesOn(day: number): FilesOfDay {
    if (day === NO_DAY) return { outcomes: today, isOfThatDay: false };
    const start = day * DAY_MS;
    const end = (day + 1) * DAY_MS;
    const outcomes = spans.filter(({ from, until }) => from < end && until > start).map(({ outcome }) => outcome);
    return { outcomes: [...new Set(outcomes)], isOfThatDay: past.length > 0 && past[0]!.firstSeen <= start };
  }
  const known = new Map<number, FilesOfDay>();
  return (day) => known.get(day) ?? getOrInsertComputed(known, day, () => filesOn(day));
}
