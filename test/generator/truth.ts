// What each planted issue is called and how severe it is. It imports nothing from src, so that it can disagree with it.

export const SEVERITIES = ['critical', 'high', 'medium', 'low', 'note'];

export const isMediumOrWorse = (severity) => SEVERITIES.indexOf(severity) <= SEVERITIES.indexOf('medium');

function byStakes({ isVital, share, clicks, sitemapUrls }) {
  if (isVital || share >= 0.5) return 'critical';
  if (share >= 0.05) return 'high';
  if (share >= 0.02 || clicks >= 100 || sitemapUrls >= 100) return 'medium';
  return clicks > 0 || sitemapUrls > 0 ? 'low' : 'note';
}

const atLeastLow = (stakes) => (byStakes(stakes) === 'note' ? 'low' : byStakes(stakes));
const atLeastMedium = (stakes) => (isMediumOrWorse(byStakes(stakes)) ? byStakes(stakes) : 'medium');
const atMostHigh = (stakes) => (byStakes(stakes) === 'critical' ? 'high' : byStakes(stakes));
const lowInSitemap = ({ sitemapUrls }) => (sitemapUrls > 0 ? 'low' : 'note');
const highOnHomePage = ({ hasHomePage }) => (hasHomePage ? 'high' : 'low');
const always = (severity) => () => severity;

/** The name, the aspect that may not pass, the badge's sign and the severity. Only ✓ leaves a page indexable. */
const ROWS = {
  blocked: ['Blocked by robots.txt', 'robots', '✕', byStakes],
  'noindex-hidden': ['Noindex hidden by robots.txt', 'robots', '✕', byStakes],
  'blocked-image-file': ['Blocked image file', 'robots', '!', always('medium')],
  'blocked-video-file': ['Blocked video file', 'robots', '!', always('medium')],
  noindex: ['Excluded by noindex', 'indexing', '!', byStakes],
  'possible-noindex': ['Possible noindex', 'indexing', '!', atMostHigh],
  'not-found': ['Not found (404)', 'status', '!', byStakes],
  'soft-404': ['Soft 404', 'status', '!', atLeastLow],
  'server-error': ['Server error (5xx)', 'status', '!', atLeastLow],
  'login-required': ['Login required', 'status', '!', byStakes],
  redirect: ['Page with redirect', 'status', '→', lowInSitemap],
  'redirect-chain': ['Redirect chain', 'status', '→', always('low')],
  'temporary-redirect': ['Temporary redirect', 'status', '→', always('low')],
  'wrong-redirect': ['Redirects to the wrong URL', 'map', '✓', atLeastMedium],
  'broken-redirect': ['Broken redirect', 'status', '!', atLeastLow],
  'redirect-loop': ['Redirect loop', 'status', '!', atLeastLow],
  'redirect-to-blocked': ['Redirects to a blocked URL', 'status', '!', atLeastLow],
  'redirect-to-other-site': ['Redirects to another site', 'status', '→', byStakes],
  'redirect-to-unrelated': ['Redirects to an unrelated page', 'status', '!', byStakes],
  canonicalised: ['Canonicalised', 'canonical', '→', lowInSitemap],
  'bad-canonical-target': ['Canonical points to a non-indexable URL', 'canonical', '→', atLeastLow],
  'canonical-other-domain': ['Canonical points to another domain', 'canonical', '→', byStakes],
  'canonical-conflict': ['Conflicting canonicals', 'canonical', '→', always('medium')],
  'shared-canonical': ['Many pages share one canonical', 'canonical', '→', atLeastMedium],
  // The pass of `canonical` says only that none names another URL.
  'canonical-ignored': ['Canonical is ignored', undefined, '✓', always('low')],
  'large-html': ['HTML over 2 MB', 'size', '✓', always('medium')],
  // The pass of `resources` speaks only of scripts and styles.
  'blocked-image': ['Blocked image', undefined, '✓', always('medium')],
  'no-return-link': ['Missing hreflang return link', 'hreflang', '✓', always('medium')],
  'invalid-hreflang': ['Invalid hreflang', 'hreflang', '✓', always('medium')],
  'needs-javascript': ['Content needs JavaScript', 'resources', '✓', (of) => (of.cause ? byStakes(of) : 'note')],
  'blocked-resources': ['Blocked JavaScript or CSS', 'resources', '✓', always('high')],
  'bad-hreflang-target': [
    'Hreflang points to a non-indexable URL',
    'hreflang',
    '✓',
    ({ isWholeHost }) => (isWholeHost ? 'high' : 'medium'),
  ],
  // The pass of `indexing` speaks only of a noindex.
  nofollow: ['Nofollow or nosnippet', undefined, '✓', highOnHomePage],
};

export const PAGE_TRUTH = Object.fromEntries(
  Object.entries(ROWS).map(([id, [name, aspect, sign, grade]]) => [id, { name, aspect, sign, grade }]),
);

const clicksOf = (pages) => pages.reduce((sum, { clicks }) => sum + clicks, 0);
const countInSitemap = (pages) => pages.filter(({ inSitemap }) => inSitemap).length;

/** The URLs that share an issue and its cause share its severity. It holds once all the evidence is loaded. */
export function trueSeverity(site, issue) {
  const all = [...site.pages.values()];
  const affected = all.filter(({ issues }) => issues.some(({ id, cause }) => id === issue.id && cause === issue.cause));
  const hasHomePage = affected.includes(site.home);
  const clicks = clicksOf(affected);
  const sitemapUrls = countInSitemap(affected);
  return PAGE_TRUTH[issue.id].grade({
    ...issue,
    hasHomePage,
    isVital: hasHomePage || affected.some(({ isKey }) => isKey),
    clicks,
    sitemapUrls,
    share: Math.max(clicks / clicksOf(all), sitemapUrls / countInSitemap(all)),
  });
}

export const keepsOutOfIndex = ({ id }) => PAGE_TRUTH[id].sign !== '✓';
