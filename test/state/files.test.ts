import { expect, test } from 'vitest';
import { createFiles } from '../../src/state/files';
import { ORIGIN, snapshotOf } from '../core/support';

test('a file is at hand once it has loaded, though a newer one is still on its way', async () => {
  const lookups = [Promise.withResolvers(), Promise.withResolvers()];
  const waiting = lookups.values();
  const files = createFiles({ onChange() {}, readOwnCopy: () => waiting.next().value.promise });
  const [first, second] = [404, 403].map((status) => files.hold(snapshotOf({ kind: 'missing', status })));
  lookups[0].resolve();
  await first;
  expect(files.get(ORIGIN).snapshot.outcome.status).toBe(404);
  lookups[1].resolve();
  await second;
  expect(files.get(ORIGIN).snapshot.outcome.status).toBe(403);
});
