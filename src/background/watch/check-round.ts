import pLimit from 'p-limit';
import type { Failure, Outcome, Snapshot } from '../../core/crawl/snapshot';
import { SECOND_TRY_AFTER_MS } from '../../core/page/requests/back-off';
import { isPrivateAddress } from '../../core/urls/private-hosts';
import { isOwnFailure } from '../../core/watch/record-fetch';
import type { CheckState } from '../../core/watch/schedule';
import { RETRY_WHEN_OFFLINE_MS } from '../../core/watch/schedule';
import { TRIES_TO_CONFIRM } from '../../core/watch/status-news';

export const AT_A_TIME = 4;
/** If this many sites are silent and none answers, the computer is taken to be offline. */
const SILENT_SITES_WHEN_OFFLINE = 3;

/** A quarter of an hour, which outlasts waking from sleep and most gaps in a connection. */
const SILENT_TRIES_TO_TELL = 4;

/** Failures that a lost connection brings too, or a Wi-Fi network's sign-in page. */
const SILENCES: Failure[] = ['dns', 'network', 'timeout', 'tls'];

const originsOf = (checks: readonly CheckState[]): string[] => checks.map(({ origin }) => origin);

export interface RoundSources {
  now(): number;
  pause(ms: number): Promise<unknown>;
  /** Conditional where it can be. An unchanged file comes back whole, from the history. */
  fetch(check: CheckState): Promise<Snapshot>;
  /** Gives whether the site now waits for a second try. */
  record(snapshot: Snapshot, isOnline: boolean): Promise<boolean>;
  postpone(origins: string[], changes: Pick<CheckState, 'retryAt' | 'silentTries'>): Promise<void>;
  notifyOfSilence(origins: string[]): Promise<void>;
  /** For a site whose check broke on our side. The others go on. */
  noteError(origin: string, error: unknown): Promise<void>;
  /** Whether a public server has just answered a tab or a view, and later than this time. */
  hasHeardSince(time: number): boolean;
}

/**
 * Checks the due sites. Each is recorded as it answers, so a round that is stopped goes on where it was.
 * `others` are healthy sites that are not due: they tell a dead site from a dead connection.
 */
export async function runRound(
  due: readonly CheckState[],
  others: readonly CheckState[],
  sources: RoundSources,
): Promise<void> {
  const inTurn = pLimit(AT_A_TIME);

  const answered = new Set<CheckState>();

  async function postpone(checks: readonly CheckState[], silentTries: number): Promise<void> {
    if (checks.length === 0) return;
    await sources.postpone(originsOf(checks), { retryAt: sources.now() + RETRY_WHEN_OFFLINE_MS, silentTries });
  }

  /** Lasting silence raises one notification, which says that either the sites or the connection may be down. */
  async function postponeInSilence(checks: readonly CheckState[]): Promise<void> {
    const wasTold = [...due, ...others].some(({ silentTries = 0 }) => silentTries >= SILENT_TRIES_TO_TELL);
    const tries = 1 + Math.max(0, ...checks.map(({ silentTries = 0 }) => silentTries));
    // Sites with a confirmed outage have had their notification.
    const pending = checks.filter(({ failures }) => failures < TRIES_TO_CONFIRM);
    try {
      if (tries === SILENT_TRIES_TO_TELL && !wasTold && pending.length > 0)
        await sources.notifyOfSilence(originsOf(pending));
    } catch (error) {
      console.error(error);
      // This try is not counted, so that the next one raises the notification.
      return postpone(checks, tries - 1);
    }
    await postpone(checks, tries);
  }

  /** It ends only when all have, so that no request of a broken round runs beside the next round. */
  async function forEachSite(checks: readonly CheckState[], step: (check: CheckState) => Promise<void>): Promise<void> {
    const results = await Promise.allSettled(
      checks.map((check) => inTurn(() => step(check).catch((error) => sources.noteError(check.origin, error)))),
    );
    const broken = results.find((result) => result.status === 'rejected');
    if (broken) throw broken.reason;
  }

  /** Gives the sites that need a second try. */
  async function pass(checks: readonly CheckState[]): Promise<CheckState[]> {
    const again: CheckState[] = [];
    const silent = new Map<CheckState, Snapshot>();
    async function record(check: CheckState, snapshot: Snapshot): Promise<void> {
      if (await sources.record(snapshot, true)) again.push(check);
    }
    async function ask(check: CheckState): Promise<void> {
      const snapshot = await sources.fetch(check);
      if (snapshot.outcome.kind === 'unreachable' && snapshot.outcome.failure !== 'bot-check')
        return void silent.set(check, snapshot);
      answered.add(check);
      await record(check, snapshot);
    }
    await forEachSite(checks, ask);
    if (silent.size === 0) return again;

    // Some site must answer after the silence: the connection may have gone in the middle of the round.
    const areAllLocal = [...silent.keys()].every(({ origin }) => isPrivateAddress(origin));
    const witnesses = [...answered, ...others]
      .filter((check) => !silent.has(check) && (areAllLocal || !isPrivateAddress(check.origin)))
      .slice(0, SILENT_SITES_WHEN_OFFLINE - 1);
    const heard: Outcome[] = [];
    await forEachSite(witnesses, async (check) => void heard.push((await sources.fetch(check)).outcome));
    const failures = [...[...silent.values()].map(({ outcome }) => outcome), ...heard].flatMap((outcome) =>
      outcome.kind === 'unreachable' ? outcome.failure : [],
    );
    const silentSince = Math.max(
      ...[...silent].map(([{ retryAt }, { fetchedAt }]) =>
        retryAt === undefined ? fetchedAt : retryAt - RETRY_WHEN_OFFLINE_MS,
      ),
    );
    const isHeard = heard.some(({ kind }) => kind !== 'unreachable') || sources.hasHeardSince(silentSince);
    const isOffline =
      !isHeard &&
      (failures.length >= SILENT_SITES_WHEN_OFFLINE ||
        ((failures.length > 1 || !areAllLocal) && failures.every((failure) => SILENCES.includes(failure))));

    const unasked = [...silent.keys()].filter((check) => isOwnFailure(silent.get(check)!.outcome));
    const inSilence = [...silent.keys()].filter((check) => !isOwnFailure(silent.get(check)!.outcome));
    await postpone(unasked, 0);
    if (isOffline) await postponeInSilence(inSilence);
    else await forEachSite(inSilence, (check) => record(check, silent.get(check)!));
    return again;
  }

  const inDoubt = await pass(due);
  if (inDoubt.length === 0) return;
  await sources.pause(SECOND_TRY_AFTER_MS);
  await pass(inDoubt);
}
