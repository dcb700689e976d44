// Requests the start of a watched site's first sitemap.
import { namedSitemaps } from '../../core/import/sitemaps/named-sitemaps';
import type { SitemapSource } from '../../core/import/sitemaps/read-sitemaps';
import type { SitemapProblem } from '../../core/import/sitemaps/sitemap-issues';
import { mayRequest } from '../../core/urls/may-act';
import { isConfirmed, knownOutcome, snapshotOf, type Version } from '../../core/watch/history';
import type { Untimed } from '../../core/watch/pages';
import { SITEMAP, type TargetState } from '../../core/watch/site-issues';
import type { SitemapStart } from '../../core/watch/sitemap-start';
import { openSitemap } from '../../platform/net/open-sitemap';
import { waitLeftFor } from '../../platform/net/pacer';
import { readUpTo } from '../../platform/net/read-answer';
import { offscreen } from '../../platform/offscreen';
import { isOtherPausedSite } from './page-visit';

const START_BYTES = 256 * 1024;

/** While robots.txt cannot be read, it is the one that the file last named. */
export function sitemapToWatch(file: Version, last: TargetState | undefined): SitemapSource | undefined {
  if (knownOutcome(file) && isConfirmed(file)) return namedSitemaps(snapshotOf(file))[0];
  return typeof last?.about === 'string' ? { url: last.about, initiator: file.origin } : undefined;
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
    return { ...check, issues: [], isSkipped: true, covers: () => true };
  await beforeRequest();
  if ((await waitLeftFor(source.url)) > 0) return undefined;
  const start = await startOf(source);
  const result = await offscreen((calls) => calls.judgeSitemapStart(origin, source.url, start));
  return { ...check, ...result, covers: () => !result.unknown };
}
