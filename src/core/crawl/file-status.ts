// What a fetch of robots.txt means. Every view, the history and the audit go by this one answer.
import { getOrInsertComputed } from '../get-or-insert';
import { decodeRange } from '../robots/file';
import { parseRobots } from '../robots/parse';
import { isWebPage, SNIFFED_BYTES } from '../robots/web-page';
import { gateInHtml, isLoginAddress } from './gates';
import { type Outcome, type Snapshot, saysNoFile } from './snapshot';

/**
 * `none`: the site says that it has no file. `web-page`: it sends a page in the file's place.
 * `withheld`: something stands in front of it, so what it holds is unknown. `failing`: the server errs, or does not answer.
 */
export const FILE_STATUSES = ['file', 'none', 'web-page', 'withheld', 'failing'] as const;

export type FileStatus = (typeof FILE_STATUSES)[number];

export type Gate = 'login' | 'refusal' | 'bot-check';

/** The redirects are optional, for callers that have only an outcome. */
export type Fetch = Pick<Snapshot, 'outcome'> & Partial<Pick<Snapshot, 'redirects'>>;

type Body = 'file' | 'web-page' | Gate;

const bodies = new WeakMap<Outcome, Body>();

function bodyOf(outcome: Outcome): Body | undefined {
  if (outcome.kind !== 'found') return undefined;
  return getOrInsertComputed(bodies, outcome, () => {
    const { bytes } = outcome;
    if (!isWebPage(parseRobots(bytes.subarray(0, SNIFFED_BYTES)))) return 'file';
    return gateInHtml(decodeRange(bytes, 0, bytes.length)) ?? 'web-page';
  });
}

/** What kept us from the file, if anything did. */
export function gateOf({ outcome, redirects = [] }: Fetch): Gate | undefined {
  if (outcome.kind === 'unreachable' && outcome.failure === 'bot-check') return 'bot-check';
  if (outcome.kind === 'missing' && outcome.status === 401) return 'login';
  // Besides 403, firewalls refuse with 400, 405, 406, 418, 451 and more.
  if (outcome.kind === 'missing' && outcome.status >= 400 && !saysNoFile(outcome)) return 'refusal';
  const body = bodyOf(outcome);
  if (body === 'login' || body === 'bot-check') return body;
  const end = redirects.findLast(({ status }) => status !== 0)?.to;
  const isText = body === 'file' && outcome.kind === 'found' && !/html/i.test(outcome.contentType);
  return end && !isText && isLoginAddress(end) ? 'login' : undefined;
}

export function fileStatus(fetch: Fetch): FileStatus {
  if (gateOf(fetch)) return 'withheld';
  switch (fetch.outcome.kind) {
    case 'found':
      return bodyOf(fetch.outcome) === 'file' ? 'file' : 'web-page';
    case 'missing':
    case 'too-many-redirects':
      return 'none';
    case 'server-error':
    case 'unreachable':
      return 'failing';
  }
}

/** Whether we know which rules crawlers get. A page in the file's place, like no file, gives them none. */
export function rulesAreKnown(fetch: Fetch): boolean {
  const status = fileStatus(fetch);
  return status === 'file' || status === 'none' || status === 'web-page';
}

/** A site under construction returns 503 to strangers only. No login gets past another error, or a host that is down. */
export function loginMayHelp(fetch: Fetch): boolean {
  const { outcome } = fetch;
  return fileStatus(fetch) !== 'failing' || (outcome.kind === 'server-error' && outcome.status === 503);
}
