import { afterEach, expect, test, vi } from 'vitest';
import { retryingWhileBusy } from '../../src/background/retry-while-busy';
import { createSnapshotCache } from '../../src/background/snapshot-cache';
import { found, ORIGIN, snapshotOf } from '../core/support';

afterEach(() => vi.useRealTimers());

const asking = (more = {}) => ({ origin: ORIGIN, initiator: ORIGIN, isPrivate: false, ...more });

function cacheOn({ outcome = found(''), ...sources } = {}) {
  const log = [];
  const cache = createSnapshotCache({
    fetch: async ({ origin }) => log.push('fetch') && { ...snapshotOf(outcome, origin), fetchedAt: Date.now() },
    read: async () => void log.push('read'),
    write: async () => void log.push('write'),
    markUsed: async () => {},
    ...sources,
  });
  cache.onRenewed(async (_snapshot, isPrivate) => log.push(isPrivate ? 'told privately' : 'told'));
  return { cache, log };
}

test('callers at the same time share one read and one fetch', async () => {
  const { cache, log } = cacheOn();
  await Promise.all([cache.get(asking()), cache.get(asking())]);
  await cache.get(asking());
  expect(log).toEqual(['read', 'fetch', 'write', 'told']);
});

test('a renewal that is asked for while the last one is being announced fetches again', async () => {
  const { cache, log } = cacheOn();
  const announced = new Promise((resolve) => cache.onRenewed(() => new Promise(() => resolve())));
  void cache.renew(asking());
  await announced;
  void cache.renew(asking());
  expect(log.filter((step) => step === 'fetch')).toHaveLength(2);
});

test('a private tab touches no store, shares no copy, and is forgotten alone', async () => {
  const { cache, log } = cacheOn();
  await cache.get(asking({ isPrivate: true }));
  expect([log, cache.atHand(asking())]).toEqual([['fetch', 'told privately'], undefined]);
  await cache.get(asking());
  cache.forget('private');
  expect([asking({ isPrivate: true }), asking()].map((request) => cache.atHand(request)?.origin)).toEqual([
    undefined,
    ORIGIN,
  ]);
});

test('an old copy answers at once and is renewed, unless the caller sets an age', async () => {
  const old = snapshotOf(found('old'));
  const { cache } = cacheOn({ read: async () => old });
  expect(await cache.get(asking())).toBe(old);
  await expect.poll(() => cache.atHand(asking())).not.toBe(old);
  expect(await cacheOn({ read: async () => old }).cache.get(asking({ maxAgeMs: 5000 }))).not.toBe(old);
});

test('a refusal to follow another site inward is not kept as this site’s answer', async () => {
  const { cache, log } = cacheOn({ outcome: { kind: 'unreachable', failure: 'private-address' } });
  await cache.get(asking({ initiator: 'https://other.example' }));
  expect([log, cache.atHand(asking())]).toEqual([['read', 'fetch'], undefined]);
});

test('a store that hangs holds up no verdict', async () => {
  vi.useFakeTimers();
  const answer = cacheOn({ read: () => new Promise(() => {}) }).cache.get(asking());
  await vi.runAllTimersAsync();
  expect((await answer).outcome.kind).toBe('found');
});

test('memory keeps the copies that were used last', async () => {
  const { cache } = cacheOn({ outcome: found('x'.repeat(500_000)) });
  const requests = [...'abcde'].map((name) => asking({ origin: `https://${name}.example` }));
  for (const request of [...requests.slice(0, 4), requests[0], requests[4]]) await cache.get(request);
  expect(requests.map((request) => cache.atHand(request) !== undefined)).toEqual([true, false, true, true, true]);
});

test.each([
  ['timeout', 10, 3],
  ['timeout', 9, 1],
  ['refused', 50, 1],
])('a %s with %i tabs loading is tried %i times', async (failure, loading, tries) => {
  const fetchOnce = vi.fn(async () => snapshotOf({ kind: 'unreachable', failure }));
  await retryingWhileBusy(fetchOnce, async () => loading);
  expect(fetchOnce).toHaveBeenCalledTimes(tries);
});
