import { PURPOSES } from '../bots/bot';
import { GOOGLEBOT } from '../bots/lookup';
import { fileOrEmpty } from '../compare/versions';
import type { FileStatus } from '../crawl/file-status';
import type { Outcome } from '../crawl/snapshot';
import type { Stance } from '../explain/ai-stance';
import { AI_PURPOSES, aiStance, describeStance } from '../explain/ai-stance';
import { isKeptOut } from '../explain/site-closure';
import { hostOf } from '../urls/web-url';
import { describeAnswer, describeEvent, gravestFirst } from './event-wording';
import type { Period, SiteEvent } from './events';
import { isUnseen, ongoing } from './events';
import type { Version, Watch, WatchOptions } from './history';
import { knownOutcome } from './history';
import type { KeyPage } from './key-pages';
import type { JudgedKeyUrl, KeyUrl } from './key-urls';
import { judgeKeyUrls } from './key-urls';
import { countKeyPages, describeKeyPages } from './page-wording';
import type { CheckState } from './schedule';

/** Worst first, which is the board's order. */
const SITE_STATES = [
  'key-urls-fail',
  'outage',
  'pages-fail',
  'alternation',
  'intermittent',
  'check-failed',
  'changed',
  'was-down',
  'closed',
  'no-answer',
  'not-shown',
  'unchecked',
  'no-file',
  'fine',
] as const;

export type SiteState = (typeof SITE_STATES)[number];

/** The board's AI and key URL columns. */
export interface RuleFacts {
  /** Undefined where the rules are not known. */
  stances?: Stance[];
  keyUrls: JudgedKeyUrl['result'][];
}

/** What the newest version of a site says. It is slow to work out, and stays the same from check to check. */
export interface FileFacts extends RuleFacts {
  status: FileStatus;
  answer: string;
  seenAt: number;
  isClosed: boolean;
  /** The file is withheld, and `stances` and `keyUrls` come from the user's copy. */
  isByOwnCopy?: true;
}

export function ruleFacts(outcome: Outcome | undefined, keyUrls: readonly KeyUrl[]): RuleFacts {
  return {
    stances: outcome && aiStance(fileOrEmpty(outcome)),
    keyUrls: judgeKeyUrls(keyUrls, outcome).map(({ result }) => result),
  };
}

export function fileFacts(version: Version, keyUrls: readonly KeyUrl[]): FileFacts {
  const outcome = knownOutcome(version);
  return {
    status: version.status,
    answer: describeAnswer(version),
    seenAt: version.lastSeen,
    isClosed: outcome !== undefined && isKeptOut(fileOrEmpty(outcome), GOOGLEBOT),
    ...ruleFacts(outcome, keyUrls),
  };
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
  facts?: FileFacts;
  pages: KeyPage[];
  events: SiteEvent[];
  /** The gravest event that the user has not looked at. */
  news?: SiteEvent;
}

/** A turn back to the file is the end of an outage. */
function wasOnlyDown(unseen: readonly SiteEvent[]): boolean {
  const kinds = unseen.filter((event) => event.kind !== 'turn' || event.to.status !== 'file').map(({ kind }) => kind);
  return kinds.length > 0 && kinds.every((kind) => kind === 'outage' || kind === 'intermittent');
}

/** The ongoing event that decides a row's state. */
function gravestPeriod(events: readonly SiteEvent[]): Period | undefined {
  return ongoing(events, 'outage')[0] ?? ongoing(events, 'alternation')[0] ?? ongoing(events, 'intermittent')[0];
}

function stateOf(
  { facts, pages, events, isUnseen, seemsOffline, error }: Omit<SiteRow, 'state'>,
  unseen: readonly SiteEvent[],
): SiteState {
  const period = gravestPeriod(events);
  if (period && period.kind !== 'intermittent') return period.kind;
  if (facts?.keyUrls.includes('fails')) return 'key-urls-fail';
  if (pages.some(({ fault }) => fault)) return 'pages-fail';
  if (period) return period.kind;
  if (error !== undefined) return 'check-failed';
  if (isUnseen) return wasOnlyDown(unseen) ? 'was-down' : 'changed';
  if (seemsOffline) return 'no-answer';
  if (!facts) return 'unchecked';
  switch (facts.status) {
    case 'file':
      return facts.isClosed ? 'closed' : 'fine';
    case 'none':
    case 'web-page':
      return 'no-file';
    case 'withheld':
    case 'failing':
      return 'not-shown';
  }
}

export function siteRow(
  watch: Watch,
  check: CheckState | undefined,
  events: SiteEvent[],
  facts: FileFacts | undefined,
  pages: KeyPage[] = [],
): SiteRow {
  const { origin, unseenChangeAt, label, skipsPages } = watch;
  const unseen = events.filter((event) => isUnseen(event, watch));
  const changedAt = events.findLast(({ kind }) => kind === 'change' || kind === 'turn')?.at ?? 0;
  const seemsOffline = check?.retryAt !== undefined;
  const checkedAt = check?.checkedAt || (facts?.seenAt ?? 0);
  const row = {
    origin,
    label,
    skipsPages,
    isUnseen: unseenChangeAt > 0,
    news: gravestFirst(unseen)[0],
    checkedAt,
    changedAt,
    seemsOffline,
    isWaiting: check?.isWanted === true && !seemsOffline,
    error: check?.error?.message,
    facts,
    pages,
    events,
  };
  return { ...row, state: stateOf(row, unseen) };
}

export function troubleFirst(a: SiteRow, b: SiteRow): number {
  return (
    SITE_STATES.indexOf(a.state) - SITE_STATES.indexOf(b.state) ||
    Number(b.isUnseen) - Number(a.isUnseen) ||
    hostOf(a.origin).localeCompare(hostOf(b.origin))
  );
}

export const SITE_STATE_LABELS: Record<SiteState, string> = {
  'key-urls-fail': 'Key URLs fail',
  outage: 'Outage',
  'pages-fail': 'Key pages fail',
  intermittent: 'Unreliable',
  alternation: 'Switching files',
  'check-failed': 'Check failed',
  changed: 'Changed',
  'was-down': 'Was down',
  'no-answer': 'No answer',
  'not-shown': 'File not seen',
  unchecked: 'Not checked yet',
  closed: 'Blocks Googlebot',
  'no-file': 'No robots.txt',
  fine: 'Fine',
};

const brokeKeyUrls = (event: SiteEvent): boolean =>
  event.kind === 'change' && event.keyUrls.blocked + event.keyUrls.allowed > 0;

/** The reason for a row's state. */
export function describeRow({ state, events, facts, pages, news, error }: SiteRow): string {
  if (state === 'pages-fail') return describeKeyPages(pages);
  if (state === 'check-failed') return `The fault is in this browser, not the site: ${error}`;
  const event = (state === 'key-urls-fail' ? events.findLast(brokeKeyUrls) : gravestPeriod(events)) ?? news;
  if (event) return describeEvent(event);
  return state === 'not-shown' || state === 'no-file' ? facts!.answer : '';
}

export const BOARD_COLUMNS = [
  'Site',
  'State',
  'Detail',
  'Unseen',
  'Last check',
  'Last change',
  ...AI_PURPOSES.map((each) => PURPOSES[each]),
  'Key URLs that hold',
  'Key URLs',
  'AI bots and key URLs judged by',
  'Key pages',
];

export function boardCells(row: SiteRow): (string | number)[] {
  const { origin, state, isUnseen, checkedAt, changedAt, facts } = row;
  const time = (at: number): string => (at ? new Date(at).toISOString() : '');
  const keyUrls = facts?.keyUrls ?? [];
  return [
    origin,
    SITE_STATE_LABELS[state],
    describeRow(row),
    isUnseen ? 'yes' : 'no',
    time(checkedAt),
    time(changedAt),
    ...AI_PURPOSES.map((_, at) => (facts?.stances ? describeStance(facts.stances[at]!) : '')),
    keyUrls.includes('unknown') ? '' : keyUrls.filter((result) => result === 'holds').length,
    keyUrls.length,
    facts?.isByOwnCopy ? 'Your copy of robots.txt' : facts?.stances ? 'The live site' : '',
    row.skipsPages ? 'not watched' : countKeyPages(row.pages),
  ];
}
