import type { Bot } from '../../bots/bot';
import { type PageRules, pageRulesOf } from '../../bots/page-rules';
import { isLoginAddress } from '../../crawl/gates';
import { type Failure, lockOf, OWN_FAILURES, type Snapshot } from '../../crawl/snapshot';
import { cite, type Sentence, say } from '../../text/sentence';
import { evidenceOf, isTurnedAway, type PageEvidence, redirectTarget } from './evidence';
import type { Observed } from './facts';
import { type FoundDirective, findDirectives } from './find-directives';
import { MOST_WORDS_OF_BARE_SHELL } from './page-content';
import { assessCanonical, type Canonical, findRefresh } from './pointers';
import { isLoginWall, isOtherThanTab, softErrorOf } from './stand-ins';
import { showsBotCheck, statusInTab } from './visit';

/** What keeps a crawler from the page's own tags. */
type Obstacle =
  | { kind: 'status'; status: number }
  | { kind: 'login' | 'redirect'; url: string }
  | { kind: 'soft-error'; words: Sentence; isDoubt?: boolean }
  | { kind: 'load-failed'; failure: Failure }
  | {
      kind:
        | 'too-many-hops'
        | 'redirect-loop'
        | 'bot-check'
        | 'login-wall'
        | 'other-page'
        | 'site-locked'
        | 'maybe-locked';
    };

type Forbidding = { kind: 'forbidden' | 'doubted' | 'joined-headers'; directive: FoundDirective };

/** How much of the page we saw. */
export type Coverage =
  | 'request-failed'
  | 'nothing-seen'
  | 'headers-unseen'
  | 'tags-unseen'
  | 'tags-cut'
  | 'clear-in-tab'
  | 'clean-as-served'
  | 'clean';

export interface Indexing {
  /** The first fact that a crawler meets, or else the coverage. */
  cause: Obstacle | Forbidding | { kind: 'refresh'; url: string } | { kind: Coverage };
  obstacle?: Obstacle;
  coverage: Coverage;
  /** Whose copy of the page the cause was found in. */
  basis: PageEvidence['basis'];
  /** Whether the evidence is of the page itself, if only in the user's tab, and not of an error or a login form. */
  hasContent: boolean;
  hasWholeTags: boolean;
  evidence: PageEvidence;
  directives: FoundDirective[];
  canonical: Canonical;
}

const STAND_INS: readonly Indexing['cause']['kind'][] = ['status', 'login-wall', 'other-page', 'soft-error'];

/** What keeps a signed-out visitor from reaching the page at all. */
function obstacleAsServed(observed: Observed, { hopLimit }: PageRules): Obstacle | undefined {
  const { served } = observed;
  if (!served || isTurnedAway(observed)) return undefined;
  if (served.failure === 'redirect-loop') return { kind: 'redirect-loop' };
  if (hopLimit && served.hops.length > hopLimit) return { kind: 'too-many-hops' };
  const url = redirectTarget(served);
  return url ? { kind: isLoginAddress(url) ? 'login' : 'redirect', url } : undefined;
}

/** What became of the tab's own request, where ours brought no page. */
function obstacleInTab(observed: Observed): Obstacle | undefined {
  if (showsBotCheck(observed)) return { kind: 'bot-check' };
  const { navigation, page, served } = observed;
  // A load that fails behind a service worker leaves neither a page nor a record.
  const failure = navigation || page ? navigation?.failure : served?.failure;
  if (failure === 'redirect-loop') return { kind: 'redirect-loop' };
  return failure && !OWN_FAILURES.includes(failure) ? { kind: 'load-failed', failure } : undefined;
}

function statusCause({ status }: PageEvidence): Obstacle | undefined {
  return status && (status >= 300 || status === 204) && status !== 304 ? { kind: 'status', status } : undefined;
}

function forbiddingCause(directives: readonly FoundDirective[]): Forbidding | undefined {
  const forbidding = directives.filter(({ forbidsIndexing }) => forbidsIndexing);
  const certain = forbidding.find(({ applies }) => applies === 'yes');
  if (certain) return { kind: 'forbidden', directive: certain };
  const doubted = forbidding.find(({ doubt }) => doubt && doubt !== 'joined');
  if (doubted) return { kind: 'doubted', directive: doubted };
  const joined = forbidding.find(({ doubt }) => doubt === 'joined');
  return joined && { kind: 'joined-headers', directive: joined };
}

function softErrorInTab(observed: Observed): Obstacle | undefined {
  const message = (statusInTab(observed) ?? 200) === 200 && observed.page?.errorMessage;
  return message ? { kind: 'soft-error', words: say`says ${cite(message)} in this tab` } : undefined;
}

/** Signs that a crawler does not get what the tab got. */
function gateBeforeTab(observed: Observed, snapshot: Snapshot): Obstacle | undefined {
  if (isTurnedAway(observed)) return { kind: 'bot-check' };
  const lock = lockOf(snapshot);
  if (lock === 'site') return { kind: 'site-locked' };
  return lock === 'unknown' ? { kind: 'maybe-locked' } : undefined;
}

/** What returns 200 in a page's place has tags of its own, which say nothing of the page. */
function gateAsServed(observed: Observed): Obstacle | undefined {
  if (isLoginWall(observed.served!)) return { kind: 'login-wall' };
  if (isOtherThanTab(observed)) return { kind: 'other-page' };
  const error = softErrorOf(observed.served!);
  if (error) return { kind: 'soft-error', ...error };
  // Only the tab shows what scripts make of an empty shell.
  const words = observed.served!.markup?.size?.words;
  return words !== undefined && words <= MOST_WORDS_OF_BARE_SHELL ? softErrorInTab(observed) : undefined;
}

function coverageOf({ served, page, navigation }: Observed, { basis, response, coverage }: PageEvidence): Coverage {
  if (served?.failure) return 'request-failed';
  if (!response) return coverage === 'unread' ? 'nothing-seen' : 'headers-unseen';
  const isServedAlone = served?.markup && !page && !navigation;
  if (isServedAlone) return served.markup!.isCut ? 'tags-cut' : 'clean-as-served';
  if (coverage !== 'whole') return coverage === 'cut' ? 'tags-cut' : 'tags-unseen';
  return basis === 'served' ? 'clean' : 'clear-in-tab';
}

/** What the page says about indexing, whether or not the bot may crawl it. */
export function assessIndexing(url: string, observed: Observed, snapshot: Snapshot, bot: Bot, now: number): Indexing {
  const rules = pageRulesOf(bot);
  const evidence = evidenceOf(observed);
  const directives = findDirectives(evidence, rules, now);
  const forbidding = forbiddingCause(directives);
  const onTheWay = obstacleAsServed(observed, rules);
  const atThePage =
    evidence.basis === 'served'
      ? (statusCause(evidence) ?? gateAsServed(observed))
      : (obstacleInTab(observed) ??
        statusCause(evidence) ??
        softErrorInTab(observed) ??
        (forbidding ? undefined : gateBeforeTab(observed, snapshot)));
  const obstacle = onTheWay ?? atThePage;
  const refresh = findRefresh(url, evidence);
  const coverage = coverageOf(observed, evidence);
  const cause = obstacle ?? forbidding ?? (refresh ? { kind: 'refresh' as const, url: refresh } : { kind: coverage });
  return {
    cause,
    obstacle,
    coverage,
    basis: onTheWay ? 'served' : evidence.basis,
    hasContent: !STAND_INS.includes(cause.kind) && (evidence.status ?? 200) < 400,
    hasWholeTags: coverage === 'clean' || coverage === 'clean-as-served' || coverage === 'clear-in-tab',
    evidence,
    directives,
    canonical: assessCanonical(url, evidence, rules),
  };
}

/** For a fact that only the tab's copy shows. */
export function inTabsCopy({ basis, evidence }: Indexing, words = ', in this tab’s copy'): string {
  return basis === 'tab' && (evidence.coverage !== 'unread' || evidence.response) ? words : '';
}
