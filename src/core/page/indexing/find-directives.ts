import { knownBot } from '../../bots/lookup';
import { OPERATOR_NAMES, type PageRules, type Support } from '../../bots/page-rules';
import { revealHidden, shorten } from '../../text/site-text';
import { type Directive, isKnownDirective, parseDirectives, parseExpiry } from './directives';
import type { PageEvidence, SeenTag } from './evidence';
import type { Hop, Tag } from './facts';

export type MetaTag = Extract<SeenTag, { kind: 'meta' }>;

/** Why a directive may or may not take effect. */
export type Doubt =
  | 'removed'
  | 'added'
  | 'carried'
  | 'tab-only'
  | 'noscript'
  | 'misspelt'
  | 'in-body'
  | 'cached'
  | 'joined'
  | 'undocumented';

export interface FoundDirective {
  text: string;
  isKnown: boolean;
  /** The tag that holds it. Absent for an X-Robots-Tag header. */
  tag?: MetaTag;
  /** The bot it is addressed to, if any. */
  scope?: string;
  /** Whether it binds the bot. It is `ignored` by an engine that lacks it, and `overruled` where `index` wins. */
  applies: 'yes' | 'maybe' | 'other-bot' | 'ignored' | 'overruled';
  doubt?: Doubt;
  forbidsIndexing: boolean;
  forbidsFollowing: boolean;
  /** For unavailable_after. */
  expiry?: 'invalid' | 'future' | 'past';
}

/** `robot` is in no manual, but Google obeyed it in a published test. */
const FOR_EVERY_BOT = ['robots', 'robot'];

function expiryOf({ name, value = '' }: Directive, now: number): FoundDirective['expiry'] {
  if (name !== 'unavailable_after') return undefined;
  const time = parseExpiry(value);
  if (time === undefined) return 'invalid';
  return time > now ? 'future' : 'past';
}

function doubtAbout({ history, place, name }: MetaTag, rules: PageRules): Doubt | undefined {
  if (history !== 'loaded' && !(history === 'added' && rules.runsScripts)) return history;
  if (place === 'noscript') return 'noscript';
  if (name === 'robot') return 'misspelt';
  return place === 'body' && rules.tagsInBody !== 'obeyed' ? 'in-body' : undefined;
}

const binds = (scope: string | undefined, { names }: PageRules): boolean =>
  scope === undefined || names.includes(scope);

function weigh(
  directive: Directive,
  rules: PageRules,
  now: number,
  doubtAtSource?: Doubt,
  tag?: MetaTag,
): FoundDirective {
  const { name, value, scope } = directive;
  const expiry = expiryOf(directive, now);
  const forbidsIndexing = name === 'noindex' || name === 'none' || expiry === 'past';
  const support: Support = forbidsIndexing ? rules.forbidding[name as keyof PageRules['forbidding']] : 'obeyed';
  const doubt = doubtAtSource ?? (support === 'unknown' ? 'undocumented' : undefined);
  const isAddressed = binds(scope, rules) || doubt === 'joined';
  const applies = !isAddressed ? 'other-bot' : support === 'ignored' ? 'ignored' : doubt ? 'maybe' : 'yes';
  return {
    text: revealHidden(shorten(value ? `${name}: ${value}` : name, 120)),
    isKnown: isKnownDirective(name),
    tag,
    scope,
    applies,
    doubt: applies === 'maybe' ? doubt : undefined,
    forbidsIndexing,
    forbidsFollowing: name === 'nofollow' || name === 'none',
    expiry,
  };
}

export function speaksToBots<Each extends Tag>(
  tag: Each,
  { names }: PageRules,
): tag is Extract<Each, { kind: 'meta' }> {
  if (tag.kind !== 'meta') return false;
  const { name } = tag;
  return (
    FOR_EVERY_BOT.includes(name) || names.includes(name) || OPERATOR_NAMES.includes(name) || Boolean(knownBot(name))
  );
}

function headerDirectives(
  { response, isFromCache }: { response?: { robotsHeaders: string[]; headersJoined?: boolean }; isFromCache?: boolean },
  rules: PageRules,
  now: number,
): FoundDirective[] {
  const directives = (response?.robotsHeaders ?? []).flatMap((header) => parseDirectives(header, 'header'));
  return directives.map((directive) => {
    const mayBeOwnHeader = response?.headersJoined && !directive.followsPrefix && !binds(directive.scope, rules);
    return weigh(directive, rules, now, mayBeOwnHeader ? 'joined' : isFromCache ? 'cached' : undefined);
  });
}

export function noindexOnHop(hop: Hop, rules: PageRules, now: number): FoundDirective | undefined {
  return headerDirectives({ response: hop }, rules, now).find(isAddressedNoindex);
}

export function findDirectives(evidence: PageEvidence, rules: PageRules, now: number): FoundDirective[] {
  const fromTags = evidence.tags
    .filter((tag) => speaksToBots(tag, rules))
    .flatMap((tag) => {
      const scope = FOR_EVERY_BOT.includes(tag.name) ? undefined : tag.name;
      return parseDirectives(tag.value, 'tag').map((each) =>
        weigh({ ...each, scope }, rules, now, doubtAbout(tag, rules), tag),
      );
    });
  const isAllowed =
    rules.allowingWins &&
    fromTags.some(({ text, applies }) => applies === 'yes' && (text === 'index' || text === 'all'));
  // Yandex says this of its meta tags, and nothing of a header.
  const overrule = (each: FoundDirective): FoundDirective =>
    isAllowed && isBindingNoindex(each) ? { ...each, applies: 'overruled' } : each;
  return [...fromTags.map(overrule), ...headerDirectives(evidence, rules, now)];
}

export const isBindingNoindex = ({ forbidsIndexing, applies }: FoundDirective): boolean =>
  forbidsIndexing && applies === 'yes';

/** Whether or not the bot obeys it. */
export const isAddressedNoindex = ({ forbidsIndexing, applies }: FoundDirective): boolean =>
  forbidsIndexing && applies !== 'other-bot';
