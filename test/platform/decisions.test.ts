import { expect, test } from 'vitest';
import { outcomeOf } from '../../src/platform/net/read-answer';
import { dispatch } from '../../src/platform/requests';
import { KEEP_MS, planSweep } from '../../src/platform/store/cached-snapshots';
import { ORIGIN } from '../core/support';

const hops = (amount, status = 301) => Array(amount).fill({ status, to: `${ORIGIN}/next` });
const answered = (status, redirects = []) => ({ response: new Response('body', { status }), redirects });

test.each([
  [answered(200, hops(5)), 'found'],
  [answered(200, hops(6)), 'too-many-redirects'],
  [answered(200, [...hops(5), ...hops(1, 0)]), 'found'],
  [answered(404), 'missing'],
  [
    { response: new Response('', { status: 403, headers: { 'cf-mitigated': 'challenge' } }), redirects: [] },
    'unreachable',
  ],
  [answered(429), 'server-error'],
  [{ failure: 'redirect-loop', redirects: [] }, 'too-many-redirects'],
  [{ failure: 'dns', redirects: [] }, 'unreachable'],
])('answer %# comes to %s', async (answer, kind) => {
  expect((await outcomeOf(answer, new AbortController().signal)).kind).toBe(kind);
});

test('a body is kept to one byte past the limit', async () => {
  const answer = { response: new Response(new Uint8Array(600_000)), redirects: [] };
  expect((await outcomeOf(answer, new AbortController().signal)).bytes).toHaveLength(512_001);
});

test('a sweep keeps what was used last, within a day and the cap', () => {
  const now = 10 * KEEP_MS;
  const used = (origin, ago, size) => ({ origin, usedAt: now - ago, size });
  expect(planSweep([used('expired', KEEP_MS, 1), used('b', 2000, 5), used('a', 1000, 5)], now)).toEqual({
    kept: new Set(['a', 'b']),
    bytes: 10,
    nextExpiry: now - 2000 + KEEP_MS,
  });
  expect([...planSweep([used('older', 2, 30e6), used('newer', 1, 30e6)], now).kept]).toEqual(['newer']);
});

test('a request reaches its handler only in the right shape', async () => {
  const handlers = { watch: async (request) => request };
  expect(await dispatch(handlers, { kind: 'watch', origin: ORIGIN, extra: 1 })).toEqual({ origin: ORIGIN });
  await expect(dispatch(handlers, { kind: 'watch', origin: 'javascript:1' })).rejects.toThrow('not an origin');
  expect([null, 'text', { kind: 'toString' }].map((message) => dispatch(handlers, message))).toEqual([
    undefined,
    undefined,
    undefined,
  ]);
});
