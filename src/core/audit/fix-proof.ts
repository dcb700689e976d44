// What a fix of robots.txt must not do to the URLs that the site uses, shown by the exact comparison.
import { type Bot, serves } from '../bots/bot';
import { botNamed } from '../bots/lookup';
import { BOTS } from '../bots/table';
import { effectOf } from '../compare/effect';
import { byPath, type ListedPaths, listedFlips } from '../compare/listed-flips';
import { isUtilityPage } from '../issues/utility-pages';
import { stakesOf } from '../list/stakes';
import type { RobotsFile } from '../robots/file';
import type { Rule } from '../robots/record';
import type { AuditIssue } from '../stored/audit-record';
import type { Task } from '../task';
import { andMore } from '../text/format';
import { type Sentence, say } from '../text/sentence';
import type { ListFacts } from './facts';
import { addressOn } from './rule-issues';

const SEARCH_BOTS = BOTS.filter((bot) => serves(bot, 'search') || serves(bot, 'ai-search'));

/** The URLs that no fix may block, and the bots for which that holds. */
export interface Guarded {
  bots: Bot[];
  /** Read on first use, since most fixes block nothing. */
  listed: () => ListedPaths;
}

/** The home page, and the URLs that have clicks, are in a sitemap or are key URLs. Those with most clicks come first. */
export function usedUrls({ origin, evidence: { listing, keyUrls } }: ListFacts): string[] {
  const { clicks, inSitemap } = stakesOf(listing);
  const { hosts, urls } = listing.list;
  // A sitemap that lists a cart is no reason to keep it open.
  const isListedPage = (index: number): boolean => inSitemap[index] === 1 && !isUtilityPage(urls[index]!);
  return (hosts.find((host) => host.origin === origin)?.indexes ?? [])
    .filter(
      (index) => clicks[index] || isListedPage(index) || keyUrls.has(urls[index]!) || urls[index] === `${origin}/`,
    )
    .sort((a, b) => (clicks[b] ?? 0) - (clicks[a] ?? 0))
    .map((index) => urls[index]!);
}

/** What the issues ask to have allowed counts too, so that no fix undoes another. */
export function guardedBy(facts: ListFacts, issues: readonly AuditIssue[]): Guarded {
  const allowing = issues.flatMap(({ draftFix, severity }) =>
    draftFix?.kind === 'allow' && severity !== 'note' ? draftFix : [],
  );
  const named = [facts.bot, ...allowing.map(({ bot }) => bot), ...[...facts.evidence.keyUrls.values()].flat()];
  let listed: ListedPaths | undefined;
  return {
    bots: [...new Set([...SEARCH_BOTS, ...named.map(botNamed)])],
    listed: () =>
      (listed ??= byPath([
        ...usedUrls(facts),
        ...allowing.flatMap(({ urls }) => urls.filter((url) => !isUtilityPage(url))),
      ])),
  };
}

export interface Losses {
  /** False where the comparison ran out of budget, so that there may be more. */
  complete: boolean;
  /** The guarded URLs that some guarded bot may no longer crawl. */
  urls: string[];
  /** The rules that block them. */
  rules: Rule[];
}

export function* lossesOf(before: RobotsFile, after: RobotsFile, { bots, listed }: Guarded): Task<Losses> {
  const { complete, causes } = yield* effectOf(before, after, { bots });
  const audiences = new Set(
    causes.flatMap(({ allowed, cases }) => (allowed ? [] : cases.map((each) => each.audience))),
  );
  const places = new Set<number>();
  const rules = new Map<number, Rule>();
  for (const audience of audiences)
    for (const flips of (yield* listedFlips(audience, listed())).values())
      for (const { place, allowed, after: rule } of flips) {
        if (allowed) continue;
        places.add(place);
        rules.set(rule!.line, rule!);
      }
  const urls = [...places].sort((a, b) => a - b).map((place) => listed().urls[place]!);
  return { complete, urls, rules: [...rules.values()] };
}

/** "/garden/ and 4 more" */
export const nameUrls = (origin: string, urls: readonly string[]): Sentence =>
  say`${addressOn(origin, urls[0]!)}${andMore(urls.length)}`;
