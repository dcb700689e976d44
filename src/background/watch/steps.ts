// What all steps of a round share: its alarm, its pace, its errors, and each site's turn to be written.

import pLimit, { type LimitFunction } from 'p-limit';
import { alarms } from 'webextension-polyfill';
import { MINUTE } from '../../core/durations';
import { getOrInsertComputed } from '../../core/get-or-insert';
import { messageOf } from '../../core/text/format';
import type { SiteRecords } from '../../core/watch/records';
import type { CheckState } from '../../core/watch/schedule';
import { changeChecks } from '../../platform/store/checks';
import { readSite, type SiteUpdate, updateSite } from '../../platform/store/watches';
import { giveWayToTabs } from '../give-way';

const AT_A_TIME = 4;

/** While a round runs, an alarm stands this far ahead. It starts the worker again if the browser stops it. */
export const RESUME_AFTER_MS = 30_000;

export const RETRY_AFTER_ERROR_MS = 15 * MINUTE;

let wakesAt = 0;

/** The alarm repeats until it is set anew, so a round that fails to set it is not the last. Infinity clears it. */
export async function wakeAt(when: number): Promise<void> {
  wakesAt = when;
  const periodInMinutes = RETRY_AFTER_ERROR_MS / MINUTE;
  await (Number.isFinite(when) ? alarms.create('checks', { when, periodInMinutes }) : alarms.clear('checks'));
}

/** Logs a step's error in place of throwing it, so that the later steps still run. */
export function succeeds(step: Promise<unknown>): Promise<boolean> {
  return step.then(
    () => true,
    (error) => {
      console.error(error);
      return false;
    },
  );
}

export async function keepResumable(): Promise<void> {
  const ahead = wakesAt - Date.now();
  if (ahead <= RESUME_AFTER_MS / 2 || ahead > RESUME_AFTER_MS) await succeeds(wakeAt(Date.now() + RESUME_AFTER_MS));
}

export async function beforeRequest(): Promise<void> {
  await giveWayToTabs();
  await keepResumable();
}

/** A site whose step breaks on our side gets the error, and the others go on. It ends only when all have. */
export async function forEachSite(
  checks: readonly CheckState[],
  step: (check: CheckState) => Promise<unknown>,
): Promise<void> {
  const inTurn = pLimit(AT_A_TIME);
  function noteError(origin: string, error: unknown): Promise<void> {
    console.error(error);
    const noted = { at: Date.now(), message: messageOf(error) };
    return changeChecks([origin], { error: noted, isWanted: false, retryAt: undefined, pagesDue: undefined });
  }
  const run = (check: CheckState): Promise<unknown> => step(check).catch((error) => noteError(check.origin, error));
  const areNoted = await Promise.all(checks.map((check) => succeeds(inTurn(run, check))));
  if (areNoted.includes(false)) throw new Error('The check of a site could not be stored.');
}

const queues = new Map<string, LimitFunction>();

/** One site's writes take turns, so that none undoes another. */
export function inTurnFor<Result>(origin: string, write: () => Promise<Result>): Promise<Result> {
  const inTurn = getOrInsertComputed(queues, origin, () => pLimit(1));
  return inTurn(write).finally(() => inTurn.activeCount + inTurn.pendingCount === 0 && queues.delete(origin));
}

/** `change` gets the site with its newest version. */
export function changeSite(origin: string, change: (site: SiteRecords) => SiteUpdate): Promise<void> {
  return inTurnFor(origin, async () => {
    const site = await readSite(origin, 'newest');
    if (site) await updateSite(origin, change(site));
  });
}
