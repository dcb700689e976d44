import pLimit from 'p-limit';
import type { Snapshot } from '../../core/crawl/snapshot';
import { MINUTE } from '../../core/durations';
import type { CheckFrequency } from '../../core/settings/check-frequency';
import { isPaused } from '../../core/settings/settings';
import { messageOf } from '../../core/text/format';
import { mayRequestPages, pagesDueAt } from '../../core/watch/key-pages';
import type { CheckState } from '../../core/watch/schedule';
import { dueAt, isDue, silentAt, usableValidators } from '../../core/watch/schedule';
import { clearAlarm, setAlarm } from '../../platform/alarms';
import { inPrivateWindow } from '../../platform/environment';
import { closeHtmlReader } from '../../platform/html-reader';
import { fetchRobots } from '../../platform/net/fetch-robots';
import { changeChecks, listChecks, readCheck } from '../../platform/store/checks';
import { listSitePages } from '../../platform/store/key-pages';
import { loadSettings } from '../../platform/store/settings';
import { listWatches, newestVersion } from '../../platform/store/watches';
import { pause } from '../../platform/timing';
import { giveWayToTabs } from '../give-way';
import { awaitSignOfLife, hasHeardSince, noteAnswerFrom } from '../signs-of-life';
import { snapshots } from '../snapshots';
import { notify, notifyOfSilence, updateMark } from './alerts';
import { AT_A_TIME, runRound } from './check-round';
import { checkSitePages } from './page-round';
import { recordFetch } from './record-history';

/** While a round runs, an alarm stands this far ahead. It starts the worker again if the browser stops it. */
const RESUME_AFTER_MS = 30_000;

const RETRY_AFTER_ERROR_MS = 15 * MINUTE;

let resumesAt = 0;
let running: Promise<void> | undefined;
let isAskedAgain = false;

/** The alarm repeats until it is set anew, so a round that fails to set it is not the last. */
function wakeAt(time: number): Promise<void> {
  return setAlarm('checks', time, RETRY_AFTER_ERROR_MS);
}

/** Logs a step's error in place of throwing it, so that the later steps still run. */
function succeeds(step: Promise<unknown>): Promise<boolean> {
  return step.then(
    () => true,
    (error) => {
      console.error(error);
      return false;
    },
  );
}

async function keepResumable(): Promise<void> {
  const ahead = resumesAt - Date.now();
  if (ahead > RESUME_AFTER_MS / 2 && ahead <= RESUME_AFTER_MS) return;
  resumesAt = Date.now() + RESUME_AFTER_MS;
  await wakeAt(resumesAt);
}

async function beforeRequest(): Promise<void> {
  await giveWayToTabs();
  await succeeds(keepResumable());
}

async function fetchWatched(check: CheckState): Promise<Snapshot> {
  const { origin } = check;
  await beforeRequest();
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
  await giveWayToTabs();
  const update = await recordFetch(snapshot, isOnline);
  // Only changed files go into the cache. 500 unchanged ones would push out those that the open tabs need.
  if (update?.isNews) await succeeds(snapshots.adopt(snapshot));
  if (update && update.events.length > 0) await succeeds(updateMark());
  return update?.check.isWanted === true;
}

function noteError(origin: string, error: unknown): Promise<void> {
  console.error(error);
  const noted = { at: Date.now(), message: messageOf(error) };
  return changeChecks([origin], { error: noted, isWanted: false, retryAt: undefined });
}

interface PlannedCheck {
  check: CheckState;
  frequency: CheckFrequency;
  /** When its pages were last checked. Undefined where they are not watched. */
  pagesAt: number | undefined;
}

const nextForPages = ({ check, frequency, pagesAt }: PlannedCheck, now: number): number =>
  pagesAt === undefined ? Number.POSITIVE_INFINITY : pagesDueAt(check, pagesAt, frequency, now);

/** A site that is never to be checked automatically is checked only when the user asks. */
async function plannedChecks(): Promise<PlannedCheck[]> {
  const [checks, watches, pages] = await Promise.all([listChecks(), listWatches(), listSitePages()]);
  const withPages = new Set(watches.filter(({ skipsPages }) => !skipsPages).map(({ origin }) => origin));
  const pagesAt = new Map(pages.map(({ origin, checkedAt }) => [origin, checkedAt]));
  // The settings are read from storage, and after the sites, because an import saves its paused hosts just before it adds their sites.
  const settings = await loadSettings();
  return checks.map((check) => ({
    check,
    frequency: isPaused(settings, new URL(check.origin).hostname) ? 'never' : settings.checkFrequency,
    pagesAt: withPages.has(check.origin) ? (pagesAt.get(check.origin) ?? 0) : undefined,
  }));
}

/** One alarm, for the site that is due first. With nothing to check, nothing wakes. */
async function scheduleNext(latest: number): Promise<void> {
  const planned = await plannedChecks();
  const now = Date.now();
  const next = Math.min(
    latest,
    ...planned.map(({ check, frequency }) => dueAt(check, frequency, now)),
    ...planned.map((site) => nextForPages(site, now)),
  );
  const hasSilentSites = planned.some(
    ({ check, frequency }) => silentAt(check) !== undefined && Number.isFinite(dueAt(check, frequency, now)),
  );
  await succeeds(awaitSignOfLife(hasSilentSites));
  await (Number.isFinite(next) ? wakeAt(Math.max(next, now + RESUME_AFTER_MS)) : clearAlarm('checks'));
}

/** The pages of the sites whose files were just checked, and of those whose pages are due by themselves. */
async function checkDuePages(checked: readonly CheckState[]): Promise<void> {
  const wasWanted = new Map(checked.map(({ origin, isWanted }) => [origin, isWanted === true]));
  const due = (await plannedChecks()).filter((site) =>
    wasWanted.has(site.check.origin)
      ? site.pagesAt !== undefined && mayRequestPages(site.check)
      : nextForPages(site, Date.now()) <= Date.now(),
  );
  if (due.length === 0) return;
  // Pages take far longer than files, whose news must not wait for them.
  await succeeds(notify());
  const checkPages = ({ check: { origin } }: PlannedCheck): Promise<void> =>
    checkSitePages(origin, wasWanted.get(origin) === true, beforeRequest).catch((error) => noteError(origin, error));
  const inTurn = pLimit(AT_A_TIME);
  const areNoted = await Promise.all(due.map((site) => succeeds(inTurn(checkPages, site))));
  await succeeds(closeHtmlReader());
  if (areNoted.includes(false)) throw new Error('The check of a site’s pages could not be stored.');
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
    postpone: changeChecks,
    notifyOfSilence,
    noteError,
    hasHeardSince,
  });
  await checkDuePages(due);
}

/** The alarm is set last, so that a stop before the user has been told is resumed too. What failed is tried again. */
async function notifyAndSchedule(isRoundWhole: boolean): Promise<void> {
  const told = await Promise.all([notify(), updateMark()].map(succeeds));
  const retryAt = Date.now() + RETRY_AFTER_ERROR_MS;
  resumesAt = 0;
  // The sites of a broken round are still due, and would be asked again at once.
  const isScheduled =
    isRoundWhole && (await succeeds(scheduleNext(told.includes(false) ? retryAt : Number.POSITIVE_INFINITY)));
  if (!isScheduled) await succeeds(wakeAt(retryAt));
}

async function runChecks(): Promise<void> {
  try {
    do {
      isAskedAgain = false;
      await notifyAndSchedule(await succeeds(checkDueSites()));
    } while (isAskedAgain);
  } finally {
    running = undefined;
  }
}

/** Checks what is due, tells the user, and sets the next alarm. Call it whenever any of those may have changed. */
export async function runDueChecks(): Promise<void> {
  if (inPrivateWindow) return;
  isAskedAgain = true;
  running ??= runChecks();
  await running;
}

export function startDueChecks(): void {
  runDueChecks().catch(console.error);
}

/** For a fetch that a tab or a view asked for. */
export async function noteFetch(snapshot: Snapshot): Promise<void> {
  if (snapshot.outcome.kind !== 'unreachable') noteAnswerFrom(snapshot.origin);
  const update = await recordFetch(snapshot);
  if (!update || (update.events.length === 0 && !update.check.isWanted)) return;
  // A round that is under way raises one notification for everything when it ends.
  if (running) {
    isAskedAgain = true;
    return;
  }
  await notifyAndSchedule(true);
}
