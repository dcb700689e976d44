import { SIZE_LIMIT } from '../robots/crawler-limits';
import { type Dialect, GOOGLE_PARSER } from '../robots/dialect';

/** What a bot does when robots.txt fails. `old-copy`: it keeps to a copy that we cannot see. */
export type OnFailure = 'stops' | 'crawls' | 'old-copy';

/** How an operator's bots read a file and its HTTP status. */
export interface OperatorDialect extends Dialect {
  name: string;
  on5xx: OnFailure;
  on429: OnFailure;
  /** A file served with any other status than 200 forbids nothing. */
  needs200: boolean;
  /** Points on which the operator is silent, each with the other way in which its bots may read it. */
  mayAlso: Partial<Dialect>;
  /** Whether it is unknown what it makes of a 429, and how much of a very large file it reads. */
  isSilentOn: { status429: boolean; size: boolean };
}

/** Source: Google's documentation and its open-source parser. */
export const GOOGLE: OperatorDialect = {
  ...GOOGLE_PARSER,
  name: 'Google',
  on5xx: 'stops',
  on429: 'stops',
  needs200: false,
  // Its parser takes URLs as its caller escapes them, and how Googlebot does that is not documented.
  mayAlso: { escapesPipe: false },
  isSilentOn: { status429: false, size: false },
};

/** The standard, assumed where an operator says nothing else. */
export const STANDARD: OperatorDialect = {
  ...GOOGLE_PARSER,
  name: 'RFC 9309',
  readsTypos: false,
  skipsStarWords: false,
  indexOpensFolder: false,
  decodesEscapes: true,
  on5xx: 'stops',
  on429: 'crawls',
  needs200: false,
  mayAlso: {
    readsTypos: true,
    skipsStarWords: true,
    skipsAgentWords: false,
    skipsAgentVersion: false,
    runEnder: 'any-record',
    indexOpensFolder: true,
    decodesEscapes: false,
    escapesPipe: false,
  },
  isSilentOn: { status429: true, size: true },
};

const { runEnder: _knownForBing, ...BING_MAY_ALSO } = STANDARD.mayAlso;

/** Source: RFC 9309, and a third party's trials of Bing's tester. */
export const BING: OperatorDialect = {
  ...STANDARD,
  name: 'Bing',
  runEnder: 'any-record',
  mayAlso: BING_MAY_ALSO,
};

/** Source: Yandex's documentation, and a third party's trials of its tester. */
export const YANDEX: OperatorDialect = {
  ...STANDARD,
  name: 'Yandex',
  skipsAgentWords: false,
  runEnder: 'crawl-delay',
  countsWildcards: false,
  emptyDisallowAllows: true,
  largestFile: SIZE_LIMIT,
  on5xx: 'crawls',
  needs200: true,
  // Yandex's "500 KB" may mean 500,000 or 512,000 bytes.
  mayAlso: { skipsAgentVersion: false, decodesEscapes: false, escapesPipe: false, largestFile: 500_000 },
  isSilentOn: { status429: false, size: false },
};

const KNOWN_ON_429 = { status429: false, size: true };

/** Source: RFC 9309, and Amazon's documentation on failed fetches. */
export const AMAZON: OperatorDialect = {
  ...STANDARD,
  name: 'Amazon',
  on5xx: 'old-copy',
  on429: 'old-copy',
  isSilentOn: KNOWN_ON_429,
};

/** Source: RFC 9309, and the code of Common Crawl's crawler for failed fetches. */
export const COMMON_CRAWL: OperatorDialect = {
  ...STANDARD,
  name: 'Common Crawl',
  on429: 'stops',
  isSilentOn: KNOWN_ON_429,
};

/** Source: RFC 9309, and an old text by Majestic on failed fetches. */
export const MAJESTIC: OperatorDialect = {
  ...STANDARD,
  name: 'Majestic',
  on5xx: 'crawls',
  isSilentOn: KNOWN_ON_429,
};

/** Source: RFC 9309, which Naver's documentation cites. */
export const NAVER: OperatorDialect = {
  ...STANDARD,
  name: 'Naver',
  isSilentOn: KNOWN_ON_429,
};
