// No fix of robots.txt may block a URL that the site uses. The linter knows only the file, so its corrections are held to that.

import { type Bot, serves } from '../bots/bot';
import { ANY_BOT, botNamed } from '../bots/lookup';
import { BOTS } from '../bots/table';
import { effectOf } from '../compare/effect';
import { byPath, type ListedPaths, listedFlips } from '../compare/listed-flips';
import { applyFix, type Correction, withoutRules } from '../draft/issue-fix';
import { formatProblem } from '../explain/not-plain-text';
import { isUtilityPage } from '../issues/utility-pages';
import type { LintId } from '../lint/catalogue';
import { stakesOf } from '../list/stakes';
import { exactText } from '../robots/exact-text';
import type { RobotsFile, Rule } from '../robots/file';
import { createMatcher } from '../robots/matcher';
import { parseRobots } from '../robots/parse';
import { selectGroups } from '../robots/select-groups';
import type { AuditIssue } from '../stored/audit-record';
import type { Task } from '../task';
import { listSentences } from '../text/join-sentences';
import { type Sentence, say, verbatim } from '../text/sentence';
import { hideCredentials } from '../urls/web-url';
import { type ListFacts, rulesInUse } from './facts';
import { auditIssueId } from './results';
import { nameUrls } from './wording';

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

/** Their fix is to copy the rules of the * group. */
const COPYING: LintId[] = ['drops-general-rules', 'opened-to-ai-bot'];

const MOST_ROUNDS = 5;
const PAUSE_EVERY = 1024;

const asksForCopy = ({ id }: AuditIssue): boolean =>
  COPYING.some((lintId) => id.startsWith(auditIssueId('robots-error', lintId)));

function nameRules(rules: readonly string[]): Sentence {
  const names = rules.map((rule) => [verbatim(hideCredentials(rule))]);
  return listSentences(names, names.length);
}

const leavingOut = (rules: readonly string[]): Sentence =>
  rules.length > 0 ? say` Leave out ${nameRules(rules)}, which would block URLs that the site uses.` : [];

/** The rules of the * group that must not spread: those that an issue blames, and those that block a guarded URL. */
function* harmfulGeneralRules(file: RobotsFile, guarded: Guarded, blamed: readonly string[]): Task<string[]> {
  const match = createMatcher(file, ANY_BOT);
  const general = selectGroups(file, ANY_BOT).groups.flatMap(({ rules }) => rules.map(({ text }) => text));
  const harmful = new Set(general.filter((text) => blamed.includes(text)));
  for (const [at, path] of guarded.listed().paths.entries()) {
    if (at % PAUSE_EVERY === 0) yield;
    const { allowed, rule } = match(path);
    if (!allowed) harmful.add(rule!.text);
  }
  return [...harmful];
}

function* safeCorrection(
  facts: ListFacts,
  issue: AuditIssue,
  correction: Correction,
  guarded: Guarded,
): Task<AuditIssue> {
  const file = rulesInUse(facts);
  let without = correction.without ?? [];
  let lost: string[] = [];
  for (let round = 0; round < MOST_ROUNDS; round++) {
    const draftFix = { ...correction, without };
    const corrected = parseRobots(yield* applyFix(file, facts.origin, draftFix));
    if (asksForCopy(issue) && exactText(corrected.bytes) === exactText(file.bytes)) {
      const fix = say`Do not copy ${nameRules(without)}, which would block URLs that the site uses. No other rule is missing.`;
      return { ...issue, fix, lines: undefined, draftFix: undefined };
    }
    const { complete, urls, rules } = yield* lossesOf(file, corrected, guarded);
    if (urls.length === 0) {
      const lines = issue.lines && withoutRules(issue.lines, draftFix);
      if (issue.lines && !lines) break;
      const doubt = complete ? '' : ' The rules are too complex for us to prove that this blocks nothing in use.';
      return { ...issue, fix: say`${issue.fix}${leavingOut(without)}${doubt}`, lines, draftFix };
    }
    if (round === 0) lost = urls;
    without = [...new Set([...without, ...rules.map(({ text }) => text)])];
  }
  const fix = say`Written as it seems meant, it would block ${nameUrls(facts.origin, lost)}, which the site uses. Narrow it first, or delete it.`;
  return { ...issue, fix, lines: undefined, draftFix: undefined };
}

/** No fix that is left blocks a guarded URL, or spreads a rule that another issue blames. */
export function* withSafeFixes(facts: ListFacts, issues: readonly AuditIssue[]): Task<AuditIssue[]> {
  const file = rulesInUse(facts);
  const guarded = guardedBy(facts, issues);
  const blamed = issues.flatMap(({ rule, severity, urls }) =>
    rule?.origin === facts.origin && severity !== 'note' && !urls?.every(isUtilityPage) ? rule.text : [],
  );
  const harmful = issues.some(asksForCopy) ? yield* harmfulGeneralRules(file, guarded, blamed) : [];
  const safe: AuditIssue[] = [];
  for (const issue of issues) {
    const { draftFix, fix } = issue;
    const without = asksForCopy(issue) ? harmful : [];
    if (draftFix?.kind === 'correct' && !file.truncated && !formatProblem(file))
      safe.push(yield* safeCorrection(facts, issue, { ...draftFix, without }, guarded));
    else safe.push({ ...issue, fix: say`${fix}${leavingOut(without)}` });
  }
  return safe;
}
