// The one loop that requests many pages, politely.
import { transfer } from 'comlink';
import pLimit from 'p-limit';
import type { Markup, ServedPage } from '../../core/page/indexing/facts';
import { REQUESTS_AT_A_TIME, SECOND_TRY_AFTER_MS, type StopCause } from '../../core/page/requests/back-off';
import {
  asTried,
  isRefusal,
  kindOfTry,
  type PageTarget,
  type StoppedHost,
  targetsNamedBy,
} from '../../core/page/requests/page-requests';
import type { Control } from '../../core/task';
import { bareHostname } from '../../core/urls/host-variants';
import { mayRequest } from '../../core/urls/may-act';
import type { Download } from '../../platform/net/download-page';
import type { PageOptions } from '../../platform/net/guarded-fetch';
import type { Pacer } from '../../platform/net/pacer';
import { pause, unlessCancelled } from '../../platform/timing';

const HOSTS_AT_A_TIME = 4;
/** Requests wait while this many bodies are unread, which bounds the memory. */
const MOST_UNREAD = 8;

export interface RequestPagesIo {
  downloadPage: (url: string, initiator: string, cancelled: AbortSignal, options: PageOptions) => Promise<Download>;
  createPacer: (cancelled: AbortSignal, onSlowDown?: (host: string) => void) => Pacer;
  compute: { readMarkup: (html: Uint8Array, contentType: string, url: string) => Promise<Markup> };
}

export interface PageListeners {
  /** A URL that was refused or failed is requested once more, and its second response replaces the first. */
  onPage: (served: ServedPage) => void;
  /** A host has asked for fewer requests. */
  onSlowDown?: (host: string) => void;
}

/**
 * Each host's URLs go in the order given, without those that may change something. Then come the targets of their
 * canonicals and refreshes, each once. Gives the hosts that it stopped for. It throws once cancelled, and requests that
 * this cut short give no page.
 */
export async function requestPages(
  targets: readonly PageTarget[],
  io: RequestPagesIo,
  control: Control,
  { onPage, onSlowDown }: PageListeners,
): Promise<StoppedHost[]> {
  const safe = targets.filter(({ url, trust }) => mayRequest(url, trust));
  const named = new Map<string, PageTarget>();
  const failed = new AbortController();
  const signal = AbortSignal.any([control.signal, failed.signal]);
  const inTurn = io.createPacer(signal, onSlowDown);
  const unread = new Set<Promise<void>>();
  let done = 0;
  let total = safe.length;

  async function read({ served, html }: Download, isRetry: boolean): Promise<void> {
    const markup =
      html && (await io.compute.readMarkup(transfer(html, [html.buffer]), served.response!.contentType, served.url));
    signal.throwIfAborted();
    const page = { ...served, markup };
    for (const target of targetsNamedBy(page)) named.set(target.url, target);
    onPage(page);
    if (!isRetry) await control.onProgress(++done, total);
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
    const toRetry: PageTarget[] = [];
    let retryAt = 0;
    let left = own.length;
    let stop: StopCause | undefined;

    async function download(target: PageTarget): Promise<Download> {
      const { served, ...rest } = await io.downloadPage(target.url, target.initiator, signal, { trust: target.trust });
      return { ...rest, served: asTried(served, target) };
    }

    async function request(target: PageTarget, isRetry: boolean): Promise<void> {
      if (stop || signal.aborted) return;
      const turn = await inTurn(
        target.url,
        () => download(target),
        ({ served, retryAfter }) => ({ kind: kindOfTry(served, target), retryAfter }),
      );
      if (turn.stop) {
        stop = turn.stop;
        return;
      }
      const { served } = turn.result;
      if (!isRetry) left--;
      if (!isRetry && (isRefusal(served) || served.isUnconfirmed)) {
        toRetry.push({ ...target, isSecondTry: true });
        retryAt = Date.now() + SECOND_TRY_AFTER_MS;
      }
      await handOver(turn.result, isRetry);
    }

    const requestAll = (all: PageTarget[], isRetry: boolean): Promise<unknown> =>
      pLimit(REQUESTS_AT_A_TIME).map(all, (target) => request(target, isRetry).catch((error) => failed.abort(error)));
    await requestAll(own, false);
    if (!stop && retryAt > Date.now()) await unlessCancelled(signal, pause(retryAt - Date.now()));
    await requestAll(toRetry, true);
    return stop && left > 0 ? [{ host, cause: stop, left }] : [];
  }

  async function requestFromAll(all: readonly PageTarget[]): Promise<StoppedHost[]> {
    const byHost = Map.groupBy(all, ({ url }) => bareHostname(url));
    const stopped = await pLimit(HOSTS_AT_A_TIME).map(byHost, requestFrom);
    await Promise.all(unread);
    signal.throwIfAborted();
    return stopped.flat();
  }

  await control.onProgress(0, total);
  const stopped = await requestFromAll(safe);
  for (const { url } of safe) named.delete(url);
  const namedTargets = [...named.values()].filter(({ url }) => !stopped.some(({ host }) => host === bareHostname(url)));
  total += namedTargets.length;
  return [...stopped, ...(await requestFromAll(namedTargets))];
}
