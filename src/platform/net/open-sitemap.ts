import { isBotCheck } from '../../core/crawl/gates';
import type { OpenSitemap, SitemapResponse, SitemapSource } from '../../core/import/sitemaps/read-sitemaps';
import { SILENCE_LIMIT_S, type SitemapProblem, TIME_LIMIT_S } from '../../core/import/sitemaps/sitemap-issues';
import { type HostReply, kindOfFailure, kindOfStatus } from '../../core/page/requests/back-off';
import { originOf } from '../../core/urls/web-url';
import { guardedFetch } from './guarded-fetch';
import { createPacer } from './pacer';

interface Opened {
  sitemap: SitemapResponse;
  reply: HostReply;
}

/** Large sitemaps are often made on request, so they get longer than a robots.txt does. */
export async function openSitemap({ url, initiator }: SitemapSource, cancelled: AbortSignal): Promise<Opened> {
  const silence = new AbortController();
  const finished = new AbortController();
  const outOfTime = AbortSignal.timeout(TIME_LIMIT_S * 1000);

  /** The time limit counts only time spent waiting for the server, not time spent parsing. */
  function awaited<Result>(answer: Promise<Result>): Promise<Result> {
    const timer = setTimeout(() => silence.abort(), SILENCE_LIMIT_S * 1000);
    return answer.finally(() => clearTimeout(timer));
  }

  function causeOr(otherwise: SitemapProblem): SitemapProblem {
    if (cancelled.aborted) return 'unread';
    return silence.signal.aborted ? 'silence' : outOfTime.aborted ? 'time-limit' : otherwise;
  }

  const signal = AbortSignal.any([cancelled, silence.signal, finished.signal, outOfTime]);
  const { response, failure } = await awaited(guardedFetch(url, initiator, signal));
  if (!response) return { sitemap: { problem: causeOr(failure) }, reply: { kind: kindOfFailure(failure) } };
  const { status, headers } = response;
  const isChallenged = isBotCheck((name) => headers.get(name));
  const reply: HostReply = {
    kind: isChallenged ? 'refusal' : kindOfStatus(status),
    retryAfter: headers.get('retry-after') ?? undefined,
  };
  if (isChallenged || !response.ok || !response.body) {
    finished.abort();
    return { sitemap: { status, problem: isChallenged ? 'bot-check' : response.ok ? 'empty' : 'status' }, reply };
  }
  const reader = response.body.getReader();
  const body = new ReadableStream<Uint8Array>(
    {
      pull: (stream) =>
        awaited(reader.read()).then(
          ({ done, value }) => (done ? stream.close() : stream.enqueue(value)),
          () => stream.error({ problem: causeOr('broken-body') }),
        ),
      cancel: () => finished.abort(),
    },
    // A stream that fails discards its queue, so nothing is read ahead.
    { highWaterMark: 0 },
  );
  return { sitemap: { status, servedBy: originOf(response.url), body }, reply };
}

/** For one reading of many sitemaps, at their hosts' pace. A file that is refused is asked for once more. */
export function createSitemapOpener(cancelled: AbortSignal): OpenSitemap {
  const inTurn = createPacer(cancelled);
  async function open(source: SitemapSource): Promise<Opened | undefined> {
    const turn = await inTurn(
      source.url,
      () => openSitemap(source, cancelled),
      ({ reply }) => reply,
    );
    return turn.stop ? undefined : turn.result;
  }
  return async (source) => {
    try {
      const first = await open(source);
      const last = first?.reply.kind === 'refusal' ? await open(source) : first;
      return last?.sitemap ?? { problem: 'host-busy' };
    } catch (error) {
      if (cancelled.aborted) return { problem: 'unread' };
      throw error;
    }
  };
}
