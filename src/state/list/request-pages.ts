// The one loop that requests many pages, politely.
import { transfer } from 'comlink';
import pLimit from 'p-limit';
import type { Markup, ServedPage } from '../../core/page/indexing/facts';
import { REQUESTS_AT_A_TIME, SECOND_TRY_AFTER_MS, type StopCause } from '../../core/page/requests/back-off';
import { compareWithMissingPage, madeUpTarget } from '../../core/page/requests/missing-page';
import {
  asTried,
  isRefusal,
  kindOfTry,
  type PageTarget,
  type StoppedHost,
  targetsNamedBy,
  translationsNamedBy,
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
/** A page may have a hundred translations. A call requests as many as it has pages, or else this many. */
const FEWEST_TRANSLATIONS = 200;

export interface RequestPagesIo {
  downloadPage: (url: string, initiator: string, cancelled: AbortSignal, options: PageOptions) => Promise<Download>;
  createPacer: (cancelled: AbortSignal, onSlowDown?: (host: string) => void) => Pacer;
  compute: { readMarkup: (html: Uint8Array, contentType: string, url: string) => Promise<Markup> };
}

/** What one run has requested. An audit passes it from call to call, so that no URL is requested twice. */
export interface RunMemory {
  requested: Set<string>;
  /** What its pages name, until that is requested too. */
  targets: Map<string, PageTarget>;
  translations: Map<string, PageTarget>;
  /** Each site's response to a made-up URL, by its host without www. */
  missingPages: Map<string, ServedPage>;
}

export function createRunMemory(): RunMemory {
  return { requested: new Set(), targets: new Map(), translations: new Map(), missingPages: new Map() };
}

export interface RequestOptions {
  memory?: RunMemory;
  /** Requests nothing but the given URLs and their redirects. */
  isAlone?: boolean;
  /** A URL that was refused or failed is requested once more, and its second response replaces the first. */
  onPage: (served: ServedPage) => void;
  /** A host has asked for fewer requests. */
  onSlowDown?: (host: string) => void;
}

/**
 * Each host's URLs go in the order given, after one that is made up, and without those that may change something. Then
 * come the targets of their canonicals, refreshes and hreflang links, each once. Gives the hosts that it stopped for.
 * It throws once cancelled, and requests that this cut short give no page.
 */
export async function requestPages(
  targets: readonly PageTarget[],
  io: RequestPagesIo,
  control: Control,
  { onPage, onSlowDown, isAlone, memory = createRunMemory() }: RequestOptions,
): Promise<StoppedHost[]> {
  const safe = targets.filter(({ url, trust }) => mayRequest(url, trust));
  const given = new Set(safe.map(({ url }) => url));
  const isDue = ({ url }: PageTarget): boolean => !memory.requested.has(url);
  const failed = new AbortController();
  const fail = (error: unknown): void => failed.abort(error);
  const signal = AbortSignal.any([control.signal, failed.signal]);
  const inTurn = io.createPacer(signal, onSlowDown);
  const unread = new Set<Promise<void>>();
  let done = 0;
  let total = safe.filter(isDue).length;

  async function withMarkup({ served, html }: Download): Promise<ServedPage> {
    const markup =
      html && (await io.compute.readMarkup(transfer(html, [html.buffer]), served.response!.contentType, served.url));
    signal.throwIfAborted();
    return { ...served, markup };
  }

  async function read(download: Download, isRetry: boolean, madeUp: Promise<unknown>): Promise<void> {
    const [page] = await Promise.all([withMarkup(download), madeUp]);
    page.likeMissingPage = compareWithMissingPage(page, memory.missingPages.get(bareHostname(page.url)));
    if (given.has(page.requested)) {
      for (const target of targetsNamedBy(page)) memory.targets.set(target.url, target);
      for (const target of translationsNamedBy(page)) memory.translations.set(target.url, target);
    }
    onPage(page);
    if (!isRetry) await control.onProgress(++done, total);
  }

  /** The next request does not wait for this page's HTML to be read. */
  async function handOver(work: Promise<void>): Promise<void> {
    const reading = work.catch(fail).finally(() => unread.delete(reading));
    unread.add(reading);
    while (unread.size >= MOST_UNREAD) await Promise.race(unread);
  }

  async function requestFrom([host, all]: [string, PageTarget[]]): Promise<StoppedHost[]> {
    const own = all.filter(isDue);
    const toRetry: PageTarget[] = [];
    let retryAt = 0;
    let left = own.length;
    let stop: StopCause | undefined;

    async function download(target: PageTarget): Promise<Download> {
      const { served, ...rest } = await io.downloadPage(target.url, target.initiator, signal, { trust: target.trust });
      return { ...rest, served: asTried(served, target) };
    }

    /** Undefined once the host is to be left alone. */
    async function downloadInTurn(target: PageTarget): Promise<Download | undefined> {
      if (stop || signal.aborted) return undefined;
      const turn = await inTurn(
        target.url,
        () => download(target),
        ({ served, retryAfter }) => ({ kind: kindOfTry(served, target), retryAfter }),
      );
      stop ??= turn.stop;
      return turn.stop ? undefined : turn.result;
    }

    async function requestMadeUp(): Promise<void> {
      const isWanted = !isAlone && all.some(({ url }) => given.has(url));
      if (!isWanted || memory.missingPages.has(host)) return;
      const missing = await downloadInTurn(madeUpTarget(all, Date.now() % 1e6));
      if (missing) memory.missingPages.set(host, await withMarkup(missing));
    }

    async function request(target: PageTarget, isRetry: boolean): Promise<void> {
      const result = await downloadInTurn(target);
      if (!result) return;
      const { served } = result;
      memory.requested.add(target.url);
      if (!isRetry) left--;
      if (!isRetry && (isRefusal(served) || served.isUnconfirmed)) {
        toRetry.push({ ...target, isSecondTry: true });
        retryAt = Date.now() + SECOND_TRY_AFTER_MS;
      }
      await handOver(read(result, isRetry, madeUp));
    }

    const requestAll = (some: PageTarget[], isRetry: boolean): Promise<unknown> =>
      pLimit(REQUESTS_AT_A_TIME).map(some, (target) => request(target, isRetry).catch(fail));
    // The first pages do not wait for its response, though their results do.
    const madeUp = requestMadeUp();
    await Promise.all([madeUp.catch(fail), requestAll(own, false)]);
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
  if (isAlone) return stopped;
  const isOpen = (target: PageTarget): boolean =>
    isDue(target) && !stopped.some(({ host }) => host === bareHostname(target.url));
  const translations = [...memory.translations.values()]
    .filter((target) => isOpen(target) && !memory.targets.has(target.url))
    .slice(0, Math.max(safe.length, FEWEST_TRANSLATIONS));
  const named = [...[...memory.targets.values()].filter(isOpen), ...translations];
  memory.targets.clear();
  memory.translations.clear();
  total += named.length;
  return [...stopped, ...(await requestFromAll(named))];
}
