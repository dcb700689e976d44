// Checks the watched sites that are due, notifies, and sets the one alarm for the next.
import type { Snapshot } from '../../core/crawl/snapshot';
import { SECOND_TRY_AFTER_MS } from '../../core/page/requests/back-off';
import { isPaused } from '../../core/settings/settings';
import { heldUntil } from '../../core/watch/alerts';
import { type CheckState, dueAt, isDue, type PlannedCheck, silentAt } from '../../core/watch/schedule';
import { inPrivateWindow } from '../../platform/environment';
import { closeOffscreen } from '../../platform/offscreen';
import { changeChecks, listChecks, readCheck } from '../../platform/store/checks';
import { loadSettings } from '../../platform/store/settings';
import { listIssues } from '../../platform/store/watches';
import { pause } from '../../platform/timing';
import { awaitSignOfLife, hasHeardSince, noteAnswerFrom } from '../signs-of-life';
import { notify, updateMark } from './alerts';
import { checkFiles, isSilence } from './file-round';
import { checkSitePages } from './page-round';
import { recordFetch, reviewFile } from './record-file';
import { forEachSite, keepResumable, RESUME_AFTER_MS, RETRY_AFTER_ERROR_MS, succeeds, wakeAt } from './steps';

let running: Promise<void> | undefined;
let isAskedAgain = false;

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
  await wakeAt(Math.max(next, now + RESUME_AFTER_MS));
}

/** The flag is set first, so that a change of key URLs meanwhile is not lost. Their new pages are due at once. */
async function review({ origin, pagesDue, checkedAt }: CheckState): Promise<void> {
  await keepResumable();
  await changeChecks([origin], { isJudged: true, pagesDue: pagesDue ?? (checkedAt > 0 ? 'new' : undefined) });
  await reviewFile(origin);
}

const checksWhere = (planned: readonly PlannedCheck[], test: (site: PlannedCheck) => unknown): CheckState[] =>
  planned.filter(test).map(({ check }) => check);

const hasPagesDue = ({ check: { pagesDue, retryAt }, frequency }: PlannedCheck): unknown =>
  pagesDue && !retryAt && (frequency !== 'never' || pagesDue === 'wanted');

async function checkDueSites(): Promise<void> {
  const planned = await plannedChecks();
  const unjudged = checksWhere(planned, ({ check }) => !check.isJudged);
  await forEachSite(unjudged, review);

  const now = Date.now();
  // A site that was postponed for silence is due as soon as the connection is proved, since only then does its silence count.
  const goesNow = (site: PlannedCheck): boolean =>
    isDue(site, now) || (waitsForConnection(site, now) && hasHeardSince(silentAt(site.check)!));
  const isWitness = (site: PlannedCheck): boolean =>
    !goesNow(site) && site.frequency !== 'never' && site.check.retryAt === undefined;
  await checkFiles(checksWhere(planned, goesNow), checksWhere(planned, isWitness));

  const withPages = checksWhere(await plannedChecks(), hasPagesDue);
  if (withPages.length === 0) return;
  // Pages take far longer than files, whose alerts must not wait for them.
  await succeeds(notify());
  await forEachSite(withPages, checkSitePages);
}

/** The alarm is set last, so that a stop before the notification is resumed too. What failed is tried again. */
async function notifyAndSchedule(isRoundWhole: boolean): Promise<void> {
  const areDone = await Promise.all([notify(), updateMark()].map(succeeds));
  const retryAt = Date.now() + RETRY_AFTER_ERROR_MS;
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
  const { isInDoubt, hasChanged } = recorded;
  if (isInDoubt || hasChanged)
    await changeChecks([origin], { needsSecondTry: isInDoubt, ...(hasChanged && { pagesDue: 'all' }) });
  void pause(isInDoubt ? SECOND_TRY_AFTER_MS : 0).then(startDueChecks);
}
