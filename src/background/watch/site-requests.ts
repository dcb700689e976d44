// One watched site's requests in one round. They go one at a time, and stop when the site asks for that.
import type { Snapshot } from '../../core/crawl/snapshot';
import { DAY } from '../../core/durations';
import type { ServedPage } from '../../core/page/indexing/facts';
import { retryAfterMs } from '../../core/page/requests/back-off';
import { isInconclusive, isRefusal, type PageTarget } from '../../core/page/requests/page-requests';
import { isPaused } from '../../core/settings/settings';
import { bareHostname } from '../../core/urls/host-variants';
import { downloadPage } from '../../platform/net/download-page';
import { fetchRobots } from '../../platform/net/fetch-robots';
import { noteReply, waitLeftFor } from '../../platform/net/pacer';
import { offscreen } from '../../platform/offscreen';
import { loadSettings } from '../../platform/store/settings';

/** A host that does not respond twice in a row is left alone until the next round. */
const FAILURES_TO_STOP = 2;

export interface Responses {
  files: Map<string, Snapshot>;
  pages: Map<string, ServedPage>;
}

export async function isOtherPausedSite(origin: string, url: string): Promise<boolean> {
  return bareHostname(url) !== bareHostname(origin) && isPaused(await loadSettings(), new URL(url).hostname);
}

export function createSiteRequests(origin: string, beforeRequest: () => Promise<unknown>) {
  let failures = 0;
  let notBefore: number | undefined;

  const isLeftAlone = (): boolean => notBefore !== undefined || failures >= FAILURES_TO_STOP;

  async function noteResponse(served: ServedPage, retryAfter: string | undefined): Promise<void> {
    if (isRefusal(served)) await noteReply(served.requested, { kind: 'refusal', retryAfter });
    if (bareHostname(served.requested) !== bareHostname(origin)) return;
    failures = isInconclusive(served) ? failures + 1 : 0;
    // The host's back-off ends within minutes, and the next round must still heed a longer wait.
    if (isRefusal(served)) notBefore = Date.now() + Math.min(DAY, retryAfterMs(retryAfter, Date.now()));
  }

  async function request(
    { url, initiator, trust }: PageTarget,
    { pages }: Responses,
    note: typeof noteResponse,
  ): Promise<void> {
    if (pages.has(url) || isLeftAlone()) return;
    await beforeRequest();
    if ((await waitLeftFor(url)) > 0) return;
    const { served, html, retryAfter } = await downloadPage(url, initiator, undefined, { trust });
    await note(served, retryAfter);
    const isReadable = html && !isInconclusive(served);
    const markup = isReadable
      ? await offscreen((calls) => calls.readMarkup(html, served.response!.contentType, served.url))
      : undefined;
    pages.set(url, { ...served, markup });
  }

  const page = (target: PageTarget, responses: Responses): Promise<void> => request(target, responses, noteResponse);

  /**
   * For a made-up URL or a translation. Only its 429 stops the site's pages, or one language that is down for maintenance
   * would keep the key URLs from ever being checked.
   */
  async function noteRateLimit(served: ServedPage, retryAfter: string | undefined): Promise<void> {
    if (served.response?.status === 429) await noteResponse(served, retryAfter);
  }

  /** Gives those that it left out, since their host kept failing or had asked us to wait. */
  async function extraPages(targets: readonly PageTarget[], responses: Responses): Promise<string[]> {
    for (const own of Map.groupBy(targets, ({ url }) => bareHostname(url)).values()) {
      let inARow = 0;
      for (const target of own) {
        await request(target, responses, noteRateLimit);
        const served = responses.pages.get(target.url);
        inARow = !served || isInconclusive(served) ? inARow + 1 : 0;
        if (inARow >= FAILURES_TO_STOP) break;
      }
    }
    return targets.map(({ url }) => url).filter((url) => !responses.pages.has(url));
  }

  async function files(origins: Iterable<[string, string]>, responses: Responses): Promise<void> {
    for (const [other, initiator] of origins) {
      if (responses.files.has(other) || (await isOtherPausedSite(origin, other))) continue;
      await beforeRequest();
      responses.files.set(other, await fetchRobots(other, initiator));
    }
  }

  return { page, extraPages, files, isLeftAlone, notBefore: (): number | undefined => notBefore };
}
