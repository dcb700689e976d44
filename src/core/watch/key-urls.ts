import { botNamed, GOOGLEBOT } from '../bots/lookup';
import { judgeFor } from '../crawl/judge';
import type { Outcome } from '../crawl/snapshot';
import { decidedBy } from '../crawl/verdict-wording';
import { getOrInsertComputed } from '../get-or-insert';
import { formatNumber } from '../text/format';
import { pageAddress } from '../urls/web-url';

export const KEY_URL_LIMIT = 1000;

/** A URL that must keep its verdict. */
export interface KeyUrl {
  /** With its query. */
  path: string;
  mustBe: 'allowed' | 'blocked';
  bots: string[];
}

export interface SiteKeyUrls {
  origin: string;
  urls: KeyUrl[];
}

export interface JudgedKeyUrl extends KeyUrl {
  /** `unknown` where we have not seen a file. */
  result: 'holds' | 'fails' | 'unknown';
  /** The bots for which it fails, with what decides for each. */
  failures: { bot: string; decidedBy: string }[];
}

/** Pass undefined where the rules are not known, as for a file that is withheld or failing. */
export function judgeKeyUrls(urls: readonly KeyUrl[], outcome: Outcome | undefined): JudgedKeyUrl[] {
  if (!outcome) return urls.map((url) => ({ ...url, result: 'unknown', failures: [] }));
  return urls.map((url) => {
    const failures = url.bots.map(botNamed).flatMap((bot) => {
      const crawl = judgeFor(outcome, bot)(url.path);
      return crawl.state === url.mustBe ? [] : { bot: bot.name, decidedBy: decidedBy(crawl, outcome, bot) };
    });
    return { ...url, result: failures.length > 0 ? 'fails' : 'holds', failures };
  });
}

/** The home page, for Googlebot, where it is allowed. */
export function defaultKeyUrls(outcome: Outcome): KeyUrl[] {
  const home: KeyUrl = { path: '/', mustBe: 'allowed', bots: [GOOGLEBOT.name] };
  return judgeKeyUrls([home], outcome)[0]!.result === 'holds' ? [home] : [];
}

/** The default, for a site whose home page has just opened and is no key URL yet. */
export function keyUrlsAtLaunch(urls: readonly KeyUrl[], before: Outcome, after: Outcome): KeyUrl[] {
  const hasHome = urls.some(({ path, bots }) => path === '/' && bots.includes(GOOGLEBOT.name));
  return hasHome || urls.length >= KEY_URL_LIMIT || defaultKeyUrls(before).length > 0 ? [] : defaultKeyUrls(after);
}

export function areDefault(urls: readonly KeyUrl[]): boolean {
  return (
    urls.length === 1 &&
    urls.every(({ path, mustBe, bots }) => path === '/' && mustBe === 'allowed' && bots.join() === GOOGLEBOT.name)
  );
}

/** An added URL replaces an earlier one for the same bot, which cannot be both allowed and blocked. It throws past the limit. */
export function withKeyUrls(urls: readonly KeyUrl[], added: readonly KeyUrl[]): KeyUrl[] {
  const byPath = new Map<string, Map<string, KeyUrl['mustBe']>>();
  for (const { path, mustBe, bots } of [...urls, ...added]) {
    for (const bot of bots) getOrInsertComputed(byPath, path, () => new Map()).set(bot, mustBe);
  }
  if (byPath.size > KEY_URL_LIMIT)
    throw new Error(`A site can have ${formatNumber(KEY_URL_LIMIT)} key URLs at most, so none was added.`);
  return [...byPath].flatMap(([path, wishes]) =>
    (['allowed', 'blocked'] as const)
      .map((mustBe) => ({ path, mustBe, bots: [...wishes.keys()].filter((bot) => wishes.get(bot) === mustBe) }))
      .filter(({ bots }) => bots.length > 0),
  );
}

/** The URLs that must stay allowed, each with the bots that it names. */
export function allowedKeyUrls(origin: string, keyUrls: readonly KeyUrl[]): Map<string, string[]> {
  const allowed = keyUrls.filter(({ mustBe }) => mustBe === 'allowed');
  return new Map(allowed.map(({ path, bots }) => [pageAddress(origin + path)!, bots]));
}
