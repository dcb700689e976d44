// What a request for the URL came to, with its redirects.

import { FAILURES } from '../../crawl/snapshot';
import type { PageIssueId } from '../../issues/page-issues';
import { isUtilityPage } from '../../issues/utility-pages';
import { type Sentence, say, verbatim } from '../../text/sentence';
import { bareHost } from '../../urls/host-variants';
import { isNameOfHomePage, LANGUAGE_FOLDER, leadsToHomePage } from '../../urls/page-paths';
import { hostOf, originOf } from '../../urls/web-url';
import { inTabsCopy } from '../indexing/assess';
import { isTemporary, statusesOf } from '../indexing/evidence';
import type { ServedPage } from '../indexing/facts';
import { REFUSALS } from '../indexing/read-response';
import { MOST_WORDS_OF_MESSAGE } from '../indexing/stand-ins';
import { statusInTab } from '../indexing/visit';
import {
  type CheckResult,
  issue,
  type PageIssue,
  type Problem,
  pass,
  type Subject,
  type Unknown,
  unknown,
} from './check';
import { noindexResult } from './directives';
import { besidePage, DEAD_HOST, describeBlock, fileNotSeen, judgeNamed } from './named-urls';
import { endOf, type PageReport } from './page-report';
import { meetsMap } from './redirect-map';

const RETURNS_A_PAGE = pass('status', 'it returns a page');

const obstacle = (reason: Sentence): Unknown => unknown('status', reason, true);

function statusResult(status: number, detail: Sentence): Problem {
  if (REFUSALS.includes(status)) return obstacle(say`${detail}, though a real crawler may get the page`);
  if (status === 401) return issue('login-required', detail, { status });
  return issue(status >= 500 ? 'server-error' : 'not-found', detail, { status, label: `HTTP ${status}` });
}

/** What stands between a crawler and the page. Undefined where nothing does, and for a redirect, whose end decides. */
function responseProblem(report: PageReport): Problem | undefined {
  const { indexing, observed, rules } = report;
  const { obstacle: cause } = indexing!;
  const { served } = observed!;
  if (!cause || cause.kind === 'redirect') return undefined;
  switch (cause.kind) {
    case 'status':
      return statusResult(cause.status, say`returns ${cause.status}${inTabsCopy(indexing!)}`);
    case 'login':
      return issue('login-required', say`${statusesOf(served!)}${besidePage({ report }, cause.url)}`);
    case 'login-wall':
      return issue('login-required', say`shows a login form in place of its content`);
    case 'site-locked':
      return issue(
        'login-required',
        say`the site needs a login: crawlers get HTTP 401 for its home page and its robots.txt`,
      );
    case 'maybe-locked':
      return obstacle(say`may need a login, as robots.txt does`);
    case 'redirect-loop':
      return served?.failure === 'redirect-loop' && statusInTab(observed!) === 200
        ? issue('redirect-loop', say`it loops only without cookies, which crawlers lack`)
        : issue('redirect-loop', say`redirects without end${inTabsCopy(indexing!, ' in this tab')}`);
    case 'too-many-hops':
      return issue(
        'broken-redirect',
        say`redirects more than ${rules.hopLimit!} times, which is where the bot gives up`,
      );
    case 'soft-error':
      return cause.isDoubt ? obstacle(cause.words) : issue('soft-404', cause.words, { status: 200 });
    case 'load-failed':
      return obstacle(say`did not load. ${FAILURES[cause.failure]}`);
    case 'other-page':
      return obstacle(say`shows another page without cookies than in this tab, perhaps a bot check`);
    case 'bot-check':
      return served?.response && !served.response.isBotCheck
        ? obstacle(say`returns ${served.response.status} to us, which may not last`)
        : obstacle(say`is behind a bot check, which may let real crawlers through`);
  }
}

/** The same for a page that is to be indexed in another's place, and so must not be noindex either. */
export function problemOfTarget(target: PageReport): Problem | undefined {
  const problem = responseProblem(target);
  if (problem || !target.rules.buildsIndex) return problem;
  const result = noindexResult(target);
  if (result.kind === 'pass') return undefined;
  if (result.kind === 'unknown') return obstacle(result.reason);
  return result.id === 'noindex' ? issue('noindex', say`has a ${result.detail}`) : obstacle(result.detail);
}

export function problemAtEnd(end: PageReport): Problem | undefined {
  const { failure } = end.observed!.served!;
  if (failure === 'may-act') return obstacle(say`was not requested, since it may change something`);
  if (failure && DEAD_HOST[failure]) return issue('broken-redirect', say`is on a host that ${DEAD_HOST[failure]}`);
  if (failure && failure !== 'redirect-loop') return obstacle(say`did not load. ${FAILURES[failure]}`);
  if (end.indexing!.cause.kind === 'refresh' && end.rules.buildsIndex)
    return obstacle(say`has a refresh, which we did not follow`);
  return problemOfTarget(end);
}

/** `urls` are those that the redirects from `start` lead through and to. */
export function blockedOnTheWay(subject: Subject, start: string, urls: readonly string[]): Problem | undefined {
  // The robots check has told of the first block, and a bot gets no further.
  if (subject.report.crawl.state === 'blocked') return undefined;
  for (const [at, url] of urls.entries()) {
    const hop = judgeNamed(subject, url, originOf(urls[at - 1] ?? start));
    if (hop.rule) return issue('redirect-to-blocked', describeBlock(subject, hop), { rule: hop.rule });
    if (hop.state !== 'allowed') return unknown('status', fileNotSeen(hop));
  }
  return undefined;
}

export const urlsAfterFirst = ({ hops, url }: ServedPage): string[] =>
  hops.length > 0 ? [...hops.slice(1).map((hop) => hop.url), url] : [];

const FEWEST_HOPS_OF_CHAIN = 3;

/** The name of a redirect that leads to a healthy page. */
function plainRedirect({ url, observed }: PageReport, target: string): PageIssueId {
  const choosesLanguage =
    isNameOfHomePage(url) && isNameOfHomePage(target) && new URL(url).pathname !== new URL(target).pathname;
  return observed!.served?.hops.some(isTemporary) && !choosesLanguage ? 'temporary-redirect' : 'redirect';
}

const TOPICS =
  'maintenance|under[-_]?construction|coming[-_]?soon|wartung|mantenimiento|onderhoud|consent|cookie[-_]?wall|cgi-sys/suspendedpage';

/** Only the top level and a language's count, since /services/maintenance/ is content. */
const INTERSTITIAL = new RegExp(
  `^${LANGUAGE_FOLDER}/(site[-_]?|under[-_]?|cookie[-_]?)?(404|error|not[-_]?found|${TOPICS})([-_]?(mode|page))?(/index)?(/|\\.\\w+)?$`,
  'i',
);
const ON_TOPIC = new RegExp(TOPICS, 'i');

/** A boiler firm's /maintenance/ is longer than a notice, and names itself as canonical. */
function asksToBeListed({ indexing, observed }: PageReport): boolean {
  const { claims, targets } = indexing!.canonical;
  const words = observed!.served?.markup?.gist?.words ?? 0;
  return words > MOST_WORDS_OF_MESSAGE && claims.length > 0 && targets.length === 0;
}

/** What a redirect's end is that seems to be no successor of the URL, in words that follow "which is". */
function whyUnrelated({ report, end, mapTarget, sharesEnd }: Subject, target: string): string | undefined {
  if (mapTarget && meetsMap(target, mapTarget)) return undefined;
  const isOffTopic = INTERSTITIAL.test(new URL(target).pathname) && !ON_TOPIC.test(new URL(report.url).pathname);
  if (isOffTopic && !(end !== report && asksToBeListed(end))) return 'an error, maintenance or consent page';
  if (leadsToHomePage(report.url, target)) return 'the home page';
  if (report.observed!.served?.likeMissingPage === 'same-end') return 'where a made-up URL leads too';
  return sharesEnd ? 'where many other URLs lead too' : undefined;
}

function brokenRedirect(
  { report, isSiteNoindex }: Subject,
  target: string,
  route: Sentence,
  end: PageIssue,
): PageIssue {
  const { id, status } = end;
  const detail = say`${route}, which ${end.detail}`;
  // An empty checkout leads to the cart, and neither is meant for the index.
  const isNoindexMeant = isSiteNoindex || (isUtilityPage(report.url) && isUtilityPage(target));
  const keepsName = id === 'login-required' || id === 'redirect-loop' || (id === 'noindex' && isNoindexMeant);
  if (keepsName) return issue(id, detail, { status });
  return issue('broken-redirect', detail, id === 'noindex' ? { label: 'Redirects to a noindex' } : { status });
}

/** `end` is absent where the target of a refresh was not requested. */
function* checkRedirect(subject: Subject, steps: string, urls: string[], end?: PageReport): Iterable<CheckResult> {
  const { report, isKeyUrl } = subject;
  const target = urls.at(-1)!;
  const route = say`${steps}${besidePage(subject, target)}`;
  const block = blockedOnTheWay(subject, report.url, urls);
  const problem = end && problemAtEnd(end);
  if (problem?.kind === 'issue') yield brokenRedirect(subject, target, route, problem);
  else if (problem) yield obstacle(say`${route}, which ${problem.reason}`);
  else if (!end) yield unknown('status', say`${route}, which was not requested`);
  if (block) yield block;

  const isReached = report.crawl.state !== 'blocked';
  const isChain = isReached && urls.length >= FEWEST_HOPS_OF_CHAIN;
  if (isChain) yield issue('redirect-chain', route);
  const mustStay = (isKeyUrl || report.url === `${report.snapshot.origin}/`) && !subject.mapTarget;
  const unrelated = isReached && problem?.kind !== 'issue' && whyUnrelated(subject, target);
  const isHealthy = isReached && !problem && block?.kind !== 'issue';
  const plain = plainRedirect(report, target);
  if (mustStay && bareHost(originOf(target)) !== bareHost(originOf(report.url)))
    yield issue('redirect-to-other-site', say`${steps}${verbatim(target)}`, { host: hostOf(originOf(target)) });
  else if (unrelated) yield issue('redirect-to-unrelated', say`${route}, which is ${unrelated}`);
  else if (isHealthy && !(isChain && plain === 'redirect')) yield issue(plain, route);
}

export function* checkStatus(subject: Subject): Iterable<CheckResult> {
  const { report, end } = subject;
  const { indexing, observed } = report;
  if (!indexing) return;
  const { cause, evidence } = indexing;
  const served = observed!.served!;
  if (cause.kind === 'redirect') return yield* checkRedirect(subject, statusesOf(served), urlsAfterFirst(served), end);
  if (cause.kind === 'refresh') {
    const target = subject.pageAt(cause.url);
    const urls = [cause.url, ...(target ? urlsAfterFirst(target) : [])];
    return yield* checkRedirect(subject, 'refresh → ', urls, target && endOf(target, report));
  }
  const problem = responseProblem(report);
  if (problem) yield problem;
  else if (evidence.status) yield RETURNS_A_PAGE;
}
