// One back-off for each host, shared by every view and tab. Its state is in session storage. Each of the host's few
// lanes is a lock, which the browser frees also when a tab closes.
import { storage } from 'webextension-polyfill';
import {
  afterReply,
  type BackOff,
  type HostReply,
  inForce,
  type StopCause,
  stopOf,
} from '../../core/page/requests/back-off';
import { bareHostname } from '../../core/urls/host-variants';
import { siteKey } from '../store/session';
import { pause, unlessCancelled } from '../timing';

/** A host's http, https and www forms are one server, and redirect to each other. */
const keyOf = (url: string): string => siteKey('back-off', bareHostname(url));

async function readBackOff(key: string): Promise<BackOff> {
  return inForce((await storage.session.get(key))[key] as BackOff | undefined, Date.now());
}

/** How long the URL's host is to be left alone. */
export async function waitLeftFor(url: string): Promise<number> {
  return Math.max(0, (await readBackOff(keyOf(url))).notBefore - Date.now());
}

/** For a few requests whose answers say nothing of the host's health. Gives the reason where they are not to be sent. */
export async function waitForHost(url: string, cancelled: AbortSignal): Promise<StopCause | undefined> {
  const backOff = await readBackOff(keyOf(url));
  const now = Date.now();
  const stop = stopOf(backOff, now, now);
  if (!stop && backOff.notBefore > now) await unlessCancelled(cancelled, pause(backOff.notBefore - now));
  return stop;
}

/** `round` is the one in which the request started. */
export function noteReply(url: string, reply: HostReply, round = Number.POSITIVE_INFINITY): Promise<void> {
  const key = keyOf(url);
  return navigator.locks.request(key, async () => {
    const before = await readBackOff(key);
    const after = afterReply(before, reply, round, Date.now());
    if (after !== before) await storage.session.set({ [key]: after });
  });
}

/** Sends a request in its turn, or gives the reason why this run is to send no more to that host. */
export type Pacer = <Result>(
  url: string,
  request: () => Promise<Result>,
  replyOf: (result: Result) => HostReply,
) => Promise<{ result: Result; stop?: undefined } | { stop: StopCause }>;

/** For one run of many requests. It throws once cancelled. `onSlowDown` hears of each host that it has to wait for. */
export function createPacer(cancelled: AbortSignal, onSlowDown?: (host: string) => void): Pacer {
  const startedAt = Date.now();
  /** The lanes that this run's requests hold or wait for, once for each request. */
  const taken: string[] = [];
  /** Each host's back-off as it was last read. It only guides the choice of a lane. */
  const lastRead = new Map<string, BackOff>();
  const stopIn = (backOff: BackOff): StopCause | undefined => stopOf(backOff, startedAt, Date.now());

  function freestLane(key: string, { atATime }: BackOff): number {
    const loads = Array.from(
      { length: atATime },
      (_, lane) => taken.filter((each) => each === `${key} ${lane}`).length,
    );
    return loads.indexOf(Math.min(...loads));
  }

  async function inLane<Result>(name: string, work: () => Promise<Result>): Promise<Result> {
    taken.push(name);
    try {
      return await navigator.locks.request(name, { signal: cancelled }, work);
    } finally {
      taken.splice(taken.indexOf(name), 1);
    }
  }

  /** The host's back-off, once it lets a request start or ends this run. */
  async function afterWaiting(url: string): Promise<BackOff> {
    for (;;) {
      const backOff = await readBackOff(keyOf(url));
      lastRead.set(keyOf(url), backOff);
      const waitMs = backOff.notBefore - Date.now();
      if (waitMs <= 0 || stopIn(backOff)) return backOff;
      onSlowDown?.(bareHostname(url));
      await unlessCancelled(cancelled, pause(waitMs));
    }
  }

  return async (url, request, replyOf) => {
    const key = keyOf(url);
    for (;;) {
      const lane = freestLane(key, inForce(lastRead.get(key), Date.now()));
      const turn = await inLane(`${key} ${lane}`, async () => {
        const backOff = await afterWaiting(url);
        const stop = stopIn(backOff);
        if (stop) return { stop };
        // The lane was closed meanwhile.
        if (lane >= backOff.atATime) return undefined;
        cancelled.throwIfAborted();
        const result = await request();
        cancelled.throwIfAborted();
        const reply = replyOf(result);
        // A healthy host's answers change nothing, and need no second look at the storage.
        const isNews = afterReply(backOff, reply, backOff.round, Date.now()) !== backOff;
        if (isNews) await noteReply(url, reply, backOff.round);
        return { result };
      });
      if (turn) return turn;
    }
  };
}
