// Fetches the robots.txt of the sites that are due, and tells an outage from a lost connection.
import pLimit from 'p-limit';
import type { Outcome, Snapshot } from '../../core/crawl/snapshot';
import { SECOND_TRY_AFTER_MS } from '../../core/page/requests/back-off';
import { isPrivateAddress } from '../../core/urls/private-hosts';
import { type CheckState, silentAt } from '../../core/watch/schedule';

export const AT_A_TIME = 4;
/** How many other sites are asked whether the connection works. */
const WITNESSES = 2;

export interface RoundSources {
  pause(ms: number): Promise<unknown>;
  /** Conditional where it can be. An unchanged file comes back whole, from the history. */
  fetch(check: CheckState): Promise<Snapshot>;
  /** Gives whether it showed something that must be seen twice. */
  record(check: CheckState, snapshot: Snapshot, isSecondTry: boolean): Promise<boolean>;
  postpone(origins: string[]): Promise<void>;
  /** For a site whose check broke on our side. The others go on. */
  noteError(origin: string, error: unknown): Promise<void>;
  /** Whether a public server has just responded to a tab or a view, and later than this time. */
  hasHeardSince(time: number): boolean;
}

export const isSilence = (outcome: Outcome): boolean =>
  outcome.kind === 'unreachable' && outcome.failure !== 'bot-check' && outcome.failure !== 'private-address';

/** These say something about this computer, whoever else responds. */
const isOwnFailure = (outcome: Outcome): boolean =>
  outcome.kind === 'unreachable' && (outcome.failure === 'offline' || outcome.failure === 'no-access');

/**
 * Each site is recorded as it responds, so a round that is stopped goes on where it was. Silence counts against a site
 * only once another server has responded after it: one of the round's, one of `others`, or a tab's.
 */
export async function runRound(
  due: readonly CheckState[],
  others: readonly CheckState[],
  sources: RoundSources,
): Promise<void> {
  const inTurn = pLimit(AT_A_TIME);
  const responsive = new Set<CheckState>();

  /** It ends only when all have, so that no request of a broken round runs beside the next round. */
  async function forEachSite(checks: readonly CheckState[], step: (check: CheckState) => Promise<void>): Promise<void> {
    const results = await Promise.allSettled(
      checks.map((check) => inTurn(() => step(check).catch((error) => sources.noteError(check.origin, error)))),
    );
    const broken = results.find((result) => result.status === 'rejected');
    if (broken) throw broken.reason;
  }

  async function isConnected(silent: ReadonlyMap<CheckState, Snapshot>): Promise<boolean> {
    const since = Math.max(...[...silent].map(([check, { fetchedAt }]) => silentAt(check) ?? fetchedAt));
    // A server on this computer or its network needs no internet, and does not show that there is any.
    const isPublic = ({ origin }: CheckState): boolean => !isPrivateAddress(origin);
    if (sources.hasHeardSince(since) || ![...silent.keys()].some(isPublic)) return true;
    const witnesses = [...responsive, ...others].filter((check) => !silent.has(check) && isPublic(check));
    for (const witness of witnesses.slice(0, WITNESSES))
      if (!isSilence((await sources.fetch(witness)).outcome)) return true;
    return false;
  }

  /** Gives the sites that need a second try. */
  async function pass(checks: readonly CheckState[], isSecondTry: boolean): Promise<CheckState[]> {
    const inDoubt: CheckState[] = [];
    const silent = new Map<CheckState, Snapshot>();
    async function record(check: CheckState, snapshot: Snapshot): Promise<void> {
      if (await sources.record(check, snapshot, isSecondTry)) inDoubt.push(check);
    }
    await forEachSite(checks, async (check) => {
      const snapshot = await sources.fetch(check);
      if (isSilence(snapshot.outcome)) return void silent.set(check, snapshot);
      responsive.add(check);
      await record(check, snapshot);
    });
    if (silent.size === 0) return inDoubt;

    const asked = [...silent.keys()].filter((check) => !isOwnFailure(silent.get(check)!.outcome));
    const down = asked.length > 0 && (await isConnected(silent)) ? new Set(asked) : new Set<CheckState>();
    await sources.postpone([...silent.keys()].filter((check) => !down.has(check)).map(({ origin }) => origin));
    await forEachSite([...down], (check) => record(check, silent.get(check)!));
    return inDoubt;
  }

  const inDoubt = await pass(due, false);
  if (inDoubt.length === 0) return;
  await sources.pause(SECOND_TRY_AFTER_MS);
  await pass(inDoubt, true);
}
