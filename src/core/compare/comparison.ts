import type { Bot } from '../bots/bot';
import { botNamed } from '../bots/lookup';
import { describeLineAuthor, describeLossBehindCdn } from '../builders/wording';
import { fileFor } from '../crawl/judge';
import type { Outcome } from '../crawl/snapshot';
import { isKeptOut } from '../explain/site-closure';
import type { Task } from '../task';
import type { Audience, Effect, FlipCause } from './effect';
import { causeKey } from './effect';
import { type KeptRule, keptRule } from './kept-rule';
import type { ListedFlip, ListedPaths } from './listed-flips';
import { listedFlips } from './listed-flips';
import type { StatementChange } from './statements';
import { statementChanges } from './statements';
import type { CauseSummary, EditEffect } from './summary';
import { botsOf, caseFor, summaryOf } from './summary';
import type { Versions } from './versions';
import { effectOfVersions, fileOrEmpty } from './versions';

/** The listed URLs that a cause flips for its example bot. */
export interface ListedShare {
  count: number;
  weight?: number;
  /** The heaviest first. */
  urls: string[];
}

export interface ComparedCause extends CauseSummary {
  listed?: ListedShare;
  kept?: KeptRule;
  /** Whose rule it is, where that is a platform's or a CDN's. */
  author?: string;
}

/** All that differs in meaning between two versions of a file, as plain data. */
export interface Compared {
  complete: boolean;
  /** The chosen bot's first; then by what they cost. */
  causes: ComparedCause[];
  /** How many causes there are in all. `causes` may hold only the first of them. */
  total: number;
  nowBlocked: Pick<CauseSummary, 'bots' | 'perhaps'>;
  nowAllowed: Pick<CauseSummary, 'bots' | 'perhaps'>;
  /** The bots for which the whole site has been closed, and those for which it no longer is. */
  closedTo: string[];
  openedTo: string[];
  /** The chosen bot's name. */
  bot: string;
  statements: StatementChange[];
  /** Set where only a CDN's lines are left of the file. */
  lossBehindCdn?: string;
}

interface Weighed {
  cause: FlipCause;
  isChosen: boolean;
  /** The heaviest first. */
  flips: ListedFlip[];
  weight: number;
}

export function* weighCauses({ causes }: Effect, bot: Bot, listed?: ListedPaths): Task<Weighed[]> {
  const flipsByAudience = new Map<Audience, Map<string, ListedFlip[]>>();
  const weightOf = ({ place }: ListedFlip): number => listed?.weights?.[place] ?? 1;
  const weighed: Weighed[] = [];
  for (const cause of causes) {
    const { audience, bot: shown } = caseFor(cause, bot);
    if (listed && !flipsByAudience.has(audience)) flipsByAudience.set(audience, yield* listedFlips(audience, listed));
    const flips = flipsByAudience.get(audience)?.get(causeKey(cause.allowed, cause.isAdded, cause.rule)) ?? [];
    if (listed?.weights) flips.sort((a, b) => weightOf(b) - weightOf(a));
    const weight = flips.reduce((sum, flip) => sum + weightOf(flip), 0);
    weighed.push({ cause, isChosen: shown.name === bot.name, flips, weight });
  }
  return weighed.sort(
    (a, b) =>
      Number(b.isChosen) - Number(a.isChosen) ||
      b.weight - a.weight ||
      b.flips.length - a.flips.length ||
      Number(a.cause.allowed) - Number(b.cause.allowed) ||
      a.cause.rule.line - b.cause.rule.line,
  );
}

const CAUSES_BESIDE_AN_EDIT = 20;

/** Its examples are from the user's list wherever that has one. */
export function* editEffectOf(effect: Effect, preferred: Bot, listed?: ListedPaths): Task<EditEffect> {
  const weighed = yield* weighCauses(effect, preferred, listed);
  const causes = weighed.slice(0, CAUSES_BESIDE_AN_EDIT).map(({ cause, flips: [flip] }) => {
    const summary = summaryOf(cause, preferred);
    return flip ? { ...summary, path: listed!.paths[flip.place]! } : summary;
  });
  return { complete: effect.complete, causes, total: weighed.length };
}

const CAUSES_KEPT = 300;
const URLS_KEPT = 100;

export function* compareVersions(versions: Versions, bot: Bot, listed?: ListedPaths): Task<Compared> {
  const effect = yield* effectOfVersions(versions, [bot]);
  const weighed = yield* weighCauses(effect, bot, listed);
  const [before, after] = [fileOrEmpty(versions.before), fileOrEmpty(versions.after)];
  const causes = weighed.slice(0, CAUSES_KEPT).map(({ cause, flips, weight }) => ({
    ...summaryOf(cause, bot),
    kept: cause.isAdded ? undefined : keptRule(before, after, cause.rule, caseFor(cause, bot).bot),
    author: describeLineAuthor(cause.isAdded ? after : before, cause.rule.line),
    listed: listed && {
      count: flips.length,
      weight: listed.weights && weight,
      urls: flips.slice(0, URLS_KEPT).map(({ place }) => listed.urls[place]!),
    },
  }));
  const [nowBlocked, nowAllowed] = [false, true].map((way) =>
    botsOf(effect.causes.filter(({ allowed }) => allowed === way)),
  );
  const keptOut = (names: string[], outcome: Outcome): string[] =>
    names.filter((name) => {
      const file = fileFor(outcome, botNamed(name));
      return file && isKeptOut(file, botNamed(name));
    });
  return {
    complete: effect.complete,
    causes,
    total: weighed.length,
    nowBlocked: nowBlocked!,
    nowAllowed: nowAllowed!,
    closedTo: keptOut(nowBlocked!.bots, versions.after),
    openedTo: keptOut(nowAllowed!.bots, versions.before),
    bot: bot.name,
    statements: statementChanges(before, after),
    lossBehindCdn: describeLossBehindCdn(before, after),
  };
}
