// Which pages of a watched site are requested, and when.
import { GOOGLEBOT } from '../bots/lookup';
import { DAY, MINUTE } from '../durations';
import { mayRequest, type Trust } from '../urls/may-act';
import type { KeyUrl } from './key-urls';
import type { SiteIssues } from './records';
import { counts, HOME, oldestCheckOf, stateOfTarget } from './site-issues';

/** Besides the home page. */
const PAGE_LIMIT = 20;

/** The user wants crawlers to request it, so it may look random. A logout or a token still stops us, since nobody is watching. */
export const KEY_URL_TRUST: Trust = 'crawled';

/** Lets a page go with the round that comes just short of a day later. */
const SLACK_MS = 10 * MINUTE;

/** A time in the future means that the clock was set back. */
export const isDayOld = (time: number, now: number): boolean => now < time || now - time >= DAY - SLACK_MS;

export interface PageToWatch {
  path: string;
  bot: string;
}

/** The home page, unless it must stay blocked, and the first key URLs that must stay allowed and are safe to request. */
export function pagesToWatch(origin: string, keyUrls: readonly KeyUrl[]): PageToWatch[] {
  const wanted = keyUrls
    .filter(({ path, mustBe }) => mustBe === 'allowed' && mayRequest(origin + path, KEY_URL_TRUST))
    .map(({ path, bots }) => ({ path, bot: bots.find((bot) => bot === GOOGLEBOT.name) ?? bots[0] ?? GOOGLEBOT.name }));
  return [
    ...(isHomeShut(keyUrls) ? [] : [{ path: HOME, bot: GOOGLEBOT.name }]),
    ...wanted.filter(({ path }) => path !== HOME).slice(0, PAGE_LIMIT),
  ];
}

export const isHomeShut = (keyUrls: readonly KeyUrl[]): boolean =>
  keyUrls.some(({ path, mustBe, bots }) => path === HOME && mustBe === 'blocked' && bots.includes(GOOGLEBOT.name));

/** A key URL or the sitemap is checked daily, and in every round while it is blocked, has an issue or is newly unknown. */
export function isTargetDue(site: SiteIssues, target: string, now: number): boolean {
  const state = stateOfTarget(site, target);
  if (target === HOME || !state || state.isSkipped || state.suspects.length > 0) return true;
  if (site.issues.some((issue) => issue.target === target && counts(issue))) return true;
  if (state.unknownSince !== undefined && now - state.unknownSince < DAY) return true;
  return isDayOld(state.checkedAt, now) || isDayOld(oldestCheckOf(state), now);
}
