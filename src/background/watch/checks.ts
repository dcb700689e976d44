import pLimit from 'p-limit';
import type { Snapshot } from '../../core/crawl/snapshot';
import { MINUTE } from '../../core/durations';
import { SECOND_TRY_AFTER_MS } from '../../core/page/requests/back-off';
import { isPaused } from '../../core/settings/settings';
import { messageOf } from '../../core/text/format';
import { heldUntil } from '../../core/watch/alerts';
import {
  type CheckState,
  dueAt,
  isDue,
  type PlannedCheck,
  RETRY_WHEN_OFFLINE_MS,
  silentAt,
  usableValidators,
} from '../../core/watch/schedule';
import { clearAlarm, setAlarm } from '../../platform/alarms';
import { inPrivateWindow } from '../../platform/environment';
import { fetchRobots } from '../../platform/net/fetch-robots';
import { closeOffscreen } from '../../platform/offscreen';
import { changeChecks, listChecks, readCheck } from '../../platform/store/checks';
import { loadSettings } from '../../platform/store/settings';
import { listIssues, newestVersion } from '../../platform/store/watches';
import { pause } from '../../platform/timing';
import { giveWayToTabs } from '../give-way';
import { awaitSignOfLife, hasHeardSince, noteAnswerFrom } from '../signs-of-life';
import { snapshots } from '../snapshots';
import { notify, updateMark } from './alerts';
import { AT_A_TIME, isSilence, runRound } from './check-round';
import { checkSitePages } from './page-round';
import { recordFetch, reviewFile } from './record-file';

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

async function recordChecked(check: CheckState, snapshot: Snapshot, isSecondTry: boolean): Promise<boolean> {
  const { origin, fetchedAt } = snapshot;
  await giveWayToTabs();
  const { isNewVersion, hasChanged, isInDoubt = false } = (await recordFetch(snapshot, true)) ?? {};
  // New rules may block any page's scripts, redirect or canonical.
  const earlier = (await readCheck(origin))?.pagesDue;
  const pagesDue = check.isWanted || earlier === 'wanted' ? 'wanted' : hasChanged || earlier === 'all' ? 'all' : 'due';
  const needsSecondTry = isInDoubt && !isSecondTry;
  const checkedAt = Math.min(fetchedAt, Date.now());
  await changeChecks([origin], {
    checkedAt,
    pagesDue,
    needsSecondTry,
    isWanted: needsSecondTry && check.isWanted,
    retryAt: undefined,
    error: undefined,
  });
  // Only changed files go into the cache. 500 unchanged ones would push out those that the open tabs need.
  if (isNewVersion) await succeeds(snapshots.adopt(snapshot));
  return needsSecondTry;
}

function noteError(origin: string, error: unknown): Promise<void> {
  console.error(error);
  const noted = { at: Date.now(), message: messageOf(error) };
  return changeChecks([origin], { error: noted, isWanted: false, retryAt: undefined, pagesDue: undefined });
}

/** A site that is never to be checked automatically is checked only when the user asks. */
async function plannedChecks(): Promise<PlannedCheck[]> {
  const [checks, issues] = await Promise.all([listChecks(), listIssues()]);
  const held = new Map(issues.map((site) => [site.origin, heldUntil(site)]));
  // The settings are read from storage, and after the sites, because an import saves its paused hosts just before it adds their sites.
  const settings = await loadSettings();
  return checks.map((check) => ({
    check,
    frequency: isPaused(settings, new URL(check.origin).hostname) ? 'never' : settings.checkFrequency,
    heldUntil: held.get(check.origin) ?? [],
  }));
}

const waitsForConnection = (planned: PlannedCheck, now: number): boolean =>
  planned.check.retryAt !== undefined && Number.isFinite(dueAt(planned, now));

/** One alarm, for the site that is due first. With nothing to check, nothing wakes. */
async function scheduleNext(latest: number): Promise<void> {
  const planned = await plannedChecks();
  const now = Date.now();
  const next = Math.min(latest, ...planned.map((site) => dueAt(site, now)));
  await succeeds(awaitSignOfLife(planned.some((site) => waitsForConnection(site, now))));
  await (Number.isFinite(next) ? wakeAt(Math.max(next, now + RESUME_AFTER_MS)) : clearAlarm('checks'));
}

/** It ends only when all have, and throws if an error could not even be noted. */
async function forEachSite(
  sites: readonly PlannedCheck[],
  step: (check: CheckState) => Promise<unknown>,
): Promise<void> {
  const inTurn = pLimit(AT_A_TIME);
  const run = ({ check }: PlannedCheck): Promise<unknown> =>
    step(check).catch((error) => noteError(check.origin, error));
  const areNoted = await Promise.all(sites.map((site) => succeeds(inTurn(run, site))));
  if (areNoted.includes(false)) throw new Error('The check of a site could not be stored.');
}

/** The flag is set first, so that a change of key URLs meanwhile is not lost. Their new pages are due at once. */
async function review({ origin, pagesDue, checkedAt }: CheckState): Promise<void> {
  await succeeds(keepResumable());
  await changeChecks([origin], { isJudged: true, pagesDue: pagesDue ?? (checkedAt > 0 ? 'new' : undefined) });
  await reviewFile(origin);
}

async function checkDueFiles(planned: readonly PlannedCheck[]): Promise<void> {
  const now = Date.now();
  // A site that was postponed for silence is due as soon as the connection is proved, since only then does its silence count.
  const isProved = (site: PlannedCheck): boolean =>
    waitsForConnection(site, now) && hasHeardSince(silentAt(site.check)!);
  const { due = [], others = [] } = Object.groupBy(planned, (site) =>
    isDue(site, now) || isProved(site) ? 'due' : 'others',
  );
  const witnesses = others.filter(({ check, frequency }) => frequency !== 'never' && check.retryAt === undefined);
  await runRound(
    due.map(({ check }) => check),
    witnesses.map(({ check }) => check),
    {
      pause,
      fetch: fetchWatched,
      record: recordChecked,
      postpone: (origins) => changeChecks(origins, { retryAt: Date.now() + RETRY_WHEN_OFFLINE_MS }),
      noteError,
      hasHeardSince,
    },
  );
}

async function checkDueSites(): Promise<void> {
  const planned = await plannedChecks();
  await forEachSite(
    planned.filter(({ check }) => !check.isJudged),
    review,
  );
  await checkDueFiles(planned);
  const withPages = (await plannedChecks()).filter(
    ({ check: { pagesDue, retryAt }, frequency }) =>
      pagesDue && !retryAt && (frequency !== 'never' || pagesDue === 'wanted'),
  );
  if (withPages.length === 0) return;
  // Pages take far longer than files, whose alerts must not wait for them.
  await succeeds(notify());
  await forEachSite(withPages, ({ origin }) => checkSitePages(origin, beforeRequest));
}

/** The alarm is set last, so that a stop before the notification is resumed too. What failed is tried again. */
async function notifyAndSchedule(isRoundWhole: boolean): Promise<void> {
  const areDone = await Promise.all([notify(), updateMark()].map(succeeds));
  const retryAt = Date.now() + RETRY_AFTER_ERROR_MS;
  resumesAt = 0;
  // The sites of a broken round are still due, and would be asked again at once.
  const isScheduled =
    isRoundWhole && (await succeeds(scheduleNext(areDone.includes(false) ? retryAt : Number.POSITIVE_INFINITY)));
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
    await closeOffscreen();
  }
}

/** Checks what is due, notifies, and sets the next alarm. Call it whenever any of those may have changed. */
export async function runDueChecks(): Promise<void> {
  if (inPrivateWindow) return;
  isAskedAgain = true;
  running ??= runChecks();
  await running;
}

export function startDueChecks(): void {
  runDueChecks().catch(console.error);
}

/** For a fetch that a tab or a view asked for. Its silence proves nothing, so a round asks again. */
export async function noteFetch(snapshot: Snapshot): Promise<void> {
  const { origin, outcome } = snapshot;
  if (isSilence(outcome)) {
    if (!(await readCheck(origin))) return;
    await changeChecks([origin], { needsSecondTry: true });
    return startDueChecks();
  }
  noteAnswerFrom(origin);
  const recorded = await recordFetch(snapshot);
  if (!recorded) return;
  if (recorded.isInDoubt || recorded.hasChanged)
    await changeChecks([origin], {
      needsSecondTry: recorded.isInDoubt,
      ...(recorded.hasChanged && { pagesDue: 'all' }),
    });
  void pause(recorded.isInDoubt ? SECOND_TRY_AFTER_MS : 0).then(startDueChecks);
}
