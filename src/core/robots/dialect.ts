/** The points on which crawlers read one file differently. */
export interface Dialect {
  /** `Disalow:`, `Disallow /x`, `Disallow-extra:` and `User agent:` count as the field that they resemble. */
  readsTypos: boolean;
  /** `User-agent: Name/2.1` names Name. */
  skipsAgentVersion: boolean;
  /** `User-agent: Name and more` names Name. */
  skipsAgentWords: boolean;
  /** `User-agent: * and more` names every bot. */
  skipsStarWords: boolean;
  /** What, besides a rule, ends a run of User-agent lines. */
  runEnder: 'nothing' | 'crawl-delay' | 'any-record';
  /** `Allow: /d/index.html` also allows exactly `/d/`. */
  indexOpensFolder: boolean;
  /** `*` and a final `$` add to a rule's length. */
  countsWildcards: boolean;
  /** An empty Disallow stands for `Allow: /`. */
  emptyDisallowAllows: boolean;
  /** `%62` equals `b`, and `%2A` and `%24` equal a literal `*` and `$`. */
  decodesEscapes: boolean;
  /** A `|` in a URL's path is sent as `%7C`. */
  escapesPipe: boolean;
  /** A file of more bytes than this forbids nothing. */
  largestFile: number;
}

/** How Google's open-source parser reads, given URLs as Chromium sends them. It is the default dialect. */
export const GOOGLE_PARSER: Dialect = {
  readsTypos: true,
  skipsAgentVersion: true,
  skipsAgentWords: true,
  skipsStarWords: true,
  runEnder: 'nothing',
  indexOpensFolder: true,
  countsWildcards: true,
  emptyDisallowAllows: false,
  decodesEscapes: false,
  escapesPipe: true,
  largestFile: Number.POSITIVE_INFINITY,
};

/** The part of a bot that matching needs: its tokens and its dialect. */
export interface Agent {
  /** The fallback chain: the first token that has a group is used alone. */
  tokens: readonly string[];
  dialect?: Dialect;
}

/** A cache key: dialects with the same key give the same verdicts from the same rules. */
export function matchingKey(dialect: Dialect): number {
  const { indexOpensFolder, countsWildcards, emptyDisallowAllows, decodesEscapes, escapesPipe } = dialect;
  return +indexOpensFolder + 2 * +countsWildcards + 4 * +emptyDisallowAllows + 8 * +decodesEscapes + 16 * +escapesPipe;
}
