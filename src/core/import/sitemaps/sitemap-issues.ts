import { FAILURES } from '../../crawl/snapshot';
import { HOST_LIMIT, SITEMAP_FILE_LIMIT, URL_LIMIT } from '../../input-limits';
import { count, formatNumber } from '../../text/format';

export const PROTOCOL_URL_LIMIT = 50_000;
export const LONGEST_LOC = 2048;
export const SILENCE_LIMIT_S = 20;
export const TIME_LIMIT_S = 120;

/** Why some or all of a file is missing from the result. */
const PROBLEMS = {
  ...FAILURES,
  status: 'The server returned',
  silence: `The server sent nothing for ${SILENCE_LIMIT_S} seconds.`,
  'time-limit': `We stopped after ${TIME_LIMIT_S / 60} minutes, which is our own limit for one file. The server was still sending.`,
  'host-busy': 'Not read: the server is busy or asks us to wait, so we left it alone. Try again later.',
  unread: 'Not read to the end.',
  'too-large': 'The file is over the limit of 50 MB, uncompressed. The rest was not read.',
  gzip: 'Its gzip data is damaged or cut off.',
  empty: 'The file is empty.',
  'not-utf8': 'This is not UTF-8 text, as a sitemap must be.',
  'web-page': 'This is a web page (HTML), not a sitemap.',
  'other-xml': 'This is XML, but not a sitemap or a feed.',
  prose: 'This is neither XML nor a list of URLs.',
  'too-deep': 'The XML is broken: its elements are never closed.',
  'cut-off': 'The file is cut off: its XML never closes.',
  'unclosed-address': 'The XML is broken: a URL’s tag is never closed.',
} as const;

export type SitemapProblem = keyof typeof PROBLEMS;

/** What a parser throws, or a body fails with, when a file cannot be read on. */
export class SitemapError extends Error {
  constructor(readonly problem: SitemapProblem) {
    super(PROBLEMS[problem]);
  }
}

const PROBLEMS_OF_OURS: SitemapProblem[] = ['unread', 'host-busy', 'time-limit', 'bot-check', 'offline', 'no-access'];
const REFUSALS = [401, 403, 429, 503];

/** Whether it is on our side, and so says nothing of what a crawler gets. */
export function isOurProblem(problem: SitemapProblem, status: number | undefined): boolean {
  return PROBLEMS_OF_OURS.includes(problem) || REFUSALS.includes(status!);
}

export function describeProblem(problem: SitemapProblem, status: number | undefined): string {
  return problem === 'status' ? `${PROBLEMS.status} HTTP ${status}.` : PROBLEMS[problem];
}

const entries = (amount: number, one: string, many: string): string => count(amount, `entry ${one}`, `entries ${many}`);

/** What breaks the protocol in a file that could be read. */
const ISSUES = {
  'raw-ampersand': (amount) =>
    `${count(amount, 'value has', 'values have')} a raw &. That is invalid XML, so a search engine may reject the file. Write &amp;.`,
  'text-before-xml': () =>
    'Blank lines or other text stand before <?xml. That is invalid XML, so a search engine may reject the file. Remove them.',
  'upper-case-tag': (amount) =>
    `${count(amount, 'tag has', 'tags have')} capital letters. To a search engine that is another tag, so it may reject the file. Write them in lower case.`,
  'bad-lastmod': (amount) =>
    `${count(amount, '<lastmod> is no W3C date', '<lastmod> are no W3C dates')}, which Search Console reports as an error. Write 2026-03-04, or with a time and its zone, 2026-03-04T10:11:12+00:00.`,
  'bad-hreflang': (amount) =>
    `${count(amount, 'hreflang code is', 'hreflang codes are')} invalid. Write a language, such as de, or one with a country, such as de-AT.`,
  'long-address': (amount) =>
    `${count(amount, 'URL is', 'URLs are')} over the limit of ${formatNumber(LONGEST_LOC)} characters.`,
  'no-namespace': () => 'The namespace is missing. Add xmlns="http://www.sitemaps.org/schemas/sitemap/0.9".',
  'wrong-namespace': () => 'The namespace is not http://www.sitemaps.org/schemas/sitemap/0.9.',
  'no-entries': () => 'The sitemap is empty: it lists nothing.',
  'no-address': (amount) => `${entries(amount, 'has', 'have')} no <loc>.`,
  'loose-address': (amount) => `${count(amount, '<loc> is', '<loc> are')} outside any entry, and left out.`,
  'sitemap-in-urlset': (amount) =>
    `${entries(amount, 'is', 'are')} <sitemap> inside <urlset>, and left out. An index needs <sitemapindex>.`,
  'url-in-index': (amount) =>
    `${entries(amount, 'is', 'are')} <url> inside <sitemapindex>, and left out. Pages need a <urlset>.`,
  'not-full-url': (amount) => `${entries(amount, 'is not a full URL', 'are not full URLs')}, and left out.`,
  'other-host': (amount) =>
    `${entries(amount, 'is', 'are')} on another host. That is allowed only if its robots.txt names this sitemap, or both are verified in Search Console.`,
  'other-scheme': (amount) => `${entries(amount, 'differs', 'differ')} from the sitemap in http or https.`,
  'too-many': () => `Search engines accept ${formatNumber(PROTOCOL_URL_LIMIT)} entries at most.`,
  loop: () => 'It loops: it lists itself, or an index that led to it.',
  'nested-index': () => 'Google is reported to reject an index inside an index.',
} satisfies Record<string, (amount: number) => string>;

export type SitemapIssueKind = keyof typeof ISSUES;

/** With one of these, a search engine may use nothing of the file. */
const FATAL_ISSUES: readonly SitemapIssueKind[] = [
  'raw-ampersand',
  'text-before-xml',
  'upper-case-tag',
  'no-namespace',
  'wrong-namespace',
  'sitemap-in-urlset',
  'url-in-index',
  'too-many',
  'nested-index',
];

export const isFatal = ({ kind }: SitemapIssue): boolean => FATAL_ISSUES.includes(kind);

export interface SitemapIssue {
  kind: SitemapIssueKind;
  count: number;
  /** The first text that has it. */
  example?: string;
}

export function describeSitemapIssue({ kind, count: amount }: SitemapIssue): string {
  return ISSUES[kind](amount);
}

/** Why a reading of several files ended early. */
export const STOPS = {
  cancelled: 'Reading was cancelled.',
  files: `There are more than ${formatNumber(SITEMAP_FILE_LIMIT)} sitemap files, which is the limit.`,
  urls: `The limit of ${formatNumber(URL_LIMIT)} URLs or ${formatNumber(HOST_LIMIT)} hosts was reached.`,
} as const;
