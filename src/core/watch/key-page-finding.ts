// What a page check means for a page that must stay indexable.
import { fileStatus } from '../crawl/file-status';
import type { PageCheck } from '../page/page-check';
import { isInconclusive } from '../page/requests/page-requests';
import { withoutWww } from '../urls/host-variants';
import type { PageFinding } from './page-news';

/** A page needs these to be crawled, and nobody wants them in the index. */
const RESOURCE_TYPE = /javascript|json|css/i;

/** A site's http, https and www forms count as one host: nearly every healthy site redirects between them. */
export function keyPageFinding({ served, verdict, steps, indexing }: PageCheck): PageFinding {
  if (isInconclusive(served)) return 'unsure';
  const ownHost = withoutWww(new URL(served.requested).host);
  const otherHostIn = (urls: readonly string[]): string | undefined =>
    urls.map((url) => new URL(url).host).find((host) => withoutWww(host) !== ownHost);
  const { cause, canonical, state } = indexing;

  // The board already says of a withheld file that the site is locked.
  if (verdict === 'login') return fileStatus(steps[0].snapshot) === 'withheld' ? 'unsure' : { kind: 'login' };
  const movedTo = otherHostIn([served.url, ...(cause.kind === 'refresh' ? [cause.url] : [])]);
  if (movedTo) return { kind: 'redirect', host: movedTo };
  if (verdict === 'error') return { kind: 'error', ...(cause.kind === 'status' && { status: cause.status }) };
  if (verdict === 'redirects-to-blocked') return { kind: verdict };
  if (verdict === 'noindex') return RESOURCE_TYPE.test(served.response!.contentType) ? 'sound' : { kind: verdict };
  if (state !== 'indexable' && state !== 'elsewhere') return 'unsure';
  const canonicalHost = otherHostIn(canonical.targets);
  if (canonicalHost) return { kind: 'canonical', host: canonicalHost };
  return steps.every(({ crawl }) => crawl.state === 'allowed') ? 'sound' : 'unsure';
}
