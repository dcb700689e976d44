import { gateInHtml, isBotCheck, isBucketDenial } from '../../core/crawl/gates';
import {
  exceedsRedirectLimit,
  type Failure,
  meansBusy,
  type Outcome,
  outcomeOfStatus,
} from '../../core/crawl/snapshot';
import { SIZE_LIMIT } from '../../core/robots/crawler-limits';
import { releaseBytes } from '../release-bytes';
import { within } from '../timing';
import type { Answer } from './send';

export const TIME_LIMIT_MS = 10_000;

/** Gives a request and the reading of its body one time limit. What is left unread, such as an endless error page, ends. */
export async function withinTimeLimit<Result>(
  work: (signal: AbortSignal) => Promise<Result>,
  cancelled?: AbortSignal,
): Promise<Result> {
  const finished = new AbortController();
  try {
    return await work(
      AbortSignal.any([finished.signal, AbortSignal.timeout(TIME_LIMIT_MS), ...(cancelled ? [cancelled] : [])]),
    );
  } finally {
    finished.abort();
  }
}

/** Keeps one byte past the limit, so that the caller can tell that the body was cut. */
export async function readUpTo(
  limit: number,
  body: ReadableStream<Uint8Array> | null,
): Promise<Uint8Array<ArrayBuffer>> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of body ?? []) {
    chunks.push(chunk);
    size += chunk.length;
    if (size > limit) break;
  }
  const bytes = new Uint8Array(Math.min(size, limit + 1));
  let at = 0;
  for (const chunk of chunks) {
    bytes.set(chunk.subarray(0, bytes.length - at), at);
    at += chunk.length;
  }
  chunks.forEach(releaseBytes);
  return bytes;
}

export const bodyFailure = (signal: AbortSignal): Failure => (signal.aborted ? 'timeout' : 'broken-body');

const ERROR_BODY_BYTES = 64_000;
/** An error page that drags on must not hold up what its status says. */
const ERROR_BODY_WAIT_MS = 1000;

async function startOfBody({ body }: Response): Promise<string> {
  const bytes = await within(ERROR_BODY_WAIT_MS, readUpTo(ERROR_BODY_BYTES, body)).catch(() => undefined);
  return new TextDecoder().decode(bytes);
}

/** The body is read only where it can change the verdict. */
async function outcomeOfError(response: Response): Promise<Outcome> {
  const { status } = response;
  const type = response.headers.get('content-type') ?? '';
  if (status === 403 && type.includes('xml') && isBucketDenial(await startOfBody(response)))
    return { kind: 'missing', status, isFromBucket: true };
  const mayHideCheck = type.includes('html') && (status < 400 || meansBusy(status));
  if (mayHideCheck && gateInHtml(await startOfBody(response)) === 'bot-check')
    return { kind: 'unreachable', failure: 'bot-check' };
  return outcomeOfStatus(status);
}

/** What a request for robots.txt came to. */
export async function outcomeOf({ response, failure, redirects }: Answer, signal: AbortSignal): Promise<Outcome> {
  if (failure === 'redirect-loop' || exceedsRedirectLimit(redirects)) return { kind: 'too-many-redirects' };
  if (!response) return { kind: 'unreachable', failure };
  // Without the hops there is no telling whether a crawler would have come this far.
  if (response.redirected && redirects.length === 0) return { kind: 'unreachable', failure: 'network' };
  if (isBotCheck((name) => response.headers.get(name))) return { kind: 'unreachable', failure: 'bot-check' };
  if (!response.ok) return outcomeOfError(response);
  try {
    const bytes = await readUpTo(SIZE_LIMIT, response.body);
    const contentType = response.headers.get('content-type')?.slice(0, 200) ?? '';
    return { kind: 'found', status: response.status, contentType, bytes };
  } catch {
    return { kind: 'unreachable', failure: bodyFailure(signal) };
  }
}
