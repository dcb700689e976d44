// What an edit or a deploy did. Corrections, the comparison, the ticket and a watched site's events all start here.
import type { Bot } from '../bots/bot';
import { botNamed, GOOGLEBOT, MAJOR_BOTS } from '../bots/lookup';
import { describeLineAuthor, describeLossBehindCdn } from '../builders/wording';
import { fileFor } from '../crawl/judge';
import type { Outcome } from '../crawl/snapshot';
import { addImpact, byImpact, type Impact, noImpact, type RuleImpact } from '../explain/rule-impact';
import { isKeptOut, matchesEverything } from '../explain/site-block';
import { blocks, type RobotsFile, type Rule } from '../robots/file';
import type { EffectiveRules } from '../robots/rule-set';
import { selectGroups } from '../robots/select-groups';
import type { Task } from '../task';
import { hideCredentials } from '../urls/web-url';
import { type CutOff, cutOffBy } from './cut-off';
import { type Audience, type BotNames, botsOf, caseFor, causeKey, type Effect, type FlipCause } from './effect';
import { type KeptRule, keptRule } from './kept-rule';
import { type ListedFlip, type ListedPaths, listedFlips } from './listed-flips';
import { type StatementChange, statementChanges } from './statements';
import { effectOfVersions, fileOrEmpty, type Versions } from './versions';

const CAUSES_KEPT = 300;
const URLS_KEPT = 100;

export interface RuleLine {
  line: number;
  text: string;
}

/** One rule's part in a change, as plain data. Its `path` is from the user's list wherever that has one. */
export interface ChangeCause extends BotNames {
  path: string;
  allowed: boolean;
  /** The rule that is new, or else the one that no longer applies. */
  rule: RuleLine;
  isAdded: boolean;
  /** The rule that it takes the place of, or gives way to. */
  rival?: RuleLine;
  /** Whether the rule closes the whole site to these bots, with no exception. */
  isWholeSite: boolean;
  /** The bot for which `path` and `rival` hold. */
  exampleBot: string;
  /** The listed URLs that it flips for its example bot. `topUrls` are those with most clicks. */
  listed?: Impact & { topUrls: string[] };
  cutOff?: CutOff;
  kept?: KeptRule;
  /** Whose rule it is, where that is a platform's or a CDN's. */
  author?: string;
}

/** All that differs in meaning between two versions of a file, as plain data. */
export interface ChangeSummary {
  complete: boolean;
  /** The chosen bot's first; then by impact. */
  causes: ChangeCause[];
  /** How many causes there are in all. `causes` may hold only the first of them. */
  total: number;
  nowBlocked: BotNames;
  nowAllowed: BotNames;
  /** The listed URLs that flip for the chosen bot, by all causes. */
  totals: { blocked: Impact; allowed: Impact };
  /** The bots for which the whole site is now blocked, and those for which it no longer is. */
  closedTo: string[];
  openedTo: string[];
  /** The major bots that some rule held back, and that none does now. */
  freedFor: string[];
  /** The chosen bot's name. */
  bot: string;
  statements: StatementChange[];
  /** Set where only a CDN's lines are left of the file. */
  lossBehindCdn?: string;
}

export interface SummaryOptions {
  /** The bot that comes first, and gives the examples where it can. */
  bot?: Bot;
  listed?: ListedPaths;
  /** How many causes to describe. Each costs a search of both files. */
  causeLimit?: number;
}

/** `flips` are the listed URLs, with most clicks first. */
type CauseImpact = RuleImpact<{ cause: FlipCause; isChosen: boolean; flips: ListedFlip[] }>;

export function* causesByImpact({ causes }: Effect, bot: Bot, listed?: ListedPaths): Task<CauseImpact[]> {
  const flipsByAudience = new Map<Audience, Map<string, ListedFlip[]>>();
  const weightOf = ({ place }: ListedFlip): number => listed?.weights?.[place] ?? 1;
  const impacts: CauseImpact[] = [];
  for (const cause of causes) {
    const { audience, bot: shown } = caseFor(cause, bot);
    if (listed && !flipsByAudience.has(audience)) flipsByAudience.set(audience, yield* listedFlips(audience, listed));
    const flips = flipsByAudience.get(audience)?.get(causeKey(cause.allowed, cause.isAdded, cause.rule)) ?? [];
    if (listed?.weights) flips.sort((a, b) => weightOf(b) - weightOf(a));
    const impact = noImpact();
    for (const flip of flips) addImpact(impact, 1, weightOf(flip));
    impacts.push({ cause, isChosen: shown.name === bot.name, flips, ...impact });
  }
  return impacts.sort(
    (a, b) =>
      Number(b.isChosen) - Number(a.isChosen) ||
      byImpact(a, b) ||
      Number(a.cause.allowed) - Number(b.cause.allowed) ||
      a.cause.rule.line - b.cause.rule.line,
  );
}

const lineOf = (rule: Rule): RuleLine => ({ line: rule.line, text: hideCredentials(rule.text) });

function isWholeSite({ rule, isAdded, cases }: FlipCause): boolean {
  const opensNothing = ({ parts }: EffectiveRules): boolean =>
    parts.every(({ patterns }) => [...patterns.values()].every((each) => blocks(each.rule) || each.rule.isEmpty));
  return (
    blocks(rule) &&
    matchesEverything(rule) &&
    cases.every(({ audience }) => opensNothing(isAdded ? audience.after : audience.before))
  );
}

/** With the example of the preferred bot, where the cause holds for it. */
export function summaryOf(cause: FlipCause, before: RobotsFile, after: RobotsFile, preferred: Bot): ChangeCause {
  const { allowed, rule, isAdded } = cause;
  const { change, bot } = caseFor(cause, preferred);
  const rival = isAdded ? change.before : change.after;
  return {
    path: change.path,
    allowed,
    rule: lineOf(rule),
    isAdded,
    rival: rival && lineOf(rival),
    isWholeSite: isWholeSite(cause),
    exampleBot: bot.name,
    ...botsOf([cause]),
    kept: isAdded ? undefined : keptRule(before, after, rule, bot),
    author: describeLineAuthor(isAdded ? after : before, rule.line),
  };
}

function withListed(summary: ChangeCause, { flips, urls, weight }: CauseImpact, listed: ListedPaths): ChangeCause {
  const flipped = flips.map(({ place }) => listed.urls[place]!);
  return {
    ...summary,
    path: flips[0] ? listed.paths[flips[0].place]! : summary.path,
    cutOff: summary.allowed ? undefined : cutOffBy(flipped, listed),
    listed: { urls, weight, topUrls: flipped.slice(0, URLS_KEPT) },
  };
}

function blocksWholeSite(outcome: Outcome, name: string): boolean {
  const bot = botNamed(name);
  const file = fileFor(outcome, bot);
  return file !== undefined && isKeptOut(file, bot);
}

export function* summariseChange(versions: Versions, options: SummaryOptions = {}): Task<ChangeSummary> {
  const { bot = GOOGLEBOT, listed, causeLimit = CAUSES_KEPT } = options;
  const before = fileOrEmpty(versions.before);
  const after = fileOrEmpty(versions.after);
  const effect = yield* effectOfVersions(versions, [bot]);
  const impacts = yield* causesByImpact(effect, bot, listed);
  const nowBlocked = botsOf(effect.causes.filter(({ allowed }) => !allowed));
  const nowAllowed = botsOf(effect.causes.filter(({ allowed }) => allowed));
  // A proof that ran out of budget must not hide that a major bot lost the whole site.
  const unproved = effect.complete ? [] : MAJOR_BOTS.map(({ name }) => name);
  const blockedOnlyIn = (one: Outcome, other: Outcome, flipped: string[]): string[] =>
    [...new Set([...flipped, ...unproved])].filter(
      (name) => blocksWholeSite(one, name) && !blocksWholeSite(other, name),
    );
  const isFreed = (each: Bot): boolean =>
    nowAllowed.bots.includes(each.name) && !selectGroups(after, each).groups.some(({ rules }) => rules.some(blocks));
  const totals = { blocked: noImpact(), allowed: noImpact() };
  for (const { cause, urls, weight } of impacts.filter(({ isChosen }) => isChosen))
    addImpact(totals[cause.allowed ? 'allowed' : 'blocked'], urls, weight);
  return {
    complete: effect.complete,
    causes: impacts.slice(0, causeLimit).map((impact) => {
      const summary = summaryOf(impact.cause, before, after, bot);
      return listed ? withListed(summary, impact, listed) : summary;
    }),
    total: impacts.length,
    nowBlocked,
    nowAllowed,
    totals,
    closedTo: blockedOnlyIn(versions.after, versions.before, nowBlocked.bots),
    openedTo: blockedOnlyIn(versions.before, versions.after, nowAllowed.bots),
    freedFor: MAJOR_BOTS.filter(isFreed).map(({ name }) => name),
    bot: bot.name,
    statements: statementChanges(before, after),
    lossBehindCdn: describeLossBehindCdn(before, after),
  };
}
