import type { Snapshot } from '../../core/crawl/snapshot';
import type { CheckFrequency, CheckState } from '../../core/sites/schedule';
import { dueAt, isDue, silentAt, usableValidators } from '../../core/sites/schedule';
import { isPaused } from '../../core/stored/settings';
import { clearAlarm, setAlarm } from '../../platform/alarms';
import { inPrivateWindow } from '../../platform/environment';
import { fetchRobots } from '../../platform/net/fetch-robots';
import { changeChecks, listChecks, readCheck } from '../../platform/store/checks';
import { newestVersion } from '../../platform/store/watches';
import { pause } from '../../platform/timing';
import { currentSettings } from '../settings';
import { awaitSignOfLife, hasHeardSince, noteAnswerFrom } from '../signs-of-life';
import { snapshots } from '../snapshots';
import { tellOfSilence, tellUser, updateMark } from './alerts';
import { runRound } from './check-round';
import { recordFetch } from './record-history';

/** While a round runs, an alarm stands this far ahead. It starts the worker again if the browser stops it. */
const RESUME_AFTER_MS = 30_000;

let resumesAt = 0;
let running: Promise<void> | undefined;
let isAskedAgain = false;

async function keepResumable(): Promise<void> {
  if (resumesAt - Date.now() > RESUME_AFTER_MS / 2) return;
  resumesAt = Date.now() + RESUME_AFTER_MS;
  await setAlarm('checks', resumesAt);
}

async function fetchWatched(check: CheckState): Promise<Snapshot> {
  const { origin } = check;
  await keepResumable();
  if (!navigator.onLine)
    return { origin, fetchedAt: Date.now(), redirects: [], outcome: { kind: 'unreachable', failure: 'offline' } };
  const validators = usableValidators(check, Date.now());
  const snapshot = await fetchRobots(origin, origin, validators);
  if (!validators || snapshot.outcome.kind !== 'missing' || snapshot.outcome.status !== 304) return snapshot;
  // A tab may have brought another version since the round began, and then the 304 is about an older one.
  const [newest, now] = await Promise.all([newestVersion(origin), readCheck(origin)]);
  const isStillNewest = newest && now?.validators?.at === check.validators!.at;
  return isStillNewest ? { ...snapshot, outcome: newest.outcome, validators } : fetchRobots(origin, origin);
}

async function recordChecked(snapshot: Snapshot, isOnline: boolean): Promise<boolean> {
  const update = await recordFetch(snapshot, isOnline);
  // Only news goes into the cache, which 500 unchanged files would empty of what the open tabs need.
  if (update?.isNews) await snapshots.adopt(snapshot);
  if (update && update.events.length > 0) await updateMark();
  return update?.check.isWanted === true;
}

/** A site that is never to be checked automatically is checked only when the user asks. */
async function plannedChecks(): Promise<{ check: CheckState; frequency: CheckFrequency }[]> {
  const [checks, settings] = await Promise.all([listChecks(), currentSettings()]);
  return checks.map((check) => ({
    check,
    frequency: isPaused(settings, new URL(check.origin).hostname) ? 'never' : settings.checkFrequency,
  }));
}

/** One alarm, for the site that is due first. With nothing to check, nothing wakes. */
async function scheduleNext(): Promise<void> {
  const now = Date.now();
  const planned = await plannedChecks();
  const next = Math.min(...planned.map(({ check, frequency }) => dueAt(check, frequency, now)));
  await awaitSignOfLife(
    planned.some(
      ({ check, frequency }) => silentAt(check) !== undefined && Number.isFinite(dueAt(check, frequency, now)),
    ),
  );
  resumesAt = 0;
  await (Number.isFinite(next) ? setAlarm('checks', Math.max(next, now + RESUME_AFTER_MS)) : clearAlarm('checks'));
}

async function checkDueSites(): Promise<void> {
  const planned = await plannedChecks();
  const now = Date.now();
  const due = planned
    .filter(({ check, frequency }) => isDue(check, frequency, now, hasHeardSince(silentAt(check) ?? now)))
    .map(({ check }) => check);
  const others = planned
    .filter(({ check, frequency }) => frequency !== 'never' && check.failures === 0 && !due.includes(check))
    .map(({ check }) => check);
  await runRound(due, others, {
    now: Date.now,
    pause,
    fetch: fetchWatched,
    record: recordChecked,
    putOff: changeChecks,
    tellOfSilence,
    hasHeardSince,
  });
}

async function runChecks(): Promise<void> {
  try {
    do {
      isAskedAgain = false;
      await checkDueSites();
      await Promise.all([tellUser(), updateMark()]);
      // Last, so that a stop before the user has been told is resumed too.
      await scheduleNext();
    } while (isAskedAgain);
  } finally {
    running = undefined;
  }
}

/** Checks what is due, tells the user, and sets the next alarm. Call it whenever any of those may have changed. */
export async function attendToSites(): Promise<void> {
  if (inPrivateWindow) return;
  isAskedAgain = true;
  running ??= runChecks();
  await running;
}

export function attendInBackground(): void {
  attendToSites().catch(console.error);
}

/** For a fetch that a tab or a view asked for. */
export async function noteFetch(snapshot: Snapshot): Promise<void> {
  if (snapshot.outcome.kind !== 'unreachable') noteAnswerFrom(snapshot.origin);
  const update = await recordFetch(snapshot);
  if (!update || (update.events.length === 0 && !update.check.isWanted)) return;
  // A round that is under way tells of all at once, when it ends.
  if (running) {
    isAskedAgain = true;
    return;
  }
  if (update.events.length > 0) await Promise.all([tellUser(), updateMark()]);
  await scheduleNext();
}
