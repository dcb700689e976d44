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

/** A bot with no operator, such as a user's own token, is assumed to obey the conventional directives. */
const CONVENTION: Partial<PageRules> = {
  forbidding: { ...NOINDEX_AND_NONE, unavailable_after: 'obeyed' },
  tagsInBody: 'obeyed',
};

const BY_OPERATOR = new Map<string, Partial<PageRules>>([
  ['', { ...CONVENTION, buildsIndex: true }],
  [
    'Google',
    {
      ...CONVENTION,
      hopLimit: 10,
      cutsLargePages: true,
      mediaBots: { image: 'Googlebot-Image', video: 'Googlebot-Video' },
    },
  ],
  ['Microsoft', { names: ['bingbot'], forbidding: NOINDEX_ONLY }],
  [
    'Yandex',
    {
      names: ['yandex'],
      forbidding: { ...NOINDEX_AND_NONE, unavailable_after: 'ignored' },
      allowingWins: true,
      canonicalsCrossDomains: false,
    },
  ],
  ['Apple', { names: ['applebot'], forbidding: NOINDEX_AND_NONE }],
  ['Amazon', { forbidding: NOINDEX_AND_NONE }],
  ['OpenAI', { forbidding: NOINDEX_ONLY }],
  ['Anthropic', { forbidding: NOINDEX_ONLY }],
]);

function readRules({ name, tokens, operator, purpose }: Bot): PageRules {
  return {
    buildsIndex: purpose === 'search' || purpose === 'ai-search',
    names: [name, ...tokens].map((token) => token.toLowerCase()),
    forbidding: UNDOCUMENTED,
    tagsInBody: 'unknown',
    allowingWins: false,
    canonicalsCrossDomains: true,
    ...BY_OPERATOR.get(operator),
  };
}

const rulesByBot = new WeakMap<Bot, PageRules>();

export const pageRulesOf = (bot: Bot): PageRules => getOrInsertComputed(rulesByBot, bot, () => readRules(bot));

const OPERATOR_NAMES = new Set([...BY_OPERATOR.values()].flatMap(({ names = [] }) => names));

export function isOperatorsMetaName(name: string): boolean {
  return OPERATOR_NAMES.has(name);
}
