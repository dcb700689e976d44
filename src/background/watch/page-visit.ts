// One site's requests in one round, and what they show of each key URL.
import type { Bot } from '../../core/bots/bot';
import { botNamed } from '../../core/bots/lookup';
import { judgeFor } from '../../core/crawl/judge';
import type { Snapshot } from '../../core/crawl/snapshot';
import { DAY } from '../../core/durations';
import type { Mark } from '../../core/issues/intended';
import type { ServedPage } from '../../core/page/indexing/facts';
import { retryAfterMs } from '../../core/page/requests/back-off';
import {
  isInconclusive,
  isRefusal,
  originsOnTheWay,
  type PageTarget,
  targetsNamedBy,
} from '../../core/page/requests/page-requests';
import { checkStoredPage, otherOriginsOf } from '../../core/page/stored-check';
import { isPaused } from '../../core/settings/settings';
import { bareHostname } from '../../core/urls/host-variants';
import { originOf } from '../../core/urls/web-url';
import { snapshotOf, type Version } from '../../core/watch/history';
import { KEY_URL_TRUST, type PageToWatch, pageCheck, type Untimed } from '../../core/watch/pages';
import { downloadPage } from '../../platform/net/download-page';
import { fetchRobots } from '../../platform/net/fetch-robots';
import { noteReply, waitLeftFor } from '../../platform/net/pacer';
import { offscreen } from '../../platform/offscreen';
import { loadSettings } from '../../platform/store/settings';

/** A host that refuses, or does not respond, twice in a row is left alone until the next round. */
const FAILURES_TO_STOP = 2;

interface Responses {
  files: Map<string, Snapshot>;
  pages: Map<string, ServedPage>;
}

export async function isOtherPausedSite(origin: string, url: string): Promise<boolean> {
  return bareHostname(url) !== bareHostname(origin) && isPaused(await loadSettings(), new URL(url).hostname);
}

export function createVisit(file: Version, marks: readonly Mark[], beforeRequest: () => Promise<unknown>) {
  const { origin } = file;
  const ownFile = snapshotOf(file);
  const noResponses = (): Responses => ({ files: new Map([[origin, ownFile]]), pages: new Map() });
  // A second try confirms nothing if it rests on a response of the first.
  const firstTries = noResponses();
  const secondTries = noResponses();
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

  async function requestPage({ url, initiator, trust }: PageTarget, { pages }: Responses): Promise<void> {
    if (pages.has(url) || isLeftAlone()) return;
    await beforeRequest();
    if ((await waitLeftFor(url)) > 0) return;
    const { served, html, retryAfter } = await downloadPage(url, initiator, undefined, { trust });
    await noteResponse(served, retryAfter);
    const isReadable = html && !isInconclusive(served);
    const markup = isReadable
      ? await offscreen((calls) => calls.readMarkup(html, served.response!.contentType, served.url))
      : undefined;
    pages.set(url, { ...served, markup });
  }

  async function fetchFiles(origins: Iterable<[string, string]>, { files }: Responses): Promise<void> {
    for (const [other, initiator] of origins) {
      if (files.has(other) || (await isOtherPausedSite(origin, other))) continue;
      await beforeRequest();
      files.set(other, await fetchRobots(other, initiator));
    }
  }

  /** Like a crawler, it first reads the robots.txt of the target's host. */
  async function requestTarget(target: PageTarget, bot: Bot, responses: Responses): Promise<void> {
    const targetOrigin = originOf(target.url);
    await fetchFiles([[targetOrigin, target.initiator]], responses);
    const targetFile = responses.files.get(targetOrigin);
    const state = targetFile && judgeFor(targetFile.outcome, bot)(target.url).state;
    // The site's own pages are checked whatever its robots.txt returns.
    if (state === 'allowed' || (targetOrigin === origin && state !== 'blocked')) await requestPage(target, responses);
  }

  /** Undefined while its host is to be left alone. */
  async function check({ path, bot: name }: PageToWatch, isSecondTry: boolean): Promise<Untimed | undefined> {
    const responses = isSecondTry ? secondTries : firstTries;
    const url = origin + path;
    const bot = botNamed(name);
    // The check of robots.txt has the issue, and a crawler would not request the page.
    if (judgeFor(ownFile.outcome, bot)(url).state === 'blocked')
      return { target: path, issues: [], isSkipped: true, covers: () => false };
    await requestPage({ url, initiator: origin, trust: KEY_URL_TRUST }, responses);
    const served = responses.pages.get(url);
    if (!served) return undefined;

    await fetchFiles(originsOnTheWay(served, origin), responses);
    const targets = targetsNamedBy(served);
    for (const target of targets) await requestTarget(target, bot, responses);
    // Other key URLs are left out, or its result would depend on which of them were due in the same round.
    const pages = new Map([...responses.pages].filter(([each]) => targets.some((target) => target.url === each)));
    const evidence = { bot, files: responses.files, pages };
    await fetchFiles(otherOriginsOf(checkStoredPage(served, evidence, { isKeyUrl: true })), responses);
    return pageCheck(origin, path, checkStoredPage(served, evidence, { isKeyUrl: true }), bot, marks);
  }

  return { check, isLeftAlone, notBefore: (): number | undefined => notBefore };
}
