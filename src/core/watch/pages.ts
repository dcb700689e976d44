// Which pages of a watched site are requested, when, and what their checks come to.
import type { Bot } from '../bots/bot';
import { GOOGLEBOT } from '../bots/lookup';
import { fileOf } from '../crawl/judge';
import { DAY, MINUTE } from '../durations';
import { CATALOGUE, type IssueId } from '../issues/catalogue';
import type { Aspect } from '../issues/entry';
import { type Mark, markableRule } from '../issues/intended';
import { type PageIssueId, pageEntry } from '../issues/page-issues';
import { severityOf } from '../issues/severity';
import type { PageIssue } from '../page/checks/check';
import type { StoredCheck } from '../page/stored-check';
import { plainText, say } from '../text/sentence';
import { mayRequest, type Trust } from '../urls/may-act';
import { describeTarget } from './issue-wording';
import type { KeyUrl } from './key-urls';
import {
  counts,
  type FoundIssue,
  HOME,
  isMarked,
  oldestCheckOf,
  ROBOTS,
  SITEMAP,
  type SiteIssues,
  stateOfTarget,
  type TargetCheck,
} from './site-issues';
import type { WatchOptions } from './watch';

/** Besides the home page. */
export const PAGE_LIMIT = 20;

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

export function targetsOf(origin: string, { skipsPages }: WatchOptions, keyUrls: readonly KeyUrl[]): string[] {
  return skipsPages ? [ROBOTS] : [ROBOTS, ...pagesToWatch(origin, keyUrls).map(({ path }) => path), SITEMAP];
}

/** A key URL or the sitemap is checked daily, and in every round while it is blocked, has an issue or is newly unknown. */
export function isTargetDue(site: SiteIssues, target: string, now: number): boolean {
  const state = stateOfTarget(site, target);
  if (target === HOME || !state || state.isSkipped || state.suspects.length > 0) return true;
  if (site.issues.some((issue) => issue.target === target && counts(issue))) return true;
  if (state.unknownSince !== undefined && now - state.unknownSince < DAY) return true;
  return isDayOld(state.checkedAt, now) || isDayOld(oldestCheckOf(state), now);
}

function foundOn(origin: string, path: string, issue: PageIssue, bot: Bot): FoundIssue {
  const { id, rule, detail } = issue;
  const urls = [origin + path];
  const subject = describeTarget(path);
  return {
    key: `${id} ${path}`,
    id,
    severity: severityOf(issue, { hasKeyUrl: true, isWantedBot: true, hasHomePage: path === HOME }, bot),
    subject,
    detail,
    urls,
    isAtStake: true,
    markable: rule
      ? markableRule(rule.snapshot.origin, fileOf(rule.snapshot.outcome)!, rule.line)
      : { origin, fault: id, lines: [], urls, label: `${CATALOGUE[id].name}: ${plainText(subject)}` },
  };
}

/** A check without its time, which the worker gives it. */
export type Untimed = Omit<TargetCheck, 'at'>;

/** `unproved` are the issues that it cannot clear, since another URL that would show them gave no clear result. */
export function pageCheck(
  origin: string,
  path: string,
  check: StoredCheck,
  { bot, marks, unproved }: { bot: Bot; marks: readonly Mark[]; unproved: readonly IssueId[] },
): Untimed {
  const found = check.issues
    .map((issue) => foundOn(origin, path, issue, bot))
    .filter(({ severity }) => severity !== 'note');
  // Several rules may cause the same issue, and one that is intended must not hide another.
  const issues = [...Map.groupBy(found, ({ key }) => key).values()].map(
    (same) => same.find((issue) => !isMarked(issue, marks)) ?? same[0]!,
  );
  const aspectOf = (id: IssueId): Aspect => pageEntry(id as PageIssueId).aspect;
  const isUnknown = (aspect: Aspect): boolean => check.unknowns.some((each) => each.aspect === aspect);
  const isRead = !isUnknown('status') && !issues.some(({ id }) => aspectOf(id) === 'status');
  function covers(id: IssueId): boolean {
    const aspect = aspectOf(id);
    // One language that always refuses us must not keep another's issue open.
    const isClear = aspect === 'hreflang' || !isUnknown(aspect);
    return isClear && !unproved.includes(id) && (isRead || aspect === 'status');
  }
  // The check of robots.txt says what is unknown of the file.
  const doubt = check.unknowns.find(({ aspect }) => aspect !== 'robots');
  const unknown = doubt?.aspect === 'hreflang' ? say`among its hreflang targets, ${doubt.reason}` : doubt?.reason;
  return { target: path, issues, unknown, covers };
}
