// What has become of a URL since Search Console gave its reason for not indexing it.
import { GOOGLEBOT } from '../bots/lookup';
import type { ReasonKind } from '../import/sheets/indexing-export';
import type { PageIssueId } from '../issues/page-issues';
import { leadIssue, leadUnknown } from '../page/page-check';
import type { StoredCheck } from '../page/stored-check';
import { decisionAt } from './judge-list';
import type { ListIssues, SiteEvidence } from './list-issues';
import { stakesOf } from './stakes';

export const GOOGLE_STATUSES = {
  'indexed-though-blocked': 'Indexed though blocked: allow it, or unblock it and add noindex',
  'still-blocked': 'Still blocked: allow it, if it should be in search',
  'still-holds': 'Google’s reason still holds',
  'now-indexable': 'Indexable now: make sure that this is meant',
  'other-issue': 'Non-indexable for another reason now',
  unknown: 'Unknown: check it again later',
  'not-checked': 'Not checked: check the page',
  'check-redirects': 'No longer blocked, unless it redirects: check the page',
  'only-google': 'Indexable for us, but only Google can test its reason: use URL Inspection',
  'no-longer-blocked': 'No longer blocked: validate the fix in Search Console',
  'now-redirects': 'Fixed by a redirect to a working page',
  fixed: 'Fixed: validate the fix in Search Console',
};

export type GoogleStatus = keyof typeof GOOGLE_STATUSES;

type Test = (check: StoredCheck) => boolean;

const has =
  (...ids: PageIssueId[]): Test =>
  ({ issues }) =>
    issues.some(({ id }) => ids.includes(id));

/** Google gives a URL the status at the end of its redirects. */
const endsIn =
  (least: number, most: number): Test =>
  ({ served: { response } }) =>
    response !== undefined && response.status >= least && response.status <= most;

/** Google tells soft 404s by more than we do, and may be refused where we are not, so their absence proves nothing. */
const REASONS: Record<
  Exclude<ReasonKind, 'blocked' | 'indexed-though-blocked'>,
  { holds: Test; isGooglesOwn?: true; isOftenMeant?: true }
> = {
  noindex: {
    // A block also hides redirects and 404s.
    holds: (check) =>
      has('noindex', 'possible-noindex')(check) ||
      (has('noindex-hidden')(check) && endsIn(200, 200)(check) && check.served.hops.length === 0),
  },
  'not-found': { holds: endsIn(400, 499) },
  'server-error': { holds: endsIn(500, 599) },
  login: { holds: has('login-required') },
  'redirect-error': { holds: has('redirect-loop', 'broken-redirect') },
  redirect: { holds: (check) => check.served.hops.length > 0 || has('redirect')(check), isOftenMeant: true },
  canonicalised: {
    holds: has('canonicalised', 'shared-canonical', 'canonical-other-domain', 'bad-canonical-target'),
    isOftenMeant: true,
  },
  'soft-404': { holds: has('soft-404', 'redirect-to-unrelated'), isGooglesOwn: true },
  forbidden: { holds: endsIn(403, 403), isGooglesOwn: true },
  other: { holds: () => false, isGooglesOwn: true },
};

function statusByPage(kind: keyof typeof REASONS, check: StoredCheck): GoogleStatus {
  const { holds, isGooglesOwn, isOftenMeant } = REASONS[kind];
  if (leadUnknown(check) && !leadIssue(check) && kind !== 'forbidden') return 'unknown';
  if (holds(check)) return 'still-holds';
  const wasError = kind === 'not-found' || kind === 'server-error' || kind === 'redirect-error';
  if (wasError && leadIssue(check)?.id === 'redirect')
    return check.unknowns.some(({ aspect }) => aspect === 'status') ? 'unknown' : 'now-redirects';
  if (check.indexability === 'non-indexable') return 'other-issue';
  if (check.indexability !== 'indexable') return 'unknown';
  if (isOftenMeant) return 'now-indexable';
  return isGooglesOwn ? 'only-google' : 'fixed';
}

/** Undefined for a URL that no such export lists, and for another bot. */
export function googleStatusOf(
  { listing, verdicts, checks }: ListIssues & SiteEvidence,
  index: number,
): GoogleStatus | undefined {
  const kind = stakesOf(listing).googleReasonAt(index)?.kind;
  const check = checks.get(index);
  const { state, isIntended } = decisionAt(verdicts, index);
  if (!kind || isIntended || verdicts.bot.name !== GOOGLEBOT.name) return undefined;
  if (kind !== 'blocked' && kind !== 'indexed-though-blocked') {
    if (check) return statusByPage(kind, check);
    return state === 'blocked' ? 'other-issue' : 'not-checked';
  }
  // Search Console also calls a URL blocked that redirects to a blocked one.
  if (state === 'blocked' || (check && has('redirect-to-blocked')(check)))
    return kind === 'blocked' ? 'still-blocked' : kind;
  if (state !== 'allowed' || (check && leadUnknown(check)?.aspect === 'status')) return 'unknown';
  return check ? 'no-longer-blocked' : 'check-redirects';
}
