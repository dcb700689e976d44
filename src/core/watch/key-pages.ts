// Which pages of a watched site are requested, when, and what is kept of their answers.

import { GOOGLEBOT } from '../bots/lookup';
import { DAY, MINUTE } from '../durations';
import type { PageIssueId } from '../issues/page-issues';
import type { CheckFrequency } from '../settings/check-frequency';
import { mayRequest, type Trust } from '../urls/may-act';
import type { KeyUrl } from './key-urls';
import { type CheckState, dueAt, neverChecked } from './schedule';

export const HOME = '/';
/** Besides the home page. */
const KEY_PAGE_LIMIT = 20;

/** The user wants crawlers to request it, so it may look random. A logout or a token still stops us, since nobody is watching. */
export const KEY_URL_TRUST: Trust = 'crawled';

const SLACK_MS = 10 * MINUTE;

/** A page's worst issue. */
export interface PageFault {
  kind: PageIssueId;
  status?: number;
  /** The other host that it leads to. */
  host?: string;
}

export interface FaultyPage {
  path: string;
  fault: PageFault;
}

export interface KeyPage {
  path: string;
  checkedAt: number;
  /** False until an answer has told us something. A fault that is found by then is no news. */
  isKnown: boolean;
  /** The last try could not tell, so `fault` is from an earlier one. */
  isUnsure?: true;
  fault?: PageFault;
  /** When `fault` was last seen. */
  faultSeenAt?: number;
  /** When it lately went from sound to faulty. Empty for a page that has been faulty from the first. */
  breaks: number[];
}

export interface SitePages {
  origin: string;
  checkedAt: number;
  /** The host has asked, by Retry-After, to be left alone until then. */
  notBefore?: number;
  pages: KeyPage[];
}

export interface PageToWatch {
  path: string;
  bot: string;
}

/** The home page, unless it must stay blocked, and the first key URLs that must stay allowed and are safe to request. */
export function pagesToWatch(origin: string, keyUrls: readonly KeyUrl[]): PageToWatch[] {
  const wanted = keyUrls
    .filter(({ path, mustBe }) => mustBe === 'allowed' && mayRequest(origin + path, KEY_URL_TRUST))
    .map(({ path, bots }) => ({ path, bot: bots.find((bot) => bot === GOOGLEBOT.name) ?? bots[0] ?? GOOGLEBOT.name }));
  const isHomeShut = keyUrls.some(
    ({ path, mustBe, bots }) => path === HOME && mustBe === 'blocked' && bots.includes(GOOGLEBOT.name),
  );
  return [
    ...(isHomeShut ? [] : [{ path: HOME, bot: GOOGLEBOT.name }]),
    ...wanted.filter(({ path }) => path !== HOME).slice(0, KEY_PAGE_LIMIT),
  ];
}

/** A key URL that the user has removed keeps its record until the next round. */
export function stillWatched(pages: readonly KeyPage[], origin: string, keyUrls: readonly KeyUrl[]): KeyPage[] {
  const paths = new Set(pagesToWatch(origin, keyUrls).map(({ path }) => path));
  return pages.filter(({ path }) => paths.has(path));
}

/** The slack lets a page go with the round that comes just short of a day later. */
export function isPageDue(path: string, page: KeyPage | undefined, now: number): boolean {
  return path === HOME || !page || now < page.checkedAt || now - page.checkedAt >= DAY - SLACK_MS;
}

/** A site whose robots.txt is in trouble is spared further requests, and has had its alert. */
export function mayRequestPages({ checkedAt, failures, retryAt, error }: CheckState): boolean {
  return checkedAt > 0 && failures === 0 && retryAt === undefined && error === undefined;
}

/** Pages have a time of their own, since browsing a site renews its robots.txt and so puts off its round. */
export function pagesDueAt(check: CheckState, checkedAt: number, frequency: CheckFrequency, now: number): number {
  if (!mayRequestPages(check)) return Number.POSITIVE_INFINITY;
  return dueAt({ ...neverChecked(check.origin), checkedAt }, frequency, now);
}
