// What one request for a page came to. The popup, URLs, key URLs and the audit all judge a page by this.
import type { Bot } from '../bots/bot';
import type { Snapshots } from '../crawl/judge-url';
import { decidedBy } from '../crawl/verdict-wording';
import { type Sentence, say, verbatim } from '../text/sentence';
import { bareHostname } from '../urls/host-variants';
import { originOf, relativeTo } from '../urls/web-url';
import type { Cause, Indexing } from './indexing/assess';
import type { ServedPage } from './indexing/facts';
import { describeCause, indexingHeadline } from './indexing/indexing-wording';
import { type PageReport, pageReport } from './page-report';

/** Worst first. */
export const PAGE_VERDICTS = [
  'error',
  'redirects-to-blocked',
  'blocked',
  'noindex',
  'login',
  'doubtful',
  'canonical-elsewhere',
  'redirect',
  'unknown',
  'indexable',
] as const;

export type PageVerdict = (typeof PAGE_VERDICTS)[number];

export const PAGE_VERDICT_LABELS: Record<PageVerdict, string> = {
  error: 'Error',
  'redirects-to-blocked': 'Redirects to a blocked URL',
  blocked: 'Blocked',
  noindex: 'Noindex',
  login: 'Needs a login',
  doubtful: 'May not be indexed',
  'canonical-elsewhere': 'Canonical points elsewhere',
  redirect: 'Redirects',
  unknown: 'Could not tell',
  indexable: 'Can be indexed as served',
};

export interface PageCheck {
  served: ServedPage;
  verdict: PageVerdict;
  reason: Sentence;
  /** The URL, and each one that its redirects lead through and to, by its own host's file. */
  steps: [PageReport, ...PageReport[]];
  /** What the page at the end says, with its status, directives and canonical, whether or not the bot may read it. */
  indexing: Indexing;
}

const VERDICT_BY_CAUSE: Record<Cause['kind'], PageVerdict> = {
  status: 'error',
  'load-failed': 'error',
  'redirect-loop': 'error',
  'too-many-hops': 'error',
  forbidden: 'noindex',
  login: 'login',
  'login-wall': 'login',
  'site-locked': 'login',
  refused: 'doubtful',
  doubted: 'doubtful',
  canonical: 'canonical-elsewhere',
  'canonical-conflict': 'canonical-elsewhere',
  redirect: 'redirect',
  refresh: 'redirect',
  'bot-check': 'unknown',
  'maybe-locked': 'unknown',
  'joined-headers': 'unknown',
  'request-failed': 'unknown',
  'nothing-seen': 'unknown',
  'headers-unseen': 'unknown',
  'tags-unseen': 'unknown',
  'tags-cut': 'unknown',
  'clear-in-tab': 'unknown',
  'clean-as-served': 'indexable',
  clean: 'indexable',
};

/** A www twin is no other host. */
export const canonicalOnOtherHost = ({ indexing, served }: PageCheck): string | undefined =>
  indexing.canonical.targets.find((target) => bareHostname(target) !== bareHostname(served.url));

const urlsOf = ({ requested, hops, url }: ServedPage): string[] => [
  ...new Set([requested, ...hops.map((hop) => hop.url), url]),
];

/** The origins whose files `checkPage` needs, each with the origin that led there. `initiator` is the requested URL's. */
export function originsOnTheWay(served: ServedPage, initiator: string): Map<string, string> {
  const origins = urlsOf(served).map(originOf);
  // The first way to a host is the one that counts.
  return new Map(origins.map((origin, at): [string, string] => [origin, origins[at - 1] ?? initiator]).reverse());
}

function judge(steps: PageCheck['steps'], end: Indexing): Pick<PageCheck, 'verdict' | 'reason'> {
  const [start] = steps;
  const address = (url: string) => verbatim(relativeTo(originOf(start.url), url));
  const rule = ({ crawl, snapshot, bot }: PageReport) => verbatim(decidedBy(crawl, snapshot.outcome, bot), 400);
  const blocked = steps.find(({ crawl }) => crawl.state === 'blocked');
  if (blocked === start) return { verdict: 'blocked', reason: say`${rule(start)}` };
  if (blocked)
    return { verdict: 'redirects-to-blocked', reason: say`${address(blocked.url)} is blocked by ${rule(blocked)}` };

  const { cause } = start.indexing!;
  const verdict = cause.kind === 'status' && cause.status === 401 ? 'login' : VERDICT_BY_CAUSE[cause.kind];
  const reason = describeCause(start.indexing!, start.url);
  const atEnd = VERDICT_BY_CAUSE[end.cause.kind];
  // A redirect to a page that is broken or kept out is no healthy redirect.
  if (cause.kind === 'redirect' && (atEnd === 'error' || atEnd === 'noindex'))
    return {
      verdict: atEnd,
      reason: say`it redirects to ${address(cause.url)}. ${indexingHeadline(end)}: ${describeCause(end, cause.url)}`,
    };
  if (cause.kind === 'redirect' && end.cause.kind === 'request-failed' && end.cause.failure === 'may-act')
    return { verdict, reason: say`it redirects to ${address(cause.url)}, which could act, so we did not request it` };
  return verdict === 'indexable' && start.crawl.state !== 'allowed'
    ? { verdict: 'unknown', reason: say`the page allows indexing, if it is crawled. ${rule(start)}` }
    : { verdict, reason };
}

/** `snapshots` holds a file for each of `originsOnTheWay`. No script of the page has run. */
export function checkPage(served: ServedPage, snapshots: Snapshots, bot: Bot): PageCheck {
  const reportOn = (url: string, page?: ServedPage): PageReport =>
    pageReport(url, snapshots.get(originOf(url))!, bot, page && { served: page }, served.at);
  const start = reportOn(served.requested, served);
  const onward = urlsOf(served)
    .slice(1)
    .map((url) => reportOn(url, url === served.url ? { ...served, requested: url, hops: [] } : undefined));
  const steps: PageCheck['steps'] = [start, ...onward];
  const indexing = steps.findLast((step) => step.indexing)!.indexing!;
  return { served, steps, indexing, ...judge(steps, indexing) };
}
