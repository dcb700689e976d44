// What to do about a URL, from its verdict, its page, and what the sources say of it.
import type { Bot } from '../bots/bot';
import { GOOGLEBOT } from '../bots/lookup';
import { pageRulesOf } from '../bots/page-rules';
import { meansGone } from '../crawl/snapshot';
import type { IndexingIssue } from '../import/sheets/indexing-issue';
import type { ListState } from './judge-list';
import type { PageAnswer } from './page-answer';

/** `fix`: harm is shown. `look`: it may be meant, or we could not tell. */
export type Urgency = 'fix' | 'look' | 'none';

/** The most urgent first. */
export const ADVICE = {
  'blocked-with-clicks': ['fix', 'Blocked but has clicks: allow it, or unblock it and add noindex'],
  'indexed-though-blocked': ['fix', 'Indexed though blocked: allow it, or unblock it and add noindex'],
  'show-noindex': ['fix', 'Unblock it, so that its noindex is seen'],
  'show-status': ['fix', 'Unblock it, so that its redirect or 404 is seen'],
  'redirects-to-blocked': ['fix', 'Redirects to a blocked URL: allow that, or redirect elsewhere'],
  'losing-clicks': ['fix', 'Has clicks, but cannot be indexed: restore it, or redirect it'],
  'submitted-not-indexable': ['fix', 'In a sitemap, but cannot be indexed: mend it, or take it out'],
  'submitted-blocked': ['fix', 'In a sitemap, but blocked: allow it, or take it out'],
  'mend-error': ['fix', 'Mend the error'],
  'foreign-canonical': ['look', 'Its canonical is on another host: correct it, unless that is meant'],
  'submitted-elsewhere': ['look', 'In a sitemap, but points elsewhere: list that URL instead'],
  'still-blocked': ['look', 'Still blocked: allow it, if it should be in search'],
  'hidden-noindex': ['look', 'The block hides its noindex: unblock it, if it shows in search'],
  'open-it': ['look', 'Open the page, and see what the popup says'],
  'check-again': ['look', 'Could not tell: check it again later'],
  'check-redirects': ['look', 'No longer blocked, unless it redirects: check the page'],
  'no-longer-blocked': ['none', 'No longer blocked: validate the fix in Search Console'],
  'nothing-if-meant': ['none', 'Nothing, if that is meant'],
  nothing: ['none', 'Nothing'],
} as const satisfies Record<string, [Urgency, string]>;

export type Advice = keyof typeof ADVICE;

export const ALL_ADVICE = Object.keys(ADVICE) as Advice[];

export const urgencyOf = (advice: Advice): Urgency => ADVICE[advice][0];

export const adviceLabel = (advice: Advice): string => ADVICE[advice][1];

export interface UrlFacts {
  state: ListState;
  /** Whether the rule that blocks it is marked as intended. */
  isIntended?: boolean;
  answer?: PageAnswer;
  hasClicks: boolean;
  isInSitemap: boolean;
  /** The Search Console report that lists it. */
  issue?: IndexingIssue;
}

const isGone = ({ status }: PageAnswer): boolean => meansGone(status ?? 0);

function forBlocked({ answer, hasClicks, isInSitemap, issue }: UrlFacts): Advice {
  const isIndexed = hasClicks || issue === 'indexed-though-blocked';
  if (isIndexed && answer && (answer.finalUrl || isGone(answer))) return 'show-status';
  if (isIndexed && answer?.hasNoindex) return 'show-noindex';
  if (isIndexed) return hasClicks ? 'blocked-with-clicks' : 'indexed-though-blocked';
  if (isInSitemap) return 'submitted-blocked';
  // Search Console says that it is not indexed, so an unseen noindex does no harm.
  if (issue) return 'still-blocked';
  return answer?.hasNoindex && !answer.finalUrl ? 'hidden-noindex' : 'nothing-if-meant';
}

function forCrawled(answer: PageAnswer, { hasClicks, isInSitemap }: UrlFacts): Advice {
  const keptOut = (otherwise: Advice): Advice =>
    isInSitemap ? 'submitted-not-indexable' : hasClicks ? 'losing-clicks' : otherwise;
  const elsewhere = isInSitemap ? 'submitted-elsewhere' : 'nothing';
  switch (answer.verdict) {
    case 'blocked':
    case 'unknown':
      return 'check-again';
    case 'redirects-to-blocked':
      return 'redirects-to-blocked';
    case 'error':
      return isGone(answer) && !answer.finalUrl ? keptOut('nothing-if-meant') : 'mend-error';
    case 'noindex':
    case 'login':
      return keptOut('nothing-if-meant');
    case 'doubtful':
      return 'open-it';
    case 'canonical-elsewhere':
      return answer.hasCanonicalOnOtherHost ? 'foreign-canonical' : elsewhere;
    case 'redirect':
      return elsewhere;
    case 'indexable':
      return 'nothing';
  }
}

/** Undefined where there is nothing to go by: the page is not checked, and Search Console does not list it. */
export function adviceFor(given: UrlFacts, bot: Bot): Advice | undefined {
  const facts = bot.name === GOOGLEBOT.name ? given : { ...given, issue: undefined };
  const { state, answer, issue } = facts;
  if (!answer && !issue) return undefined;
  if (facts.isIntended) return 'nothing';
  // The block on any other kind of bot may be the site's opt-out from AI.
  if (bot.purpose !== 'search' && (state === 'blocked' || answer?.verdict === 'redirects-to-blocked'))
    return 'nothing-if-meant';
  if (state === 'blocked') return forBlocked(facts);
  // Search Console also calls a URL blocked that redirects to a blocked one.
  if (!answer) return state === 'allowed' ? 'check-redirects' : 'check-again';
  const advice = forCrawled(
    answer,
    pageRulesOf(bot).buildsIndex ? facts : { ...facts, hasClicks: false, isInSitemap: false },
  );
  if (!issue || urgencyOf(advice) !== 'none') return advice;
  return state === 'allowed' ? 'no-longer-blocked' : 'check-again';
}
