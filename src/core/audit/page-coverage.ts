// How far the checks of pages reach: what passed, what gave no clear result, and what was not requested.

import { botLabel, botNamed } from '../bots/lookup';
import { pageRulesOf } from '../bots/page-rules';
import { isLoginAddress } from '../crawl/gates';
import { meansGone } from '../crawl/snapshot';
import { decisionAt } from '../list/judge-list';
import { isOpen } from '../list/list-issues';
import { stakesOf } from '../list/stakes';
import { endOf, pageReport } from '../page/checks/page-report';
import { redirectTarget, statusesOf } from '../page/indexing/evidence';
import { isBindingNoindex } from '../page/indexing/find-directives';
import { INDEXABILITY_LABELS, leadUnknown, type PageCheck } from '../page/page-check';
import { describeStop } from '../page/requests/page-requests';
import type { StoredCheck } from '../page/stored-check';
import { count, formatNumber, formatUtc } from '../text/format';
import { type Sentence, say, verbatim } from '../text/sentence';
import { originOf } from '../urls/web-url';
import { type AuditFacts, checkAt, clicksAt, fileInUse, homeCheck, type ListFacts } from './facts';
import { type LinkStop, MOST_DEPTH, unplannedAmong } from './page-plan';
import { type AuditResults, auditIssue, auditIssueId, passed, unchecked, unknown } from './results';
import { address, countIs, inUnit, isAre, withClickShare } from './wording';

/** From this share of the checked pages, or of the clicks, unclear results make the audit incomplete. */
const TELLING_SHARE = { pages: 0.1, clicks: 0.05 };

const showsNoIssue = ({ indexability, issues }: PageCheck): boolean =>
  (indexability === 'indexable' || indexability === 'crawlable') && issues.length === 0;

const isClean = (check: PageCheck): boolean => showsNoIssue(check) && check.unknowns.length === 0;

const bestState = ({ bot }: ListFacts): string =>
  INDEXABILITY_LABELS[pageRulesOf(botNamed(bot)).buildsIndex ? 'indexable' : 'crawlable'].toLowerCase();

const indexesWhere = ({ issues }: ListFacts, test: (check: StoredCheck) => unknown): number[] =>
  [...issues.checks].filter(([, check]) => test(check)).map(([index]) => index);

/** The pages that gave a clear result: "500 of 1,240 URLs, with 98% of the clicks". */
export function describeScope(facts: ListFacts): Sentence {
  const clear = indexesWhere(facts, (check) => !leadUnknown(check));
  const all = facts.evidence.listing.list.urls.length;
  if (all === 1) return say`the home page alone`;
  const pages = clear.length === all ? count(all, 'URL') : `${formatNumber(clear.length)} of ${count(all, 'URL')}`;
  return say`${pages}${withClickShare(stakesOf(facts.evidence.listing), clicksAt(facts, clear))}`;
}

/** Goes by robots.txt alone, so it covers every URL. `what` follows "URL" and "URLs". */
function* noneIsBlocked(facts: ListFacts, counts: (index: number) => unknown, what: Sentence): AuditResults {
  const { verdicts } = facts.evidence;
  const states = { allowed: 0, blocked: 0, other: 0 };
  for (let index = 0; index < verdicts.list.urls.length; index++) {
    if (!counts(index)) continue;
    const { state } = decisionAt(verdicts, index);
    states[state === 'allowed' || state === 'blocked' ? state : 'other']++;
  }
  const { allowed, blocked, other } = states;
  if (other > 0)
    yield (allowed + blocked === 0 ? unknown : unchecked)(
      say`${count(other, 'URL')} ${what}, whose host’s robots.txt we did not see.`,
    );
  if (allowed > 0 && blocked === 0)
    yield passed(say`robots.txt allows ${count(allowed, 'URL')} ${what}, and blocks none.`);
}

export function* listedUrlsAreAllowed(facts: ListFacts): AuditResults {
  const { clicks, unit, inSitemap } = stakesOf(facts.evidence.listing);
  yield* noneIsBlocked(facts, (index) => inSitemap[index], say`in the sitemaps`);
  if (facts.listsFailed) yield unknown(say`The loaded lists and logs, which could not be read.`);
  else if (!unit) yield unchecked(say`Which URLs have clicks: no export with clicks was loaded.`);
  else yield* noneIsBlocked(facts, (index) => clicks[index], say`with ${inUnit(unit, unit)}`);
}

export function* keyUrlPages(facts: AuditFacts): AuditResults {
  const home = homeCheck(facts);
  const doubt = leadUnknown(home);
  if (isClean(home)) yield passed(say`The home page is ${bestState(facts)}: ${home.reason}.`);
  else if (doubt && doubt.aspect !== 'robots' && !facts.issues.folder)
    yield unknown(say`The home page: ${doubt.reason}`);

  const urls = [...facts.evidence.keyUrls.keys()].filter((url) => url !== home.served.requested);
  const checks = urls.map((url) => checkAt(facts, url));
  const unclear = urls.filter((_, at) => !checks[at] || leadUnknown(checks[at]));
  if (urls.length > 0 && checks.every((check) => check && isClean(check)))
    yield passed(say`${countIs(urls.length, 'key URL')} ${bestState(facts)}.`);
  if (unclear[0])
    yield unknown(
      say`${count(unclear.length, 'key URL')}, such as ${address(facts, unclear[0])}, which gave no clear result or ${unclear.length === 1 ? 'was' : 'were'} not requested.`,
    );
}

/**
 * The pages that can leave a run incomplete. A fix makes others unclear: a URL that the site has stopped listing,
 * or a copy of the site that has been shut.
 */
function pagesOfRun(facts: ListFacts): number[] {
  const { startedAt, earlier, planned = [], evidence } = facts;
  const revisited = planned.flatMap(({ role, url }) => (role === 'earlier' ? url : []));
  const retired = new Set(unplannedAmong(evidence.listing, revisited));
  const earlierIds = new Set(earlier.map(({ id }) => id));
  return indexesWhere(
    facts,
    ({ served: { at, requested } }) =>
      at >= startedAt &&
      !retired.has(requested) &&
      !earlierIds.has(auditIssueId('duplicate-host', originOf(requested))),
  );
}

export const unclearIndexes = (facts: ListFacts): number[] =>
  indexesWhere(facts, leadUnknown).filter((index) => !facts.issues.issuesAt(index).some(isOpen));

function* unclearPages(facts: ListFacts): AuditResults {
  const { checks } = facts.issues;
  const { listing } = facts.evidence;
  const indexes = unclearIndexes(facts);
  if (indexes[0] === undefined) return;
  const clicks = clicksAt(facts, indexes);
  const tried = new Set(pagesOfRun(facts));
  const failed = indexes.filter((index) => tried.has(index));
  const isTelling =
    failed.length > TELLING_SHARE.pages * tried.size ||
    clicksAt(facts, failed) > TELLING_SHARE.clicks * stakesOf(listing).totalClicks;
  const example = say`${address(facts, listing.list.urls[indexes[0]]!)}: ${leadUnknown(checks.get(indexes[0])!)!.reason}`;
  yield (isTelling ? unknown : unchecked)(
    say`${count(indexes.length, 'page')} that gave no clear result${withClickShare(stakesOf(facts.evidence.listing), clicks)}. For example ${example}`,
  );
}

const FURTHER_ASPECTS = { resources: 'scripts and styles', hreflang: 'hreflang targets', map: 'redirect targets' };

/** What is unknown of pages whose indexability may well be clear. */
function* unclearParts({ issues }: ListFacts): AuditResults {
  const unknowns = [...issues.checks.values()].flatMap((check) => check.unknowns);
  for (const [aspect, name] of Object.entries(FURTHER_ASPECTS)) {
    const same = unknowns.filter((each) => each.aspect === aspect);
    if (same[0]) yield unchecked(say`Some ${name} of ${count(same.length, 'page')}. For example, ${same[0].reason}.`);
  }
}

export function* pageCoverage(facts: ListFacts): AuditResults {
  const { evidence, issues, stopped = [], bot, startedAt } = facts;
  const { checks } = issues;
  if (checks.size === 0) return;
  const good = indexesWhere(facts, showsNoIssue).length;
  const partly = good - indexesWhere(facts, isClean).length;
  const caveat =
    partly > 0 ? `, though ${formatNumber(partly)} could be checked only in part` : ', with no issue found';
  if (good > 0 && checks.size > 1)
    yield passed(
      say`${formatNumber(good)} of the ${count(checks.size, 'checked page')} ${isAre(good)} ${bestState(facts)}${caveat}.`,
    );

  for (const host of stopped) yield unknown(say`Some pages. ${verbatim(describeStop(host), 600)}`);
  yield* unclearPages(facts);
  yield* unclearParts(facts);
  const rest = evidence.listing.list.urls.length - checks.size;
  const restClicks = stakesOf(evidence.listing).totalClicks - clicksAt(facts, [...checks.keys()]);
  if (rest > 0)
    yield unchecked(
      say`${count(rest, 'URL')} that we did not request${withClickShare(stakesOf(facts.evidence.listing), restClicks)}. Only robots.txt was applied to ${rest === 1 ? 'it' : 'them'}.`,
    );
  if (evidence.listing.list.urls.length === 1)
    yield unchecked(say`Any page but the home page: no sitemap, list or link names one.`);
  const earlier = [...checks.values()].map(({ served }) => served.at).filter((at) => at < startedAt);
  if (earlier.length > 0) {
    const oldest = formatUtc(earlier.reduce((a, b) => Math.min(a, b)));
    yield unchecked(
      say`Whether ${count(earlier.length, 'page has', 'pages have')} changed since an earlier check, the oldest on ${oldest}.`,
    );
  }
  const withoutResources = indexesWhere(facts, ({ served }) => served.markup && !served.markup.resources).length;
  if (withoutResources > 0)
    yield unchecked(
      say`The scripts, styles and hreflang of ${count(withoutResources, 'page')}, which were not stored.`,
    );
  if (!pageRulesOf(botNamed(bot)).buildsIndex)
    yield unchecked(say`Whether pages can be indexed: ${botLabel(botNamed(bot))} builds no index.`);
  yield unchecked(say`What pages’ scripts load or change once they run, and scripts and styles on other sites.`);
}

const LINK_STOPS: Record<LinkStop, string> = {
  blocked: 'robots.txt blocks the home page, so its links were not followed',
  'no-rules': 'we did not get robots.txt, and so do not know which links may be followed',
  nofollow: 'the home page is nofollow, so its links were not followed',
};

export function* linkCoverage(facts: AuditFacts): AuditResults {
  const { linkStop, tooDeep, evidence } = facts;
  const { markup, response } = homeCheck(facts).served;
  if (linkStop) return yield unchecked(say`Pages that only links lead to: ${LINK_STOPS[linkStop]}.`);
  if (tooDeep)
    yield unchecked(
      say`Pages more than ${MOST_DEPTH} links deep, such as ${address(facts, tooDeep)}. If such URLs never end, as in a calendar, they waste crawling.`,
    );
  if (stakesOf(evidence.listing).inlinksAt || response?.status !== 200 || response.isBotCheck || !markup?.gist) return;
  const cause = markup.gist.hasScripts ? ' Scripts seem to make them, and we run none.' : '';
  yield unchecked(say`Pages that only links lead to: we found no links to this host in the raw HTML.${cause}`);
}

const PROVES = ['missing-pages-200'];

export function* missingPages(facts: AuditFacts): AuditResults {
  const { missingPage: page } = facts;
  const notTold = unchecked(say`What the site returns for a missing page: a made-up URL gave no clear result.`);
  if (!page?.response) return yield notTold;
  const { requested, response, markup, at } = page;
  if (meansGone(response.status)) return yield passed(say`A made-up URL returns ${response.status}.`, PROVES);

  const { cause, directives } = endOf(page, pageReport(requested, fileInUse(facts), botNamed(facts.bot), undefined, at))
    .indexing!;
  const isGate = response.isBotCheck || cause.kind === 'login-wall' || isLoginAddress(page.url);
  if (response.status !== 200 || isGate) return yield notTold;
  if (directives.some(isBindingNoindex)) return yield passed(say`A made-up URL returns 200 with a noindex.`, PROVES);
  const end = redirectTarget(page);
  yield auditIssue(facts, {
    issue: 'missing-pages-200',
    title: end ? say`a made-up URL redirects to ${address(facts, end)}` : say`a made-up URL shows a page`,
    evidence: [
      say`${address(facts, requested)} returns ${statusesOf(page)}200.`,
      ...(markup?.gist?.hasScripts && !end ? [say`We did not run its scripts, which may add a noindex.`] : []),
    ],
  });
}
