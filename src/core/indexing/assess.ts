import type { Bot } from '../bots/bot';
import { knownBot } from '../bots/lookup';
import { revealHidden, shorten } from '../text';
import { assessCanonical, type Canonical } from './canonical';
import { type Directive, parseDirectives, parseExpiry } from './directives';
import type { MetaTag, Navigation, PageFacts } from './facts';

export type IndexingState = 'indexable' | 'not-indexable' | 'doubtful' | 'canonicalised' | 'unknown';

export interface FoundDirective {
  text: string;
  source: string;
  /** The bot it is addressed to, if any. */
  scope?: string;
  applies: 'yes' | 'no' | 'removed' | 'unclear';
  forbidsIndexing: boolean;
  forbidsFollowing: boolean;
  remark?: string;
}

export interface Indexing {
  state: IndexingState;
  headline: string;
  reason: string;
  directives: FoundDirective[];
  canonical: Canonical;
}

export interface Observed {
  page?: PageFacts;
  navigation?: Navigation;
}

const HEADLINES: Record<IndexingState, string> = {
  indexable: 'Can be indexed',
  'not-indexable': 'Cannot be indexed',
  doubtful: 'May not be indexed',
  canonicalised: 'Canonical points elsewhere',
  unknown: 'Could not tell',
};

function describeMeta({ name, inBody, history }: MetaTag): string {
  const changes = { loaded: '', added: ', added by a script', removed: ', removed by a script' };
  return `meta ${revealHidden(name)}${inBody ? ' in the body' : ''}${changes[history]}`;
}

function findDirectives({ page, navigation }: Observed, bot: Bot, now: number): FoundDirective[] {
  const names = bot.metaNames ?? [bot.name, ...bot.tokens].map((token) => token.toLowerCase());
  const binds = (scope?: string): boolean => scope === undefined || names.includes(scope);

  function found(
    { name, value, scope }: Directive,
    source: string,
    applies: FoundDirective['applies'],
  ): FoundDirective {
    const isExpiry = name === 'unavailable_after';
    const expiry = isExpiry ? parseExpiry(value ?? '') : undefined;
    return {
      text: revealHidden(shorten(value === undefined ? name : `${name}: ${value}`, 120)),
      source,
      scope,
      applies,
      forbidsIndexing: name === 'noindex' || name === 'none' || (expiry !== undefined && expiry <= now),
      forbidsFollowing: name === 'nofollow' || name === 'none',
      remark: !isExpiry
        ? undefined
        : expiry === undefined
          ? 'not a date, so ignored'
          : expiry > now
            ? 'still to come'
            : 'has passed',
    };
  }

  const tags = (page?.metas ?? []).filter(({ name }) => name === 'robots' || binds(name) || knownBot(name));
  const fromTags = tags.flatMap((tag) =>
    parseDirectives(tag.content).map((directive) => {
      const scope = tag.name === 'robots' ? directive.scope : tag.name;
      const applies = binds(scope) ? (tag.history === 'removed' ? 'removed' : 'yes') : 'no';
      return found({ ...directive, scope }, describeMeta(tag), applies);
    }),
  );
  const fromHeaders = (navigation?.robotsHeaders ?? []).flatMap(parseDirectives).map((directive) => {
    const mayBeOwnHeader = navigation?.headersJoined && !directive.followsPrefix;
    return found(directive, 'X-Robots-Tag header', binds(directive.scope) ? 'yes' : mayBeOwnHeader ? 'unclear' : 'no');
  });
  return [...fromTags, ...fromHeaders];
}

function decide(
  { page, navigation }: Observed,
  directives: FoundDirective[],
  canonical: Canonical,
): [IndexingState, string] {
  const forbidding = (applies: FoundDirective['applies']): FoundDirective | undefined =>
    directives.find((directive) => directive.forbidsIndexing && directive.applies === applies);
  const [certain, removed, unclear] = [forbidding('yes'), forbidding('removed'), forbidding('unclear')];

  if (navigation && navigation.status >= 400) return ['not-indexable', `the page answers HTTP ${navigation.status}`];
  if (certain) return ['not-indexable', `${certain.text} (${certain.source})`];
  if (removed)
    return ['doubtful', `a script removes the page’s ${removed.text}, and Google may stop before running it`];
  if (unclear)
    return ['unknown', `this browser joins X-Robots-Tag headers, so it is unclear whom ${unclear.text} binds`];
  if (canonical.elsewhere) return ['canonicalised', shorten(canonical.elsewhere, 200)];
  if (!navigation)
    return [
      'unknown',
      page ? 'no noindex tag, but the headers were not seen' : 'the page and its headers were not seen',
    ];
  if (!page && navigation.isHtml) return ['unknown', 'no noindex header, but the page’s tags could not be read'];
  return ['indexable', 'no noindex in its tags or headers'];
}

/** What the page says about indexing, whether or not the bot may crawl it. */
export function assessIndexing(url: string, observed: Observed, bot: Bot, now: number): Indexing {
  const directives = findDirectives(observed, bot, now);
  const canonical = assessCanonical(url, observed.page, observed.navigation);
  const [state, reason] = decide(observed, directives, canonical);
  return { state, headline: HEADLINES[state], reason, directives, canonical };
}
