// A watched site's row. Its state and its words come from what is true now, and from what the user has not seen yet.
import { describeBasis, type LogRefusals } from '../logs/log-refusals';
import { count, listSome } from '../text/format';
import { capitalised, joinSentences } from '../text/join-sentences';
import { cite, type Sentence, say, verbatim } from '../text/sentence';
import { hostOf } from '../urls/web-url';
import {
  afterImpact,
  describeEventInRow,
  describeFailing,
  describeRedirect,
  isFix,
  mostSevereFirst,
} from './event-wording';
import type { ChangeEvent, Period, SiteEvent } from './events';
import { isDowntime, isUnseen, ongoing } from './events';
import type { FileFacts } from './file-facts';
import type { Watch, WatchOptions } from './history';
import { HOME, type KeyPage } from './key-pages';
import type { NetChange } from './net-change';
import { describeKeyPages } from './page-wording';
import { standingRefusals } from './refused-bots';
import type { CheckState } from './schedule';

const STATES_TO_LOOK_AT = [
  'key-urls-fail',
  'outage',
  'pages-fail',
  'alternation',
  'intermittent',
  'check-failed',
  'changed',
  'was-down',
] as const;

/** Worst first, which is the board's order. */
const SITE_STATES = [
  ...STATES_TO_LOOK_AT,
  'fixed',
  'closed',
  'bots-refused',
  'no-answer',
  'not-shown',
  'pages-unknown',
  'unchecked',
  'no-file',
  'closed-as-intended',
  'fine',
] as const;

export type SiteState = (typeof SITE_STATES)[number];

/** What a row is made from. */
export interface SiteFacts {
  watch: Watch;
  check?: CheckState;
  events: SiteEvent[];
  facts?: FileFacts;
  pages?: KeyPage[];
  /** Of `changesToSum`. */
  net?: NetChange;
  refusals?: LogRefusals;
}

export interface SiteRow extends WatchOptions {
  origin: string;
  state: SiteState;
  isUnseen: boolean;
  /** 0 where there has been none. */
  checkedAt: number;
  changedAt: number;
  /** No site answered at the last try. */
  seemsOffline: boolean;
  /** It is being checked, or is about to be. */
  isWaiting: boolean;
  /** Why the last try broke on our side. */
  error?: string;
  /** The other host that robots.txt redirects to. */
  redirectsTo?: string;
  facts?: FileFacts;
  net?: NetChange;
  /** The bots that robots.txt does not block, and that the server refuses. */
  refusals?: LogRefusals;
  pages: KeyPage[];
  events: SiteEvent[];
  /** The most severe thing that the user has not looked at, and that still holds. */
  news?: SiteEvent;
}

/** The unseen changes. Where there is none and key URLs fail, the last change, which may say what they cost. */
export function changesToSum({ watch, events, facts }: SiteFacts): ChangeEvent[] {
  const changes = events.filter((event) => event.kind === 'change');
  const unseen = changes.filter((event) => isUnseen(event, watch));
  return unseen.length === 0 && facts?.keyUrls.includes('fails') ? changes.slice(-1) : unseen;
}

/** Without what later events have overtaken. The changes count as one. */
function standingNews({ watch, check, events, facts, net }: SiteFacts): SiteEvent[] {
  const unseen = events.filter((event) => isUnseen(event, watch));
  const lastOf = (kind: SiteEvent['kind']): SiteEvent | undefined => unseen.findLast((event) => event.kind === kind);
  return unseen.flatMap((event): SiteEvent | [] => {
    if (event !== lastOf(event.kind)) return [];
    switch (event.kind) {
      case 'change':
        return net?.change ? { kind: 'change', origin: event.origin, at: event.at, ...net.change } : [];
      case 'turn':
        return event.to.status === facts?.status ? event : [];
      case 'redirect':
        return event.host === check?.redirectsTo ? event : [];
      case 'pages':
        return isFix(event) ? event : [];
      default:
        return event;
    }
  });
}

/** The ongoing event that decides a row's state. */
function worstPeriod(events: readonly SiteEvent[]): Period | undefined {
  return ongoing(events, 'outage')[0] ?? ongoing(events, 'alternation')[0] ?? ongoing(events, 'intermittent')[0];
}

function stateOf(row: Omit<SiteRow, 'state'>): SiteState {
  const { facts, pages, events, net, news, seemsOffline, error, refusals } = row;
  const period = worstPeriod(events);
  if (period && period.kind !== 'intermittent') return period.kind;
  if (facts?.keyUrls.includes('fails')) return 'key-urls-fail';
  if (pages.some(({ fault, breaks }) => fault && breaks.length > 0)) return 'pages-fail';
  if (period) return period.kind;
  if (error !== undefined) return 'check-failed';
  if (news && !isFix(news)) return isDowntime(news) ? 'was-down' : 'changed';
  // A green state beside the refused bots would say that they are let in again.
  if ((news || net?.isUndone) && !refusals) return 'fixed';
  if (seemsOffline) return 'no-answer';
  // A page that has always been so must not hide the news above.
  if (pages.some(({ fault }) => fault)) return 'pages-fail';
  if (!facts) return 'unchecked';
  switch (facts.status) {
    case 'file':
      if (facts.isClosedAsIntended) return 'closed-as-intended';
      if (facts.isClosed) return 'closed';
      if (refusals) return 'bots-refused';
      return pages.some(({ isUnsure }) => isUnsure) ? 'pages-unknown' : 'fine';
    case 'none':
    case 'web-page':
      return 'no-file';
    case 'withheld':
    case 'failing':
      return 'not-shown';
  }
}

export function siteRow(site: SiteFacts): SiteRow {
  const { watch, check, events, facts, net } = site;
  const isDown = ongoing(events, 'outage').length > 0;
  const pages = (site.pages ?? []).map((page): KeyPage => {
    // No page is requested during an outage, so what is known of them is from before it.
    if (isDown) return { ...page, isUnsure: true };
    // Nor is a blocked one, so only the file shows its issue.
    const isBlocked = page.path === HOME && facts?.isHomeBlocked;
    return isBlocked ? { ...page, fault: { kind: 'blocked' }, isUnsure: undefined, breaks: [] } : page;
  });
  const { origin, unseenChangeAt, label, skipsPages } = watch;
  const seemsOffline = check?.retryAt !== undefined;
  const standing = mostSevereFirst(standingNews(site));
  const row = {
    origin,
    label,
    skipsPages,
    isUnseen: unseenChangeAt > 0,
    // A change that stands matters more than an outage that is over.
    news: standing.find((event) => !isDowntime(event) && !isFix(event)) ?? standing[0],
    checkedAt: check?.checkedAt || (facts?.seenAt ?? 0),
    changedAt: events.findLast((event) => event.kind === 'change' || (event.kind === 'turn' && !event.isMend))?.at ?? 0,
    seemsOffline,
    isWaiting: check?.isWanted === true && !seemsOffline,
    error: check?.error?.message,
    redirectsTo: check?.redirectsTo || undefined,
    facts,
    net,
    refusals: standingRefusals(site.refusals, facts?.access),
    pages,
    events,
  };
  return { ...row, state: stateOf(row) };
}

/** The row as the site itself stands, whatever the user has seen and whatever went wrong in this browser. */
export function withoutNews(row: SiteRow): SiteRow {
  const bare = { ...row, news: undefined, net: undefined, error: undefined, seemsOffline: false };
  return { ...bare, state: stateOf(bare) };
}

export const labelsOf = (rows: readonly SiteRow[]): string[] =>
  [...new Set(rows.flatMap(({ label }) => label ?? []))].sort();

/** Whether a change blocks listed URLs that had clicks or other visits. */
export const costsVisits = ({ net }: SiteRow): boolean => net?.change?.harm?.weight !== undefined;

export const needsALook = ({ state }: SiteRow): boolean => STATES_TO_LOOK_AT.some((each) => each === state);

export function worstSiteFirst(a: SiteRow, b: SiteRow): number {
  return (
    Number(costsVisits(b)) - Number(costsVisits(a)) ||
    SITE_STATES.indexOf(a.state) - SITE_STATES.indexOf(b.state) ||
    Number(b.isUnseen) - Number(a.isUnseen) ||
    hostOf(a.origin).localeCompare(hostOf(b.origin))
  );
}

export const SITE_STATE_LABELS: Record<SiteState, string> = {
  'key-urls-fail': 'Key URLs fail',
  outage: 'Outage',
  'pages-fail': 'Key URLs fail',
  intermittent: 'Unreliable',
  alternation: 'Switching files',
  'check-failed': 'Check failed',
  changed: 'Changed',
  'was-down': 'Was down',
  fixed: 'Fixed',
  'no-answer': 'No response',
  'not-shown': 'robots.txt unknown',
  unchecked: 'Not checked yet',
  closed: 'Blocks Googlebot',
  'bots-refused': 'Bots refused',
  'pages-unknown': 'Key URLs unknown',
  'closed-as-intended': 'Blocked, as intended',
  'no-file': 'No robots.txt',
  fine: 'No issues',
};

/** Every word must be in the site's address, its label or its state. */
export function fitsSearch({ origin, label = '', state }: SiteRow, search: string): boolean {
  const text = `${origin} ${label} ${SITE_STATE_LABELS[state]}`.toLowerCase();
  return search
    .toLowerCase()
    .split(/\s+/)
    .every((word) => text.includes(word));
}

function describeLost({ count: rules, first }: NonNullable<NetChange['lostRules']>): Sentence {
  const others = rules > 1 ? ` and ${count(rules - 1, 'more rule')}` : '';
  return say`${cite(first)}${others} went with it`;
}

function describeFailingKeyUrls({ isClosed, failing }: FileFacts): Sentence {
  if (isClosed && failing.blocked > 0) return say`the whole site is blocked for Googlebot`;
  const words = describeFailing(failing, 'not blocked');
  return words ? [words] : [];
}

function reasonFor({ state, events, facts, pages, net, news, error }: SiteRow): Sentence | undefined {
  switch (state) {
    case 'check-failed':
      return say`The error is in this browser, not the site: ${verbatim(error!, 500)}`;
    case 'key-urls-fail':
      return capitalised(afterImpact(net?.change?.harm, describeFailingKeyUrls(facts!)));
    case 'pages-fail':
      return afterImpact(net?.change?.harm, describeKeyPages(pages));
    case 'fixed':
      return news ? describeEventInRow(news) : say`it changed, and is back as it was`;
    case 'not-shown':
    case 'no-file':
      return [facts!.answer];
    default: {
      const event = worstPeriod(events) ?? news;
      return event && joinSentences([describeEventInRow(event), net?.lostRules && describeLost(net.lostRules)], '; ');
    }
  }
}

function describeRefusals(refusals: LogRefusals): Sentence {
  return say`the server refuses ${listSome(refusals.bots, refusals.bots.length)}, ${describeBasis(refusals)}`;
}

/** The reason for a row's state. Empty where the state says it all. */
export function describeRow(row: SiteRow): Sentence {
  const isRedirectTheReason = row.state === 'changed' && row.news?.kind === 'redirect';
  const redirect = row.redirectsTo && !isRedirectTheReason ? describeRedirect(row.redirectsTo) : undefined;
  return joinSentences([reasonFor(row), redirect, row.refusals && describeRefusals(row.refusals)], '; ');
}
