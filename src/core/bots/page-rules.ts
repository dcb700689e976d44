import { getOrInsertComputed } from '../get-or-insert';
import type { Bot } from './bot';

/** `unknown`: the operator does not say. */
export type Support = 'obeyed' | 'ignored' | 'unknown';

/** What a bot makes of a page's tags and headers. docs/indexing.md gives the sources. */
export interface PageRules {
  buildsIndex: boolean;
  /** The names by which tags and headers address it, besides `robots`. In lower case. */
  names: string[];
  forbidding: Record<'noindex' | 'none' | 'unavailable_after', Support>;
  tagsInBody: Support;
  /** Whether `index` or `all` overrules a noindex. Elsewhere the stricter rule wins. */
  allowingWins: boolean;
  canonicalsCrossDomains: boolean;
  /** Set where its operator's help pages say so. The AI operators' crawlers are widely reported not to. */
  runsScripts?: true;
  /** How many redirects it follows to a page, where that is known. */
  hopLimit?: number;
  /** Whether it is known to stop at 2 MB of HTML. */
  cutsLargePages?: true;
  /** The bots whose block keeps a file out of image or video results. */
  mediaBots?: Record<'image' | 'video', string>;
}

const UNDOCUMENTED: PageRules['forbidding'] = { noindex: 'unknown', none: 'unknown', unavailable_after: 'unknown' };
const NOINDEX_ONLY: PageRules['forbidding'] = { ...UNDOCUMENTED, noindex: 'obeyed' };
const NOINDEX_AND_NONE: PageRules['forbidding'] = { ...NOINDEX_ONLY, none: 'obeyed' };

/** A bot with no operator, such as a user's own token, is taken for a conventional search engine. */
const CONVENTION: Partial<PageRules> = {
  forbidding: { ...NOINDEX_AND_NONE, unavailable_after: 'obeyed' },
  tagsInBody: 'obeyed',
  runsScripts: true,
};

const BY_OPERATOR: Record<string, Partial<PageRules>> = {
  '': { ...CONVENTION, buildsIndex: true },
  Google: {
    ...CONVENTION,
    hopLimit: 10,
    cutsLargePages: true,
    mediaBots: { image: 'Googlebot-Image', video: 'Googlebot-Video' },
  },
  Microsoft: { names: ['bingbot'], forbidding: NOINDEX_ONLY, runsScripts: true },
  Yandex: {
    names: ['yandex'],
    forbidding: { ...NOINDEX_AND_NONE, unavailable_after: 'ignored' },
    allowingWins: true,
    canonicalsCrossDomains: false,
    runsScripts: true,
  },
  Apple: { names: ['applebot'], forbidding: NOINDEX_AND_NONE, runsScripts: true },
  Amazon: { forbidding: NOINDEX_AND_NONE },
  OpenAI: { forbidding: NOINDEX_ONLY },
  Anthropic: { forbidding: NOINDEX_ONLY },
};

function readRules({ name, tokens, operator, purpose }: Bot): PageRules {
  return {
    buildsIndex: purpose === 'search' || purpose === 'ai-search',
    names: [name, ...tokens].map((token) => token.toLowerCase()),
    forbidding: UNDOCUMENTED,
    tagsInBody: 'unknown',
    allowingWins: false,
    canonicalsCrossDomains: true,
    ...BY_OPERATOR[operator],
  };
}

const rulesByBot = new WeakMap<Bot, PageRules>();

export const pageRulesOf = (bot: Bot): PageRules => getOrInsertComputed(rulesByBot, bot, () => readRules(bot));

/** The names by which a meta tag can address all bots of an operator. */
export const OPERATOR_NAMES: readonly string[] = Object.values(BY_OPERATOR).flatMap(({ names = [] }) => names);
