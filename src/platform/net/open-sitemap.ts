import type { SitemapResponse, SitemapSource } from '../../core/import/sitemaps/read-sitemaps';
import { SILENCE_LIMIT_S, type SitemapProblem, TIME_LIMIT_S } from '../../core/import/sitemaps/sitemap-faults';
import { originOf } from '../../core/urls/web-url';
import { guardedFetch } from './guarded-fetch';

/** Large sitemaps are often made on request, so they get longer than a robots.txt does. */
export async function openSitemap({ url, initiator }: SitemapSource, cancelled: AbortSignal): Promise<SitemapResponse> {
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
  if (!response) return { problem: causeOr(failure) };
  const { status } = response;
  if (!response.ok || !response.body) {
    finished.abort();
    return { status, problem: response.ok ? 'empty' : 'status' };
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
  return { status, servedBy: originOf(response.url), body };
}
