import type { Snapshot, Validators } from '../../core/crawl/snapshot';
import { robotsUrl } from '../../core/urls/web-url';
import { guardedFetch } from './guarded-fetch';
import { outcomeOf, withinTimeLimit } from './read-answer';
import type { Answer } from './send';

/** A date is good only to the second, so it is used only where there is no tag. */
function validatorsOf(response: Response | undefined): Validators | undefined {
  const [etag, lastModified] = ['etag', 'last-modified'].map((name) => response?.headers.get(name));
  return etag ? { etag } : lastModified ? { lastModified } : undefined;
}

export function snapshotFrom(origin: string, request: (signal: AbortSignal) => Promise<Answer>): Promise<Snapshot> {
  return withinTimeLimit(async (signal) => {
    const answer = await request(signal);
    const outcome = await outcomeOf(answer, signal);
    const redirects = answer.redirects.map(({ status, to }) => ({ status, to }));
    return { origin, fetchedAt: Date.now(), redirects, outcome, validators: validatorsOf(answer.response) };
  });
}

/** With validators, an unchanged file comes back as status 304. */
export function fetchRobots(
  origin: string,
  initiator: string,
  { etag, lastModified }: Validators = {},
): Promise<Snapshot> {
  const headers = {
    ...(etag && { 'if-none-match': etag }),
    ...(lastModified && { 'if-modified-since': lastModified }),
  };
  return snapshotFrom(origin, (signal) => guardedFetch(robotsUrl(origin), initiator, signal, 'file', { headers }));
}

/** Undefined where no answer came. */
export function fetchHomeStatus(origin: string): Promise<number | undefined> {
  return withinTimeLimit(async (signal) => (await guardedFetch(`${origin}/`, origin, signal, 'page')).response?.status);
}
