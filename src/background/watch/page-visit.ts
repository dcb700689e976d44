// What one round requests for each of a site's key URLs, and what that shows.
import type { Bot } from '../../core/bots/bot';
import { botNamed } from '../../core/bots/lookup';
import { judgeFor } from '../../core/crawl/judge';
import type { IssueId } from '../../core/issues/catalogue';
import type { Mark } from '../../core/issues/intended';
import type { ServedPage } from '../../core/page/indexing/facts';
import { compareWithMissingPage, madeUpTarget } from '../../core/page/requests/missing-page';
import {
  isInconclusive,
  originsOnTheWay,
  type PageTarget,
  targetsNamedBy,
} from '../../core/page/requests/page-requests';
import { checkStoredPage, otherOriginsOf, storedAlternates } from '../../core/page/stored-check';
import { hashOf } from '../../core/text/hash';
import { bareHostname } from '../../core/urls/host-variants';
import { originOf } from '../../core/urls/web-url';
import { snapshotOf, type Version } from '../../core/watch/history';
import { dueHreflang, hreflangAfter } from '../../core/watch/hreflang';
import { KEY_URL_TRUST, type PageToWatch, pageCheck, type Untimed } from '../../core/watch/pages';
import { HOME, type HreflangState } from '../../core/watch/site-issues';
import { createSiteRequests, type Responses } from './site-requests';

/** The made-up URL may be all that shows these. */
const BY_MADE_UP_URL: readonly IssueId[] = ['soft-404', 'redirect-to-unrelated'];

export function createVisit(
  file: Version,
  watched: readonly PageToWatch[],
  marks: readonly Mark[],
  beforeRequest: () => Promise<unknown>,
) {
  const { origin } = file;
  const ownFile = snapshotOf(file);
  const request = createSiteRequests(origin, beforeRequest);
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

  /** Undefined where it was needed, and gave no clear result. */
  async function withMadeUpUrl(page: ServedPage, bot: Bot, responses: Responses): Promise<ServedPage | undefined> {
    const isDeepPage = page.requested !== origin + HOME && bareHostname(page.url) === bareHostname(origin);
    if (!madeUp || !isDeepPage || page.response?.status !== 200 || isBlocked(madeUp.url, bot)) return page;
    await request.extraPage(madeUp, responses);
    const missing = responses.pages.get(madeUp.url);
    if (!missing || isInconclusive(missing)) return undefined;
    return { ...page, likeMissingPage: compareWithMissingPage(page, missing) };
  }

  /** Undefined while its host is to be left alone. */
  async function check(
    { path, bot: name }: PageToWatch,
    isSecondTry: boolean,
    lastHreflang: HreflangState | undefined,
  ): Promise<Untimed | undefined> {
    const responses = isSecondTry ? secondTries : firstTries;
    const url = origin + path;
    const bot = botNamed(name);
    // The check of robots.txt has the issue, and a crawler would not request the page.
    if (isBlocked(url, bot)) return { target: path, issues: [], isSkipped: true, covers: () => false };
    await request.page(targetAt(path), responses);
    const page = responses.pages.get(url);
    if (!page) return undefined;

    await request.files(originsOnTheWay(page, origin), responses);
    const targets = targetsNamedBy(page);
    for (const target of targets) await requestTarget(target, bot, responses);
    const compared = await withMadeUpUrl(page, bot, responses);
    const served = compared ?? page;
    const due = dueHreflang(served, bot, lastHreflang, Date.now());
    for (const target of due.targets)
      if (await isAllowed(target, bot, responses)) await request.translation(target, responses);

    // Other key URLs are left out, or its result would depend on which of them were due in the same round.
    const named = new Set([...targets, ...due.targets].map((target) => target.url));
    const pages = new Map([...responses.pages].filter(([each]) => named.has(each)));
    const evidence = { bot, files: responses.files, pages };
    await request.files(otherOriginsOf(checkStoredPage(served, evidence, { isKeyUrl: true })), responses);
    // A paused site has no file here, and its pages are not missed.
    const wasDue = (url: string): boolean => named.has(url) && responses.files.has(originOf(url));
    const alternates =
      due.targets.length > 0 ? storedAlternates(served, evidence).filter(({ url }) => wasDue(url)) : [];
    const expectsTargets = alternates.some(({ state }) => state.kind === 'not-requested');
    const judged = checkStoredPage(served, evidence, { isKeyUrl: true, expectsTargets });
    const result = pageCheck(origin, path, judged, bot, marks);
    return {
      ...result,
      hreflang: hreflangAfter(due, alternates),
      covers: (id) => result.covers(id) && (compared !== undefined || !BY_MADE_UP_URL.includes(id)),
    };
  }

  return { check, isLeftAlone: request.isLeftAlone, notBefore: request.notBefore };
}
