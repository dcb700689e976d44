// Fetches the robots.txt of the sites that are due, and tells an outage from a lost connection.

import type { Outcome, Snapshot } from '../../core/crawl/snapshot';
import { SECOND_TRY_AFTER_MS } from '../../core/page/requests/back-off';
import { isPrivateAddress } from '../../core/urls/private-hosts';
import { type CheckState, RETRY_WHEN_OFFLINE_MS, silentAt, usableValidators } from '../../core/watch/schedule';
import { fetchRobots } from '../../platform/net/fetch-robots';
import { changeChecks, readCheck } from '../../platform/store/checks';
import { newestVersion } from '../../platform/store/watches';
import { pause } from '../../platform/timing';
import { giveWayToTabs } from '../give-way';
import { hasHeardSince } from '../signs-of-life';
import { snapshots } from '../snapshots';
import { recordFetch } from './record-file';
import { beforeRequest, forEachSite, succeeds } from './steps';

/** How many other sites are asked whether the connection works. */
const WITNESSES = 2;

export const isSilence = (outcome: Outcome): boolean =>
  outcome.kind === 'unreachable' && outcome.failure !== 'bot-check' && outcome.failure !== 'private-address';

/** These say something about this computer, whoever else responds. */
const isOwnFailure = (outcome: Outcome): boolean =>
  outcome.kind === 'unreachable' && (outcome.failure === 'offline' || outcome.failure === 'no-access');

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

/** Gives whether it showed something that must be seen twice. */
async function recordChecked(check: CheckState, snapshot: Snapshot, isSecondTry: boolean): Promise<boolean> {
  const { origin, fetchedAt } = snapshot;
  await giveWayToTabs();
  const { isNewVersion, hasChanged, isInDoubt = false } = (await recordFetch(snapshot, true)) ?? {};
  // New rules may block any page's scripts, redirect or canonical.
  const earlier = (await readCheck(origin))?.pagesDue;
  const unasked = hasChanged || earlier === 'all' ? 'all' : 'due';
  const pagesDue = check.isWanted || earlier === 'wanted' ? 'wanted' : unasked;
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

/**
 * Each site is recorded as it responds, so a round that is stopped goes on where it was. Silence counts against a site
 * only once another server has responded after it: one of the round's, one of `others`, or a tab's.
 */
export async function checkFiles(due: readonly CheckState[], others: readonly CheckState[]): Promise<void> {
  const responsive = new Set<CheckState>();

  async function isConnected(silent: ReadonlyMap<CheckState, Snapshot>): Promise<boolean> {
    const since = Math.max(...[...silent].map(([check, { fetchedAt }]) => silentAt(check) ?? fetchedAt));
    // A server on this computer or its network needs no internet, and does not show that there is any.
    const isPublic = ({ origin }: CheckState): boolean => !isPrivateAddress(origin);
    if (hasHeardSince(since) || ![...silent.keys()].some(isPublic)) return true;
    const witnesses = [...responsive, ...others].filter((check) => !silent.has(check) && isPublic(check));
    for (const witness of witnesses.slice(0, WITNESSES))
      if (!isSilence((await fetchWatched(witness)).outcome)) return true;
    return false;
  }

  /** Gives the sites that need a second try. */
  async function pass(checks: readonly CheckState[], isSecondTry: boolean): Promise<CheckState[]> {
    const inDoubt: CheckState[] = [];
    const silent = new Map<CheckState, Snapshot>();
    async function record(check: CheckState, snapshot: Snapshot): Promise<void> {
      if (await recordChecked(check, snapshot, isSecondTry)) inDoubt.push(check);
    }
    await forEachSite(checks, async (check) => {
      const snapshot = await fetchWatched(check);
      if (isSilence(snapshot.outcome)) return void silent.set(check, snapshot);
      responsive.add(check);
      await record(check, snapshot);
    });
    if (silent.size === 0) return inDoubt;

    const asked = [...silent.keys()].filter((check) => !isOwnFailure(silent.get(check)!.outcome));
    const down = asked.length > 0 && (await isConnected(silent)) ? new Set(asked) : new Set<CheckState>();
    const postponed = [...silent.keys()].filter((check) => !down.has(check)).map(({ origin }) => origin);
    await changeChecks(postponed, { retryAt: Date.now() + RETRY_WHEN_OFFLINE_MS });
    await forEachSite([...down], (check) => record(check, silent.get(check)!));
    return inDoubt;
  }

  const inDoubt = await pass(due, false);
  if (inDoubt.length === 0) return;
  await pause(SECOND_TRY_AFTER_MS);
  await pass(inDoubt, true);
}
