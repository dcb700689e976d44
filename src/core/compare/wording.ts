import type { Purpose } from '../bots/bot';
import { ANY_BOT, botLabel, botNamed, MAJOR_BOTS } from '../bots/lookup';
import { isMisspelt } from '../bots/misspelt';
import { pageRulesOf } from '../bots/page-rules';
import { BOTS } from '../bots/table';
import { count, formatNumber, formatWeight, listSome } from '../text/format';
import { quote } from '../text/sentence';
import type { Compared, ComparedCause, ListedShare } from './comparison';
import type { KeptRule } from './kept-rule';
import type { CauseSummary } from './summary';

const NAMED_AT_MOST = 3;

/** A bot's name in a sentence. */
export function nameOfBot(name: string): string {
  return isMisspelt(name) ? `the misspelt token ${quote(name)}` : botLabel(botNamed(name));
}

/** The chosen bot first, and the others by purpose where that is shorter: "all 12 AI training bots and Applebot". */
export function describeBots(names: readonly string[], chosen?: string): string {
  const named = new Set(names);
  const first = chosen !== undefined && named.has(chosen) ? [chosen] : [];
  if (named.size <= NAMED_AT_MOST) return listSome([...new Set([...first, ...named])].map(nameOfBot));
  if (named.has(ANY_BOT.name)) {
    const [included, spared] = [true, false].map((has) =>
      MAJOR_BOTS.map(({ name }) => name).filter((name) => named.has(name) === has),
    );
    const leading = [...new Set([...first.filter((name) => name !== ANY_BOT.name), ...included!])];
    const rest = count(named.size - leading.length, leading.length > 0 ? 'other bot' : 'bot');
    return (
      listSome([...leading.map(nameOfBot), rest], 4) + (spared!.length > 0 ? ` (not ${spared!.join(' or ')})` : '')
    );
  }
  const parts = botsByPurpose([...named].filter((name) => name !== chosen)).map(({ title, bots, isWhole }) => {
    const isChosenKind = first.length > 0 && title !== 'other' && title === PURPOSE_WORDS[botNamed(chosen!).purpose];
    if (bots.length === 1) return nameOfBot(bots[0]!);
    return `${isWhole ? 'all ' : ''}${formatNumber(bots.length)} ${isChosenKind ? 'other ' : ''}${title} bots`;
  });
  return listSome([...first.map(nameOfBot), ...parts], 4);
}

export interface PurposeShare {
  /** The words that go before "bots". */
  title: string;
  bots: string[];
  isWhole: boolean;
}

const PURPOSE_WORDS: Record<Purpose, string> = {
  search: 'search',
  'ai-search': 'AI search',
  'ai-training': 'AI training',
  'ai-user': 'AI user fetch',
  ads: 'ad',
  social: 'social preview',
  seo: 'SEO tool',
  archive: 'archive',
  other: 'other',
};

export function botsByPurpose(names: readonly string[]): PurposeShare[] {
  const bots = names.map(botNamed);
  return Object.entries(PURPOSE_WORDS).flatMap(([purpose, title]) => {
    const serving = bots.filter((bot) => bot.purpose === purpose).map(({ name }) => name);
    const all = BOTS.filter((bot) => bot.purpose === purpose && bot.tokens.length > 0);
    return serving.length > 0
      ? { title, bots: serving, isWhole: purpose !== 'other' && serving.length === all.length }
      : [];
  });
}

export function describeAudience({ bots, perhaps }: Pick<CauseSummary, 'bots' | 'perhaps'>, chosen?: string): string {
  const sure = describeBots(bots, chosen);
  return perhaps.length === 0 ? sure : `${sure}${sure ? ', and ' : ''}perhaps ${describeBots(perhaps, chosen)}`;
}

/** `proposed` is a draft or another site's file, `live` is the file that is served, and `past` one that may be gone. */
export type Tense = 'proposed' | 'live' | 'past';

/** The verdict that some URLs get, as a label. */
export function turnLabel(allowed: boolean, tense: Tense): string {
  return `${{ proposed: 'Would be', live: 'Now', past: 'Became' }[tense]} ${allowed ? 'allowed' : 'blocked'}`;
}

/** What a cause does, up to the rule's text. */
export function describeFlipCause({ allowed, isAdded, rule, kept }: ComparedCause, tense: Tense = 'live'): string {
  const verb = allowed === isAdded ? 'allow' : 'block';
  const does = {
    proposed: isAdded ? `would ${verb}` : `would no longer ${verb}`,
    live: isAdded ? `now ${verb}s` : `no longer ${verb}s`,
    past: isAdded ? `began to ${verb}` : `stopped ${verb}ing`,
  }[tense];
  return `${isAdded || kept ? 'Line' : 'Old line'} ${(kept ?? rule).line} ${does}`;
}

/** Why a rule that is still in the file no longer counts for a bot. */
export function describeKept({ follows }: KeptRule, bot: string, tense: Tense): string {
  const name = nameOfBot(bot);
  const does = { proposed: 'would follow', live: 'now follows', past: 'began to follow' }[tense];
  if (!follows) return `The line is still there, but not in a group for ${name}.`;
  const group = follows.token === bot ? 'its own group' : `the group for ${follows.token}`;
  return `The line is still there, but ${name} ${does} ${group}, on line ${follows.line}, and a bot follows only one.`;
}

/** Clicks come from search, so keeping a training bot out costs none. */
export function unitFor(bot: string, chosen: string, unit: string | undefined): string | undefined {
  return bot === chosen || pageRulesOf(botNamed(bot)).buildsIndex ? unit : undefined;
}

export function describeShare({ count: urls, weight }: Omit<ListedShare, 'urls'>, unit: string | undefined): string {
  return count(urls, 'URL') + (weight === undefined || !unit ? '' : `, ${formatWeight(weight, unit)}`);
}

const HEADLINE_VERBS: Record<Tense, { site: string; noLonger: string; urls: string; nothing: string }> = {
  proposed: { site: 'would be', noLonger: 'would no longer be', urls: 'would be', nothing: 'would change' },
  live: { site: 'is now', noLonger: 'is no longer', urls: 'are newly', nothing: 'changes' },
  past: { site: 'became', noLonger: 'stopped being', urls: 'became', nothing: 'changed' },
};

/** It speaks for every bot, the chosen one first, and says "proved" only of a finished search. */
export function comparisonHeadline(
  { complete, total, nowBlocked, nowAllowed, closedTo, openedTo, bot }: Compared,
  tense: Tense = 'live',
): string {
  if (total === 0) return complete ? 'Proved: no URL changes for any bot' : 'Could not prove that no URL changes';
  const { site, noLonger, urls, nothing } = HEADLINE_VERBS[tense];
  const without = (names: string[], others: string[]): string[] => {
    const excluded = new Set(others);
    return names.filter((name) => !excluded.has(name));
  };
  const [blocked, allowed] = [without(nowBlocked.bots, closedTo), without(nowAllowed.bots, openedTo)];
  const [onlyBlocked, onlyAllowed] = [without(blocked, allowed), without(allowed, blocked)];
  const perhaps = [...nowBlocked.perhaps, ...nowAllowed.perhaps];
  const sure = [...nowBlocked.bots, ...nowAllowed.bots];
  const turns: [words: string, bots: string[]][] = [
    [`The whole site ${site} blocked`, closedTo],
    [`The whole site ${noLonger} blocked`, openedTo],
    [`Some URLs ${urls} blocked, and some allowed,`, without(blocked, onlyBlocked)],
    [`Some URLs ${urls} blocked`, onlyBlocked],
    [`Some URLs ${urls} allowed`, onlyAllowed],
    // A doubt makes the headline only where nothing is certain, or where it is about the chosen bot.
    [
      'Some URLs may differ',
      sure.length === 0
        ? perhaps
        : without(
            perhaps.filter((name) => name === bot),
            sure,
          ),
    ],
  ];
  const sentences = turns
    .filter(([, bots]) => bots.length > 0)
    .sort(([, a], [, b]) => Number(b.includes(bot)) - Number(a.includes(bot)))
    .map(([words, bots]) => `${words} for ${describeBots(bots, bot)}`);
  const isSpared = complete && !sure.includes(bot) && !perhaps.includes(bot);
  return [...(isSpared ? [`Nothing ${nothing} for ${nameOfBot(bot)}`] : []), ...sentences].join('. ');
}
