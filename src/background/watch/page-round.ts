// Requests the key pages of watched sites, one page at a time for each site.
import { botNamed } from '../../core/bots/lookup';
import { judgeFor } from '../../core/crawl/judge';
import type { Snapshot } from '../../core/crawl/snapshot';
import { DAY } from '../../core/durations';
import { checkPage, originsOnTheWay } from '../../core/page/page-check';
import { retryAfterMs } from '../../core/page/requests/back-off';
import { isInconclusive, isRefusal } from '../../core/page/requests/page-requests';
import type { Version } from '../../core/watch/history';
import { keyPageFinding } from '../../core/watch/key-page-finding';
import { HOME, isPageDue, type PageToWatch, pagesToWatch, type SitePages } from '../../core/watch/key-pages';
import { confirmed, needsSecondTry, type PageFinding, pageAfter, pageNews } from '../../core/watch/page-news';
import { readServedMarkup } from '../../platform/html-reader';
import { downloadPage } from '../../platform/net/fetch-page';
import { fetchRobots } from '../../platform/net/fetch-robots';
import { noteReply, waitLeftFor } from '../../platform/net/pacer';
import { readSitePages, writeSitePages } from '../../platform/store/key-pages';
import { readKeyUrls } from '../../platform/store/key-urls';
import { newestVersion } from '../../platform/store/watches';
import { pause } from '../../platform/timing';
import { SECOND_TRY_AFTER_MS } from './check-round';
import { inTurnFor } from './record-history';

/** A host that refuses, or gives no answer, twice in a row is left alone until the next round. */
const FAILURES_TO_STOP = 2;

/** One site's requests in one round. */
function createVisit({ origin, outcome, lastSeen }: Version, beforeRequest: () => Promise<unknown>) {
  const files = new Map<string, Snapshot>([[origin, { origin, outcome, fetchedAt: lastSeen, redirects: [] }]]);
  const visit = {
    failures: 0,
    notBefore: undefined as number | undefined,
    async find({ path, bot: name }: PageToWatch): Promise<PageFinding> {
      const [url, bot] = [origin + path, botNamed(name)];
      if (judgeFor(outcome, bot)(url).state === 'blocked') return 'blocked';
      await beforeRequest();
      if ((await waitLeftFor(url)) > 0) return 'unsure';
      const { served, html, retryAfter } = await downloadPage(url, origin);
      visit.failures = isInconclusive(served) ? visit.failures + 1 : 0;
      if (isRefusal(served)) {
        // The host's back-off ends within minutes, and the next round must still heed a longer wait.
        visit.notBefore = Date.now() + Math.min(DAY, retryAfterMs(retryAfter, Date.now()));
        await noteReply(url, { kind: 'refusal', retryAfter });
      }
      if (isInconclusive(served)) return 'unsure';
      const markup = html && (await readServedMarkup(html, served.response!.contentType, served.url));
      for (const [other, initiator] of originsOnTheWay(served, origin))
        if (!files.has(other)) files.set(other, await fetchRobots(other, initiator));
      return keyPageFinding(checkPage({ ...served, markup }, files, bot));
    },
  };
  return visit;
}

/** `areAllWanted` also requests the pages that have had their daily check. */
export async function checkSitePages(
  origin: string,
  areAllWanted: boolean,
  beforeRequest: () => Promise<unknown>,
): Promise<void> {
  const [stored, keyUrls = [], file] = await Promise.all([
    readSitePages(origin),
    readKeyUrls(origin),
    newestVersion(origin),
  ]);
  const before = stored?.pages ?? [];
  const wait = (stored?.notBefore ?? 0) - Date.now();
  if (!file || (wait > 0 && wait <= DAY))
    return writeSitePages({ ...stored, origin, pages: before, checkedAt: Date.now() });

  const visit = createVisit(file, beforeRequest);
  const pages: SitePages['pages'] = [];
  let takesAll = areAllWanted;
  for (const target of pagesToWatch(origin, keyUrls)) {
    const { path } = target;
    const page = before.find((each) => each.path === path);
    const isLeftAlone = visit.notBefore !== undefined || visit.failures >= FAILURES_TO_STOP;
    if (isLeftAlone || !(takesAll || isPageDue(path, page, Date.now()))) {
      if (page) pages.push(page);
      continue;
    }
    let finding = await visit.find(target);
    if (needsSecondTry(page, finding)) {
      await pause(SECOND_TRY_AFTER_MS);
      finding = confirmed(finding, await visit.find(target));
    }
    pages.push(pageAfter(path, page, finding, Date.now()));
    // What breaks or mends the home page often does so for the whole site.
    takesAll ||= path === HOME && pageNews(before, pages) !== undefined;
  }
  const record = { origin, checkedAt: Date.now(), notBefore: visit.notBefore, pages };
  await inTurnFor(origin, () => writeSitePages(record, pageNews(before, pages)));
}
