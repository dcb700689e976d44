import type { Purpose } from '../bots/bot';
import { ANY_BOT, botLabel, botNamed, MAJOR_BOTS } from '../bots/lookup';
import { BOTS } from '../bots/table';
import { count, formatNumber, formatWeight, listSome } from '../text/format';
import type { Compared, ListedShare } from './comparison';
import type { CauseSummary } from './summary';

const NAMED_AT_MOST = 3;

/** By purpose where that is shorter: "all 12 AI training bots and Applebot". */
export function describeBots(names: readonly string[]): string {
  const named = new Set(names);
  const label = (name: string): string => botLabel(botNamed(name));
  if (named.size <= NAMED_AT_MOST) return listSome([...named].map(label));
  if (named.has(ANY_BOT.name)) {
    const [included, spared] = [true, false].map((has) =>
      MAJOR_BOTS.map(({ name }) => name).filter((name) => named.has(name) === has),
    );
    const rest = count(named.size - included!.length, included!.length > 0 ? 'other bot' : 'bot');
    return listSome([...included!, rest]) + (spared!.length > 0 ? ` (not ${spared!.join(' or ')})` : '');
  }
  const parts = botsByPurpose([...named]).map(({ title, bots, isWhole }) =>
    bots.length === 1 ? label(bots[0]!) : `${isWhole ? 'all ' : ''}${formatNumber(bots.length)} ${title} bots`,
  );
  return listSome(parts, 4);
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

export function describeAudience({ bots, perhaps }: Pick<CauseSummary, 'bots' | 'perhaps'>): string {
  const sure = describeBots(bots);
  return perhaps.length === 0 ? sure : `${sure}${sure ? ', and ' : ''}perhaps ${describeBots(perhaps)}`;
}

/** `proposed` is a draft or another site's file, `live` is the file that is served, and `past` one that may be gone. */
export type Tense = 'proposed' | 'live' | 'past';

/** The verdict that some URLs get, as a label. */
export function turnLabel(allowed: boolean, tense: Tense): string {
  return `${{ proposed: 'Would be', live: 'Now', past: 'Became' }[tense]} ${allowed ? 'allowed' : 'blocked'}`;
}

/** What a cause does, up to the rule's text. */
export function describeFlipCause({ allowed, isAdded, rule }: CauseSummary, tense: Tense = 'live'): string {
  const verb = allowed === isAdded ? 'allow' : 'block';
  const does = {
    proposed: isAdded ? `would ${verb}` : `would no longer ${verb}`,
    live: isAdded ? `now ${verb}s` : `no longer ${verb}s`,
    past: isAdded ? `began to ${verb}` : `stopped ${verb}ing`,
  }[tense];
  return `${isAdded ? 'Line' : 'Old line'} ${rule.line} ${does}`;
}

export function describeShare({ count: urls, weight }: Omit<ListedShare, 'urls'>, unit: string | undefined): string {
  return count(urls, 'URL') + (weight === undefined || !unit ? '' : `, ${formatWeight(weight, unit)}`);
}

/** It speaks for every bot, and says "proved" only of a finished search. */
export function comparisonHeadline(
  { complete, total, nowBlocked, nowAllowed, closedTo }: Compared,
  tense: Tense = 'live',
): string {
  if (total === 0) return complete ? 'Proved: no URL changes for any bot' : 'Could not prove that no URL changes';
  const [is, are] = { proposed: ['would be', 'would be'], live: ['is now', 'are newly'], past: ['became', 'became'] }[
    tense
  ];
  const [blockedFor, allowedFor] = [nowBlocked, nowAllowed].map(describeAudience);
  const turns =
    blockedFor === allowedFor
      ? [`${are} blocked, and some allowed, for ${blockedFor}`]
      : [blockedFor && `${are} blocked for ${blockedFor}`, allowedFor && `${are} allowed for ${allowedFor}`];
  const closure = closedTo.length > 0 ? `The whole site ${is} blocked for ${listSome(closedTo)}. ` : '';
  return `${closure}${closure ? 'URLs' : 'Some URLs'} ${turns.filter(Boolean).join('; some ')}`;
}
