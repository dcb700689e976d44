// What has become of a URL that Search Console reports as blocked by robots.txt.
import { GOOGLEBOT } from '../bots/lookup';
import type { PageCheck } from '../page/page-check';
import { leadUnknown } from '../page/page-check';
import type { Verdicts } from './judge-list';
import { decisionAt } from './judge-list';
import type { Listing } from './listing';
import { stakesOf } from './stakes';

export const GOOGLE_STATUSES = {
  'indexed-though-blocked': 'Indexed though blocked: allow it, or unblock it and add noindex',
  'still-blocked': 'Still blocked: allow it, if it should be in search',
  unknown: 'Unknown: check it again later',
  'check-redirects': 'No longer blocked, unless it redirects: check the page',
  'no-longer-blocked': 'No longer blocked: validate the fix in Search Console',
};

export type GoogleStatus = keyof typeof GOOGLE_STATUSES;

/** Undefined for a URL that no such report lists, and for another bot. */
export function googleStatusAt(
  listing: Listing,
  verdicts: Verdicts,
  index: number,
  check: PageCheck | undefined,
): GoogleStatus | undefined {
  const report = stakesOf(listing).googleReportAt(index);
  const { state, isIntended } = decisionAt(verdicts, index);
  if (!report || isIntended || verdicts.bot.name !== GOOGLEBOT.name) return undefined;
  // Search Console also calls a URL blocked that redirects to a blocked one.
  if (state === 'blocked' || check?.issues.some(({ id }) => id === 'redirect-to-blocked'))
    return report === 'indexed-though-blocked' ? report : 'still-blocked';
  if (state !== 'allowed' || (check && leadUnknown(check)?.aspect === 'status')) return 'unknown';
  return check ? 'no-longer-blocked' : 'check-redirects';
}
