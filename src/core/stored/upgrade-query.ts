// Takes a workspace's filters from format 2 to 3, in which pages are filtered by the catalogue's issues.
import type { Query } from '../list/query';

const PAGE_FILTERS: Record<string, Query> = {
  error: { page: 'non-indexable' },
  'redirects-to-blocked': { issue: 'redirect-to-blocked' },
  blocked: { state: 'blocked', hasDefaultState: undefined },
  noindex: { issue: 'noindex' },
  login: { issue: 'login-required' },
  doubtful: { page: 'unknown' },
  'canonical-elsewhere': { issue: 'canonicalised' },
  redirect: { issue: 'redirect' },
  unknown: { page: 'unknown' },
  indexable: { page: 'indexable' },
  skipped: { page: 'skipped' },
  unchecked: { page: 'not-checked' },
};

/** The others have no counterpart, and are dropped. That shows more rows, never fewer. */
const ADVICE_FILTERS: Record<string, Query> = {
  'blocked-with-clicks': { issue: 'blocked' },
  'submitted-blocked': { issue: 'blocked' },
  'show-noindex': { issue: 'noindex-hidden' },
  'show-status': { issue: 'noindex-hidden' },
  'hidden-noindex': { issue: 'noindex-hidden' },
  'redirects-to-blocked': { issue: 'redirect-to-blocked' },
  'foreign-canonical': { issue: 'canonical-other-domain' },
  'losing-clicks': { page: 'non-indexable' },
  'submitted-not-indexable': { page: 'non-indexable' },
  'mend-error': { page: 'non-indexable' },
  'submitted-elsewhere': { page: 'non-indexable' },
  'open-it': { page: 'unknown' },
  'check-again': { page: 'unknown' },
  'indexed-though-blocked': { google: 'indexed-though-blocked' },
  'still-blocked': { google: 'still-blocked' },
  'check-redirects': { google: 'check-redirects' },
  'no-longer-blocked': { google: 'no-longer-blocked' },
};

export type Format2Query = Omit<Query, 'page'> & { page?: string; advice?: string };

export function upgradeQuery({ page = '', advice = '', ...rest }: Format2Query): Query {
  const query = { ...rest, ...ADVICE_FILTERS[advice], ...PAGE_FILTERS[page] };
  const isByAdvice = String(rest.sort?.by) === 'advice';
  return isByAdvice ? { ...query, sort: { ...rest.sort!, by: 'issue' } } : query;
}
