// Requests the key URLs of watched sites, one page at a time for each site.
import { DAY } from '../../core/durations';
import { intentOf } from '../../core/issues/intended';
import { SECOND_TRY_AFTER_MS } from '../../core/page/requests/back-off';
import { HOME, isPageDue, pagesToWatch, type SitePages } from '../../core/watch/key-pages';
import { confirmed, needsSecondTry, pageAfter, pageNews } from '../../core/watch/page-news';
import { readSitePages, writeSitePages } from '../../platform/store/key-pages';
import { readKeyUrls } from '../../platform/store/key-urls';
import { listMarks } from '../../platform/store/marks';
import { newestVersion } from '../../platform/store/watches';
import { pause } from '../../platform/timing';
import { createVisit } from './page-visit';
import { inTurnFor } from './record-history';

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
  let before = stored?.pages ?? [];
  const wait = (stored?.notBefore ?? 0) - Date.now();
  if (!file || (wait > 0 && wait <= DAY))
    return writeSitePages({ ...stored, origin, pages: before, checkedAt: Date.now() });

  const visit = createVisit(file, intentOf(await listMarks()), beforeRequest);
  const pages: SitePages['pages'] = [];
  let takesAll = areAllWanted;
  for (const target of pagesToWatch(origin, keyUrls)) {
    const { path } = target;
    const page = before.find((each) => each.path === path);
    if (visit.isLeftAlone() || !(takesAll || isPageDue(path, page, Date.now()))) {
      if (page) pages.push(page);
      continue;
    }
    let finding = await visit.firstTry(target, page?.fault);
    if (needsSecondTry(page, finding)) {
      await pause(SECOND_TRY_AFTER_MS);
      finding = confirmed(finding, await visit.secondTry(target, page?.fault));
    }
    // A mark is no fix, so it raises no event.
    if (finding === 'intended') before = before.filter((each) => each !== page);
    pages.push(pageAfter(path, page, finding, Date.now()));
    // What breaks or fixes the home page often does so for the whole site.
    takesAll ||= path === HOME && pageNews(before, pages) !== undefined;
  }
  const record = { origin, checkedAt: Date.now(), notBefore: visit.notBefore(), pages };
  await inTurnFor(origin, () => writeSitePages(record, pageNews(before, pages)));
}
