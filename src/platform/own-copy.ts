// The two ways to a robots.txt that strangers are not shown. Each rejects with a sentence for the user.
import { fileStatus, rulesAreKnown } from '../core/crawl/file-status';
import { FAILURES, type Outcome, type Snapshot } from '../core/crawl/snapshot';
import { SIZE_LIMIT } from '../core/robots/crawler-limits';
import { robotsUrl } from '../core/urls/web-url';
import { isFirefox } from './environment';
import { requestSnapshot } from './messages';
import { fetchRobotsInTab } from './net/fetch-in-tab';
import { snapshotFrom } from './net/fetch-robots';
import { guardedFetch } from './net/guarded-fetch';
import { writeOwnCopy } from './store/own-copies';

function problemWith(outcome: Outcome): string | undefined {
  if (outcome.kind === 'unreachable') return FAILURES[outcome.failure];
  if (outcome.kind === 'found') {
    return fileStatus({ outcome }) === 'file' ? undefined : 'A web page came in its place, perhaps a login form.';
  }
  // `fetch` reports a redirect that it did not follow as status 0.
  if (outcome.kind === 'too-many-redirects' || outcome.status === 0)
    return 'It redirects, and your login is sent to no other URL.';
  return `With your login it returns HTTP ${outcome.status}.`;
}

async function keep(copy: Snapshot): Promise<void> {
  await writeOwnCopy({ ...copy, overrulesSite: rulesAreKnown(await requestSnapshot(copy.origin)) });
}

/** Call only on the user's click. It runs in the view, so that in a private window the login is that window's. */
export async function readWithLogin(origin: string, cancelled: AbortSignal): Promise<void> {
  const snapshot = await snapshotFrom(origin, async (signal) => {
    const fromTab = isFirefox ? await fetchRobotsInTab(origin) : undefined;
    return fromTab ?? guardedFetch(robotsUrl(origin), origin, signal, 'file-with-login');
  });
  cancelled.throwIfAborted();
  const problem = problemWith(snapshot.outcome);
  if (problem) throw new Error(`The file could not be read. ${problem}`);
  await keep({ ...snapshot, suppliedBy: 'login' });
}

export function keepPasted(origin: string, text: string): Promise<void> {
  // As for a fetch, one byte past the limit is kept, by which the views report that the file is cut.
  const bytes = new TextEncoder().encode(text).slice(0, SIZE_LIMIT + 1);
  const outcome: Outcome = { kind: 'found', status: 200, contentType: 'text/plain', bytes };
  if (fileStatus({ outcome }) !== 'file') throw new Error('That is a web page, not a robots.txt.');
  return keep({ origin, fetchedAt: Date.now(), redirects: [], outcome, suppliedBy: 'paste' });
}
