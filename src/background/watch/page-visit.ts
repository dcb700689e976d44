// What one round requests for each of a site's key URLs. Requests go one at a time, and stop when the site asks for that.

import type { Bot } from '../../core/bots/bot';
import { botNamed } from '../../core/bots/lookup';
import { judgeFor } from '../../core/crawl/judge';
import type { Snapshot } from '../../core/crawl/snapshot';
import { DAY } from '../../core/durations';
import { namedSitemaps } from '../../core/import/sitemaps/named-sitemaps';
import type { Mark } from '../../core/issues/intended';
import { evidenceOfEnd } from '../../core/page/indexing/evidence';
import type { ServedPage } from '../../core/page/indexing/facts';
import { findAlternates } from '../../core/page/indexing/pointers';
import { retryAfterMs } from '../../core/page/requests/back-off';
import { compareWithMissingPage, madeUpTarget } from '../../core/page/requests/missing-page';
import {
  isInconclusive,
  isRefusal,
  originsOnTheWay,
  type PageTarget,
  targetsNamedBy,
} from '../../core/page/requests/page-requests';
import { checkStoredPage, otherOriginsOf, storedAlternates } from '../../core/page/stored-check';
import { isPaused } from '../../core/settings/settings';
import { hashOf } from '../../core/text/hash';
import { bareHostname } from '../../core/urls/host-variants';
import { originOf } from '../../core/urls/web-url';
import { snapshotOf, type Version } from '../../core/watch/history';
import { dueHreflang, hreflangAfter, pageCheck } from '../../core/watch/page-result';
import { KEY_URL_TRUST, type PageToWatch } from '../../core/watch/pages';
import type { LastCheck } from '../../core/watch/records';
import { HOME } from '../../core/watch/site-issues';
import type { TargetCheck } from '../../core/watch/track';
import { downloadPage } from '../../platform/net/download-page';
import { fetchRobots } from '../../platform/net/fetch-robots';
import { noteReply, waitLeftFor } from '../../platform/net/pacer';
import { offscreen } from '../../platform/offscreen';
import { loadSettings } from '../../platform/store/settings';
import { beforeRequest } from './steps';

/** A host that does not respond twice in a row is left alone until the next round. */
const FAILURES_TO_STOP = 2;

export interface Responses {
  files: Map<string, Snapshot>;
  pages: Map<string, ServedPage>;
}

export async function isOtherPausedSite(origin: string, url: string): Promise<boolean> {
  return bareHostname(url) !== bareHostname(origin) && isPaused(await loadSettings(), new URL(url).hostname);
}

function createSiteRequests(origin: string) {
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

  /** From a made-up URL or a translation only a 429 stops us, or one language in maintenance would hide the key URLs. */
  async function page({ url, initiator, trust }: PageTarget, { pages }: Responses, isExtra = false): Promise<void> {
    if (pages.has(url) || isLeftAlone()) return;
    await beforeRequest();
    if ((await waitLeftFor(url)) > 0) return;
    const { served, html, retryAfter } = await downloadPage(url, initiator, undefined, { trust });
    if (!isExtra || served.response?.status === 429) await noteResponse(served, retryAfter);
    const isReadable = html && !isInconclusive(served);
    const markup = isReadable
      ? await offscreen((calls) => calls.readMarkup(html, served.response!.contentType, served.url))
      : undefined;
    pages.set(url, { ...served, markup });
  }

  /** Gives those that it left out, since their host kept failing or had asked us to wait. */
  async function extraPages(targets: readonly PageTarget[], responses: Responses): Promise<string[]> {
    for (const own of Map.groupBy(targets, ({ url }) => bareHostname(url)).values()) {
      let inARow = 0;
      for (const target of own) {
        await page(target, responses, true);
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

/** A round reads no sitemap's links. A translation with no tags of its own would otherwise stay unknown for good. */
function leavesItToSitemap(url: string, { files, pages }: Responses): boolean {
  const [page, file] = [pages.get(url), files.get(originOf(url))];
  const hasNoTags = page && findAlternates(url, evidenceOfEnd(page)).length === 0;
  return Boolean(hasNoTags && file && namedSitemaps(file).length > 0);
}

interface Turn {
  /** What the page's check before this one left. */
  last?: LastCheck;
  isSecondTry: boolean;
  /** The user has asked for everything to be checked. */
  isWanted: boolean;
}

export function createVisit(file: Version, watched: readonly PageToWatch[], marks: readonly Mark[]) {
  const { origin } = file;
  const ownFile = snapshotOf(file);
  const request = createSiteRequests(origin);
  const noResponses = (): Responses => ({ files: new Map([[origin, ownFile]]), pages: new Map() });
  // A second try confirms nothing if it rests on a response of the first.
  const firstTries = noResponses();
  const secondTries = noResponses();
  const targetAt = (path: string): PageTarget => ({ url: origin + path, initiator: origin, trust: KEY_URL_TRUST });
  const deepPages = watched.filter(({ path }) => path !== HOME).map(({ path }) => targetAt(path));
  // It is the same in each round, or the site's own list of 404s would fill with ours.
  const madeUp = deepPages.length > 0 ? madeUpTarget(deepPages, hashOf(origin) % 1e6) : undefined;

  const isBlocked = (url: string, bot: Bot): boolean => judgeFor(ownFile.outcome, bot)(url).state === 'blocked';

  /** Like a crawler, it first reads the robots.txt of the target's host. */
  async function isAllowed({ url, initiator }: PageTarget, bot: Bot, responses: Responses): Promise<boolean> {
    await request.files([[originOf(url), initiator]], responses);
    const targetFile = responses.files.get(originOf(url));
    return targetFile !== undefined && judgeFor(targetFile.outcome, bot)(url).state === 'allowed';
  }

  /** The site's own pages are checked whatever its robots.txt returns. */
  async function requestTarget(target: PageTarget, bot: Bot, responses: Responses): Promise<void> {
    const isOwn = originOf(target.url) === origin;
    const mayCrawl = isOwn ? !isBlocked(target.url, bot) : await isAllowed(target, bot, responses);
    if (mayCrawl) await request.page(target, responses);
  }

  async function missingPageFor(page: ServedPage, bot: Bot, responses: Responses): Promise<ServedPage | undefined> {
    const isDeepPage = page.requested !== origin + HOME && bareHostname(page.url) === bareHostname(origin);
    if (!madeUp || !isDeepPage || page.response?.status !== 200 || isBlocked(madeUp.url, bot)) return undefined;
    await request.extraPages([madeUp], responses);
    return responses.pages.get(madeUp.url);
  }

  /** Undefined while its host is to be left alone. */
  async function check({ path, bot: name }: PageToWatch, turn: Turn): Promise<TargetCheck | undefined> {
    const { last, isSecondTry, isWanted } = turn;
    const responses = isSecondTry ? secondTries : firstTries;
    const bot = botNamed(name);
    // The check of robots.txt has the issue, and a crawler would not request the page. What we knew of it still holds.
    const known = { hreflang: last?.hreflang, errorPage: last?.errorPage };
    if (isBlocked(origin + path, bot))
      return { target: path, issues: [], isSkipped: true, covers: () => false, ...known };
    await request.page(targetAt(path), responses);
    const page = responses.pages.get(origin + path);
    if (!page) return undefined;

    await request.files(originsOnTheWay(page, origin), responses);
    const targets = targetsNamedBy(page);
    for (const target of targets) await requestTarget(target, bot, responses);
    const missing = await missingPageFor(page, bot, responses);
    const served = { ...page, likeMissingPage: compareWithMissingPage(page, missing) };
    const due = dueHreflang(served, bot, { now: Date.now(), isWanted: isWanted && !isSecondTry }, last?.hreflang);
    const translations: PageTarget[] = [];
    for (const target of due?.targets ?? []) if (await isAllowed(target, bot, responses)) translations.push(target);
    const skipped = await request.extraPages(translations, responses);

    // Other key URLs are left out, or its result would depend on which of them were due in the same round.
    const named = new Set([...targets, ...(due?.targets ?? [])].map(({ url }) => url));
    const pages = new Map([...responses.pages].filter(([url]) => named.has(url)));
    const evidence = {
      bot,
      files: responses.files,
      pages,
      sitemapLinks: (from: string) => leavesItToSitemap(from, responses),
    };
    await request.files(otherOriginsOf(checkStoredPage(served, evidence, { isKeyUrl: true })), responses);
    const hreflang = due && hreflangAfter(due, storedAlternates(served, evidence), skipped);
    const judged = checkStoredPage(served, evidence, { isKeyUrl: true });
    return pageCheck(origin, path, judged, { bot, marks, last, hreflang, skipped });
  }

  return { check, isLeftAlone: request.isLeftAlone, notBefore: request.notBefore };
}
