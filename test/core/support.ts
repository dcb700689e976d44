import fc from 'fast-check';
import { createMatcher } from '../../src/core/robots/matcher';

export const ORIGIN = 'https://example.com';

export const encode = (text) => new TextEncoder().encode(text);

export const found = (text) =>
  ({ kind: 'found', status: 200, contentType: 'text/plain', bytes: encode(text) }) as const;

export const snapshotOf = (outcome, origin = ORIGIN) => ({ origin, fetchedAt: 0, redirects: [], outcome });

export { UNATTENDED as unhurried } from '../../src/core/task';

/** A matcher that has been used enough to build its index. */
export function indexedMatcher(file, bot) {
  const match = createMatcher(file, bot);
  for (let use = 0; use < 20; use++) match(`/${use}`);
  return match;
}

/** A property test's number of cases, or of those that must show something, at the size that FUZZ sets. */
export const scaled = (amount) => Math.ceil(amount * Number(process.env.FUZZ ?? 1));

export const runs = (numRuns) => ({ seed: 9309, numRuns: scaled(numRuns) });

export const joined = (pieces, maxLength) =>
  fc.array(fc.constantFrom(...pieces), { maxLength, size: 'max' }).map((parts) => parts.join(''));
