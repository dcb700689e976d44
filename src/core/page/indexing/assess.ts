import type { Bot } from '../../bots/bot';
import { type PageRules, pageRulesOf } from '../../bots/page-rules';
import { runsScripts } from '../../bots/rendering';
import { isLoginAddress } from '../../crawl/gates';
import { type Failure, lockOf, OWN_FAILURES, type Snapshot } from '../../crawl/snapshot';
import { assessCanonical, type Canonical } from './canonical';
import { evidenceOf, isTurnedAway, type PageEvidence, redirectTarget } from './evidence';
import type { Observed } from './facts';
import { type FoundDirective, findDirectives } from './find-directives';
import { findRefresh } from './refresh';
import { type SoftError, softErrorOf } from './soft-404';
import { isLoginWall, isOtherThanTab } from './stand-ins';
import { showsBotCheck } from './visit';

/** The fact that decided. */
export type Cause =
  | { kind: 'status'; status: number }
  | { kind: 'forbidden' | 'doubted' | 'joined-headers'; directive: FoundDirective }
  | { kind: 'login' | 'redirect' | 'refresh' | 'canonical'; url: string }
  | { kind: 'too-many-hops'; limit: number }
  | { kind: 'soft-error'; error: SoftError }
  | { kind: 'other-page' }
  | { kind: 'load-failed' | 'request-failed'; failure: Failure }
  | { kind: 'redirect-loop' | 'bot-check' | 'login-wall' | 'site-locked' | 'maybe-locked' | 'canonical-conflict' }
  | {
      kind:
        | 'nothing-seen'
        | 'headers-unseen'
        | 'tags-unseen'
        | 'tags-cut'
        | 'clear-in-tab'
        | 'clean-as-served'
        | 'clean';
    };

export interface Indexing {
  cause: Cause;
  /** How much of the page we saw. It is the cause where nothing else is. */
  coverage: Cause;
  /** Whose copy of the page the cause was found in. */
  basis: PageEvidence['basis'];
  evidence: PageEvidence;
  directives: FoundDirective[];
  canonical: Canonical;
}

/** These keep a crawler from the page's own tags. */
const OBSTACLES: readonly Cause['kind'][] = [
  'status',
  'login',
  'redirect',
  'too-many-hops',
  'load-failed',
  'redirect-loop',
  'bot-check',
  'login-wall',
  'other-page',
  'soft-error',
  'site-locked',
  'maybe-locked',
];

const STAND_INS: readonly Cause['kind'][] = ['status', 'login-wall', 'other-page', 'soft-error'];

export const wasRead = ({ cause }: Indexing): boolean => !OBSTACLES.includes(cause.kind);

/** Whether the evidence is of the page itself, if only in the user's tab, and not of an error or a login form. */
export function hasContent({ cause, evidence }: Indexing): boolean {
  return !STAND_INS.includes(cause.kind) && (evidence.status ?? 200) < 400;
}

export function hasWholeTags({ coverage: { kind } }: Indexing): boolean {
  return kind === 'clean' || kind === 'clean-as-served' || kind === 'clear-in-tab';
}

/** What keeps a signed-out visitor from reaching the page at all. */
function obstacleAsServed(observed: Observed, { hopLimit }: PageRules): Cause | undefined {
  const { served } = observed;
  if (!served || isTurnedAway(observed)) return undefined;
  if (served.failure === 'redirect-loop') return { kind: 'redirect-loop' };
  if (hopLimit && served.hops.length > hopLimit) return { kind: 'too-many-hops', limit: hopLimit };
  const url = redirectTarget(served);
  return url ? { kind: isLoginAddress(url) ? 'login' : 'redirect', url } : undefined;
}

/** What became of the tab's own request, where ours brought no page. */
function obstacleInTab(observed: Observed): Cause | undefined {
  if (showsBotCheck(observed)) return { kind: 'bot-check' };
  const { navigation, page, served } = observed;
  // A load that fails behind a service worker leaves neither a page nor a record.
  const failure = navigation || page ? navigation?.failure : served?.failure;
  if (failure === 'redirect-loop') return { kind: 'redirect-loop' };
  return failure && !OWN_FAILURES.includes(failure) ? { kind: 'load-failed', failure } : undefined;
}

function statusCause({ status }: PageEvidence): Cause | undefined {
  return status && (status >= 300 || status === 204) && status !== 304 ? { kind: 'status', status } : undefined;
}

function forbiddingCause(directives: readonly FoundDirective[]): Cause | undefined {
  const forbidding = directives.filter(({ forbidsIndexing }) => forbidsIndexing);
  const certain = forbidding.find(({ applies }) => applies === 'yes');
  if (certain) return { kind: 'forbidden', directive: certain };
  const doubted = forbidding.find(({ doubt }) => doubt && doubt !== 'joined');
  if (doubted) return { kind: 'doubted', directive: doubted };
  const joined = forbidding.find(({ doubt }) => doubt === 'joined');
  return joined && { kind: 'joined-headers', directive: joined };
}

/** Signs that a crawler does not get what the tab got. */
function gateBeforeTab(observed: Observed, snapshot: Snapshot): Cause | undefined {
  if (isTurnedAway(observed)) return { kind: 'bot-check' };
  const lock = lockOf(snapshot);
  if (lock === 'site') return { kind: 'site-locked' };
  return lock === 'unknown' ? { kind: 'maybe-locked' } : undefined;
}

/** What returns 200 in a page's place has tags of its own, which say nothing of the page. */
function gateAsServed(observed: Observed): Cause | undefined {
  if (isLoginWall(observed.served!)) return { kind: 'login-wall' };
  if (isOtherThanTab(observed)) return { kind: 'other-page' };
  const error = softErrorOf(observed.served!);
  return error && { kind: 'soft-error', error };
}

function pointingCause(url: string, evidence: PageEvidence, { conflict, targets }: Canonical): Cause | undefined {
  const refresh = findRefresh(url, evidence);
  if (refresh) return { kind: 'refresh', url: refresh };
  if (conflict) return { kind: 'canonical-conflict' };
  return targets[0] ? { kind: 'canonical', url: targets[0] } : undefined;
}

/** Where nothing stops indexing, says how much of the page we saw, since the answer depends on that. */
function causeByCoverage({ served, page, navigation }: Observed, { basis, response, coverage }: PageEvidence): Cause {
  if (served?.failure) return { kind: 'request-failed', failure: served.failure };
  if (!response) return { kind: coverage === 'unread' ? 'nothing-seen' : 'headers-unseen' };
  const isServedAlone = served?.markup && !page && !navigation;
  if (isServedAlone) return { kind: served.markup!.isCut ? 'tags-cut' : 'clean-as-served' };
  if (coverage !== 'whole') return { kind: coverage === 'cut' ? 'tags-cut' : 'tags-unseen' };
  return { kind: basis === 'served' ? 'clean' : 'clear-in-tab' };
}

/** What the page says about indexing, whether or not the bot may crawl it. */
export function assessIndexing(url: string, observed: Observed, snapshot: Snapshot, bot: Bot, now: number): Indexing {
  const rules = pageRulesOf(bot);
  const evidence = evidenceOf(observed);
  const directives = findDirectives(evidence, rules, now, runsScripts(bot));
  const canonical = assessCanonical(url, evidence, rules);
  const isTabsCopy = evidence.basis === 'tab';
  const obstacle = obstacleAsServed(observed, rules);
  const coverage = causeByCoverage(observed, evidence);
  const cause =
    obstacle ??
    (isTabsCopy ? obstacleInTab(observed) : undefined) ??
    statusCause(evidence) ??
    (isTabsCopy ? undefined : gateAsServed(observed)) ??
    forbiddingCause(directives) ??
    (isTabsCopy ? gateBeforeTab(observed, snapshot) : undefined) ??
    pointingCause(url, evidence, canonical) ??
    coverage;
  return {
    cause,
    coverage,
    basis: obstacle ? 'served' : evidence.basis,
    evidence,
    directives,
    canonical,
  };
}
