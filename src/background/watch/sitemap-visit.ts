// Requests the start of a watched site's first sitemap.
import { namedSitemaps } from '../../core/import/sitemaps/named-sitemaps';
import type { SitemapSource } from '../../core/import/sitemaps/read-sitemaps';
import type { SitemapProblem } from '../../core/import/sitemaps/sitemap-issues';
import { mayRequest } from '../../core/urls/may-act';
import { isConfirmed, knownOutcome, snapshotOf, type Version } from '../../core/watch/history';
import type { Untimed } from '../../core/watch/pages';
import { counts, SITEMAP, type SiteIssues, stateOfTarget } from '../../core/watch/site-issues';
import type { SitemapStart } from '../../core/watch/sitemap-start';
import { openSitemap } from '../../platform/net/open-sitemap';
import { waitLeftFor } from '../../platform/net/pacer';
import { readUpTo } from '../../platform/net/read-answer';
import { offscreen } from '../../platform/offscreen';
import { isOtherPausedSite } from './site-requests';

const START_BYTES = 256 * 1024;

/** One with an issue is followed for as long as it is named. While robots.txt cannot be read, it is the last one. */
export function sitemapToWatch(file: Version, site: SiteIssues): SitemapSource | undefined {
  const last = stateOfTarget(site, SITEMAP)?.about;
  if (!knownOutcome(file) || !isConfirmed(file))
    return typeof last === 'string' ? { url: last, initiator: file.origin } : undefined;
  const named = namedSitemaps(snapshotOf(file));
  const hasIssue = site.issues.some((issue) => issue.target === SITEMAP && counts(issue));
  return named.find(({ url }) => hasIssue && url === last) ?? named[0];
}

async function startOf(source: SitemapSource): Promise<SitemapStart> {
  const { sitemap } = await openSitemap(source, new AbortController().signal);
  if ('problem' in sitemap) return sitemap;
  return readUpTo(START_BYTES, sitemap.body).then(
    (bytes) => ({ status: sitemap.status, bytes, isWhole: bytes.length <= START_BYTES }),
    ({ problem }: { problem: SitemapProblem }) => ({ problem }),
  );
}

/** Undefined while its host is to be left alone. */
export async function checkSitemap(
  origin: string,
  source: SitemapSource | undefined,
  beforeRequest: () => Promise<unknown>,
): Promise<Untimed | undefined> {
  const check = { target: SITEMAP, about: source?.url };
  if (!source || !mayRequest(source.url, 'crawled') || (await isOtherPausedSite(origin, source.url)))
    return { ...check, issues: [], isSkipped: true, provesNoFix: true, covers: () => true };
  await beforeRequest();
  if ((await waitLeftFor(source.url)) > 0) return undefined;
  const start = await startOf(source);
  const result = await offscreen((calls) => calls.judgeSitemapStart(origin, source.url, start));
  return { ...check, ...result, covers: () => !result.unknown };
}
