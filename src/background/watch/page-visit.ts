// What one round requests for each of a site's key URLs, and what that shows.
import type { Bot } from '../../core/bots/bot';
import { botNamed } from '../../core/bots/lookup';
import { judgeFor } from '../../core/crawl/judge';
import type { Mark } from '../../core/issues/intended';
import type { ServedPage } from '../../core/page/indexing/facts';
import { compareWithMissingPage, madeUpTarget } from '../../core/page/requests/missing-page';
import { originsOnTheWay, type PageTarget, targetsNamedBy } from '../../core/page/requests/page-requests';
import { checkStoredPage, otherOriginsOf, storedAlternates } from '../../core/page/stored-check';
import { hashOf } from '../../core/text/hash';
import { bareHostname } from '../../core/urls/host-variants';
import { originOf } from '../../core/urls/web-url';
import { snapshotOf, type Version } from '../../core/watch/history';
import { dueHreflang, hreflangAfter } from '../../core/watch/hreflang';
import { pageCheck } from '../../core/watch/page-result';
import { KEY_URL_TRUST, type PageToWatch, type Untimed } from '../../core/watch/pages';
import { HOME, type TargetState } from '../../core/watch/site-issues';
import { createSiteRequests, type Responses } from './site-requests';

interface Turn {
  /** What the page's check before this one left. */
  last?: TargetState;
  isSecondTry: boolean;
  /** The user has asked for everything to be checked. */
  isWanted: boolean;
}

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

  async function missingPageFor(page: ServedPage, bot: Bot, responses: Responses): Promise<ServedPage | undefined> {
    const isDeepPage = page.requested !== origin + HOME && bareHostname(page.url) === bareHostname(origin);
    if (!madeUp || !isDeepPage || page.response?.status !== 200 || isBlocked(madeUp.url, bot)) return undefined;
    await request.extraPages([madeUp], responses);
    return responses.pages.get(madeUp.url);
  }

  /** Gives those that could not be requested. */
  async function requestTranslations(
    targets: readonly PageTarget[],
    bot: Bot,
    responses: Responses,
  ): Promise<string[]> {
    const allowed: PageTarget[] = [];
    for (const target of targets) if (await isAllowed(target, bot, responses)) allowed.push(target);
    return request.extraPages(allowed, responses);
  }

  /** Undefined while its host is to be left alone. */
  async function check({ path, bot: name }: PageToWatch, turn: Turn): Promise<Untimed | undefined> {
    const { last, isSecondTry, isWanted } = turn;
    const responses = isSecondTry ? secondTries : firstTries;
    const bot = botNamed(name);
    // The check of robots.txt has the issue, and a crawler would not request the page.
    if (isBlocked(origin + path, bot)) return { target: path, issues: [], isSkipped: true, covers: () => false };
    await request.page(targetAt(path), responses);
    const page = responses.pages.get(origin + path);
    if (!page) return undefined;

    await request.files(originsOnTheWay(page, origin), responses);
    const targets = targetsNamedBy(page);
    for (const target of targets) await requestTarget(target, bot, responses);
    const missing = await missingPageFor(page, bot, responses);
    const served = { ...page, likeMissingPage: compareWithMissingPage(page, missing) };
    const due = dueHreflang(served, bot, { now: Date.now(), isWanted: isWanted && !isSecondTry }, last?.hreflang);
    const skipped = await requestTranslations(due?.targets ?? [], bot, responses);

    // Other key URLs are left out, or its result would depend on which of them were due in the same round.
    const named = new Set([...targets, ...(due?.targets ?? [])].map(({ url }) => url));
    const pages = new Map([...responses.pages].filter(([url]) => named.has(url)));
    const evidence = { bot, files: responses.files, pages };
    await request.files(otherOriginsOf(checkStoredPage(served, evidence, { isKeyUrl: true })), responses);
    const hreflang = due && hreflangAfter(due, storedAlternates(served, evidence), skipped);
    const judged = checkStoredPage(served, evidence, { isKeyUrl: true });
    return pageCheck(origin, path, judged, { bot, marks, last, hreflang, skipped });
  }

  return { check, isLeftAlone: request.isLeftAlone, notBefore: request.notBefore };
}
