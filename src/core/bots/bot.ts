import type { Agent } from '../robots/dialect';
import type { OperatorDialect } from './dialects';

export const PURPOSES = {
  search: 'Search',
  'ai-search': 'AI search',
  'ai-training': 'AI training',
  'ai-user': 'AI user fetch',
  ads: 'Ads',
  social: 'Social previews',
  seo: 'SEO tools',
  archive: 'Archives',
  other: 'Other',
} as const;

export type Purpose = keyof typeof PURPOSES;

export const TOKEN_SHAPE = /^\w[\w. -]{0,63}$/;

export const TOKEN_HINT = 'A token is the bot’s short name, such as MyBot: up to 64 letters, digits, spaces and - _ .';

/** `documented`: by the operator. `quoted`: its words, seen only elsewhere. `reported`: by third parties. `assumed`: the RFC's default. */
export type Evidence = 'documented' | 'quoted' | 'reported' | 'assumed' | 'unverified';

export interface Fact<Value> {
  value: Value;
  evidence: Evidence;
}

export interface Bot extends Agent {
  name: string;
  operator: string;
  purpose: Purpose;
  /** A second heading under which it is listed. */
  alsoFor?: Purpose;
  dialect: OperatorDialect;
  /** Other chains that it may follow, where its operator does not say which. */
  mayFollow?: string[][];
  /** Tokens that people still write for it, and that it does not read. */
  formerNames?: string[];
  chainEvidence: Evidence;
  /** A control token fetches nothing: it says how content may be used. Absent when unknown. */
  obeys?: Fact<'yes' | 'not-always' | 'control'>;
  /** Absent when unknown. */
  honoursDelay?: Fact<boolean>;
  /** The longest Crawl-delay, in seconds, that the bot is reported to keep. */
  longestDelay?: number;
  /** Reported to take Crawl-delay from `*` when its own group has none. */
  inheritsDelay?: boolean;
  /** A token that is meant for every operator's bots. */
  isGeneral?: boolean;
  /** What a block of it costs besides its purpose. It reads after "Blocking <name> also ends". */
  alsoEnds?: string;
  note?: string;
  source?: string;
}

export function serves(bot: Bot, purpose: Purpose): boolean {
  return bot.purpose === purpose || bot.alsoFor === purpose;
}

export function isOperatorsWord(evidence: Evidence): boolean {
  return evidence === 'documented' || evidence === 'quoted';
}
