// Requests many pages politely. It knows no list and no view, so any model can use it.
import { transfer } from 'comlink';
import pLimit from 'p-limit';
import type { Markup, ServedPage } from '../core/indexing/facts';
import { afterAnswer, FULL_SPEED, isRefusal, type PageTarget, type StoppedHost } from '../core/report/page-requests';
import type { Control } from '../core/task';
import { withoutWww } from '../core/urls/host-variants';
import { whyItMayAct } from '../core/urls/may-act';
import type { Download } from '../platform/net/fetch-page';
import { pause, unlessCancelled } from '../platform/timing';

const HOSTS_AT_A_TIME = 4;
/** Requests wait while this many bodies are unread, which bounds the memory. */
const MOST_UNREAD = 8;

export interface RequestPagesIo {
  downloadPage: (url: string, initiator: string, cancelled: AbortSignal) => Promise<Download>;
  compute: { readMarkup: (html: Uint8Array, contentType: string, url: string) => Promise<Markup> };
}

export interface PageListeners {
  /** A URL that was refused is asked for once more, and its second answer replaces the first. */
  onPage: (served: ServedPage) => void;
  /** A host has asked for fewer requests. */
  onSlowDown?: (host: string) => void;
}

/**
 * Each host's URLs go in the order given, without those that could act. Gives the hosts that it stopped for. It throws
 * once cancelled, and requests that this cut short give no page.
 */
export async function requestPages(
  targets: readonly PageTarget[],
  io: RequestPagesIo,
  control: Control,
  { onPage, onSlowDown }: PageListeners,
): Promise<StoppedHost[]> {
  const safe = targets.filter(({ url }) => !whyItMayAct(url));
  const failed = new AbortController();
  const signal = AbortSignal.any([control.signal, failed.signal]);
  const unread = new Set<Promise<void>>();
  let done = 0;

  async function read({ served, html }: Download, isRetry: boolean): Promise<void> {
    const markup =
      html && (await io.compute.readMarkup(transfer(html, [html.buffer]), served.response!.contentType, served.url));
    signal.throwIfAborted();
    onPage({ ...served, markup });
    if (!isRetry) await control.onProgress(++done, safe.length);
  }

  /** The next request does not wait for this page's HTML to be read. */
  async function handOver(download: Download, isRetry: boolean): Promise<void> {
    const reading = read(download, isRetry)
      .catch((error) => failed.abort(error))
      .finally(() => unread.delete(reading));
    unread.add(reading);
    while (unread.size >= MOST_UNREAD) await Promise.race(unread);
  }

  async function requestFrom([host, own]: [string, PageTarget[]]): Promise<StoppedHost[]> {
    const queue = [...own];
    const running = new Set<Promise<void>>();
    let [throttle, next] = [FULL_SPEED, 0];

    async function request(at: number): Promise<void> {
      const [target, { round }, isRetry] = [queue[at]!, throttle, at >= own.length];
      const download = await io.downloadPage(target.url, target.initiator, signal);
      signal.throwIfAborted();
      throttle = afterAnswer(throttle, download, round, Date.now());
      if (isRefusal(download.served)) {
        onSlowDown?.(host);
        if (!isRetry) queue.push(target);
      }
      await handOver(download, isRetry);
    }

    while (running.size > 0 || (next < queue.length && !throttle.stop)) {
      signal.throwIfAborted();
      const wait = throttle.notBefore - Date.now();
      if (running.size >= throttle.atATime || next === queue.length || throttle.stop) await Promise.race(running);
      else if (wait > 0) await unlessCancelled(signal, pause(wait));
      else {
        const started = request(next++)
          .catch((error) => failed.abort(error))
          .finally(() => running.delete(started));
        running.add(started);
      }
    }
    return throttle.stop && next < own.length ? [{ host, cause: throttle.stop, left: own.length - next }] : [];
  }

  await control.onProgress(0, safe.length);
  // A host's http, https and www forms are one server, and redirect to each other.
  const byHost = Map.groupBy(safe, ({ url }) => withoutWww(new URL(url).hostname));
  const stopped = await pLimit(HOSTS_AT_A_TIME).map(byHost, requestFrom);
  await Promise.all(unread);
  signal.throwIfAborted();
  return stopped.flat();
}
