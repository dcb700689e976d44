// Requests many pages politely. It knows no list and no view, so any model can use it.
import { transfer } from 'comlink';
import pLimit from 'p-limit';
import type { Markup, ServedPage } from '../core/page/indexing/facts';
import { REQUESTS_AT_A_TIME, type StopCause } from '../core/page/requests/back-off';
import { asTried, isRefusal, kindOfPage, type PageTarget, type StoppedHost } from '../core/page/requests/page-requests';
import type { Control } from '../core/task';
import { bareHostname } from '../core/urls/host-variants';
import { whyItMayAct } from '../core/urls/may-act';
import type { Download } from '../platform/net/fetch-page';
import type { Pacer } from '../platform/net/pacer';

const HOSTS_AT_A_TIME = 4;
/** Requests wait while this many bodies are unread, which bounds the memory. */
const MOST_UNREAD = 8;

export interface RequestPagesIo {
  downloadPage: (url: string, initiator: string, cancelled: AbortSignal) => Promise<Download>;
  createPacer: (cancelled: AbortSignal, onSlowDown?: (host: string) => void) => Pacer;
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
  const inTurn = io.createPacer(signal, onSlowDown);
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
    const refused: PageTarget[] = [];
    let left = own.length;
    let stop: StopCause | undefined;

    async function download(target: PageTarget): Promise<Download> {
      const { served, ...rest } = await io.downloadPage(target.url, target.initiator, signal);
      return { ...rest, served: asTried(served, target) };
    }

    async function request(target: PageTarget, isRetry: boolean): Promise<void> {
      if (stop || signal.aborted) return;
      const turn = await inTurn(
        target.url,
        () => download(target),
        ({ served, retryAfter }) => ({ kind: kindOfPage(served), retryAfter }),
      );
      if (turn.stop) {
        stop = turn.stop;
        return;
      }
      if (!isRetry) {
        left--;
        if (isRefusal(turn.result.served)) refused.push({ ...target, isSecondTry: true });
      }
      await handOver(turn.result, isRetry);
    }

    const requestAll = (all: PageTarget[], isRetry: boolean): Promise<unknown> =>
      pLimit(REQUESTS_AT_A_TIME).map(all, (target) => request(target, isRetry).catch((error) => failed.abort(error)));
    await requestAll(own, false);
    await requestAll(refused, true);
    return stop && left > 0 ? [{ host, cause: stop, left }] : [];
  }

  await control.onProgress(0, safe.length);
  const byHost = Map.groupBy(safe, ({ url }) => bareHostname(url));
  const stopped = await pLimit(HOSTS_AT_A_TIME).map(byHost, requestFrom);
  await Promise.all(unread);
  signal.throwIfAborted();
  return stopped.flat();
}
