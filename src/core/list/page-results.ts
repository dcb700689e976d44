// What the issues of a list come to: for each row of the table, and in all.

import type { Failure } from '../crawl/snapshot';
import { CATALOGUE } from '../issues/catalogue';
import { pageEntry } from '../issues/page-issues';
import { endOf, pageReport } from '../page/checks/page-report';
import { statusesOf } from '../page/indexing/evidence';
import { INDEXABILITY_LABELS, type Indexability } from '../page/page-check';
import type { StoredCheck } from '../page/stored-check';
import { count, formatNumber } from '../text/format';
import { plainText } from '../text/sentence';
import { mayRequest } from '../urls/may-act';
import { GOOGLE_STATUSES, type GoogleStatus, googleStatusOf } from './google-status';
import { decisionAt } from './judge-list';
import { isOpen, type ListIssues, type SiteEvidence, type UrlIssue } from './list-issues';
import type { Results } from './results';
import { googleReasonOf, stakesOf, trustAt } from './stakes';

/** Results, with one bot's issues. */
export interface CheckedResults extends Results {
  pages: ListIssues & SiteEvidence;
}

/** Whether more is known than robots.txt says: a page has been checked, or Search Console lists one. */
export const knowsPages = ({ pages, parts }: CheckedResults): boolean =>
  pages.checks.size > 0 || parts.some(googleReasonOf);

/** Indexability, with the two commonest reasons against it set apart. */
export const PAGE_RESULTS = {
  indexable: 'Indexable',
  crawlable: 'Crawlable',
  blocked: 'Blocked',
  redirect: 'Redirect',
  'non-indexable': 'Other non-indexable',
  unknown: 'Unknown',
};

export type PageResult = keyof typeof PAGE_RESULTS;

export function pageResultOf(check: StoredCheck | undefined): PageResult | undefined {
  if (!check || check.indexability === 'not-checked') return undefined;
  if (check.indexability !== 'non-indexable') return check.indexability;
  if (check.issues.some(({ id }) => pageEntry(id).aspect === 'robots')) return 'blocked';
  return check.served.hops.length > 0 ? 'redirect' : 'non-indexable';
}

/** `skipped`: its URL shows that a request may change something. */
type PageState = Indexability | 'skipped';

export const PAGE_STATE_LABELS: Record<PageState, string> = { ...INDEXABILITY_LABELS, skipped: 'Unknown: skipped' };

export function pageStateAt(results: CheckedResults, index: number): PageState {
  const check = results.pages.checks.get(index);
  if (check) return check.indexability;
  if (decisionAt(results.pages.verdicts, index).state === 'blocked') return 'non-indexable';
  return mayRequest(results.list.urls[index]!, trustAt(results, index)) ? 'not-checked' : 'skipped';
}

export interface PageOutcome {
  state: PageState;
  reason: string;
  issues: (Pick<UrlIssue, 'id' | 'severity' | 'isIntended'> & { detail: string })[];
  /** What could not be told, where `reason` says something else. */
  unknown?: string;
  whatToDo: string;
  /** Set where Search Console lists the URL. */
  google?: GoogleStatus;
  googleReason?: string;
  /** Set where we held back a request, for the URL or for its redirect, that a click may make. */
  isHeldBack: boolean;
  response?: ReturnType<typeof responseAt>;
}

const NO_STATUS: Partial<Record<Failure, string>> = { 'redirect-loop': 'loop', 'may-act': 'not requested' };

/** What a request brought. */
function responseAt({ pages }: CheckedResults, index: number) {
  const { served } = pages.checks.get(index) ?? {};
  if (!served) return undefined;
  const { requested, url, at, response, failure } = served;
  const file = pages.files.get(decisionAt(pages.verdicts, index).origin);
  const indexing = file && endOf(served, pageReport(requested, file, pages.verdicts.bot, undefined, at)).indexing;
  const binding = indexing?.directives.filter(({ applies }) => applies === 'yes') ?? [];
  return {
    checkedAt: at,
    status: response?.status,
    /** "301 → 302 → 200" */
    statuses: statusesOf(served) + (response?.status ?? NO_STATUS[failure!] ?? 'no response'),
    hops: served.hops.length,
    finalUrl: url === requested ? undefined : url,
    directives: binding.map(({ text }) => text).join(', '),
    canonical: indexing?.canonical.targets[0] ?? indexing?.canonical.claims.find(({ ignored }) => !ignored)?.url,
  };
}

const SKIPPED = 'a request may change something, such as a logout or a one-time link';

/** A row's issues as the table and the CSV lead with them: the one that gives its `reason`, and then the worst first. */
export function leadFirst({ issues, reason }: Pick<PageOutcome, 'issues' | 'reason'>): PageOutcome['issues'] {
  return issues.toSorted((a, b) => Number(b.detail === reason) - Number(a.detail === reason));
}

function whatToDo(outcome: Omit<PageOutcome, 'whatToDo'>, check: StoredCheck | undefined): string {
  const { state, issues, unknown, isHeldBack, google } = outcome;
  const ordered = leadFirst(outcome);
  const open = ordered.find(isOpen);
  const isGoogleBlock = google === 'still-blocked' || google === 'indexed-though-blocked';
  if (open && !(open.id === 'blocked' && isGoogleBlock)) {
    const { name, fix } = pageEntry(open.id);
    return open === ordered[0] ? fix : `${name}: ${fix}`;
  }
  if (google && google !== 'still-holds' && google !== 'other-issue') return GOOGLE_STATUSES[google];
  if (check?.isRefusedInLog) return CATALOGUE['bot-refused'].fix;
  if (isHeldBack) return 'Check the page, if that is safe';
  if (state === 'unknown') return 'Check it again later';
  if (unknown) return 'Partly unknown';
  if (check?.passes.some(({ aspect }) => aspect === 'map')) return 'No action: it ends where the map says';
  if (issues.length > 0) return issues[0]!.isIntended ? 'Marked as intended' : 'No action, if that is meant';
  if (state === 'non-indexable') return 'No issues: its noindex is right, as it is no page';
  return state === 'not-checked' ? '' : 'No issues';
}

export function outcomeAt(results: CheckedResults, index: number): PageOutcome {
  const check = results.pages.checks.get(index);
  const state = pageStateAt(results, index);
  const issues = results.pages
    .issuesAt(index)
    .map(({ id, detail, severity, isIntended }) => ({ id, detail: plainText(detail), severity, isIntended }));
  const reason = check ? plainText(check.reason) : state === 'skipped' ? SKIPPED : (issues[0]?.detail ?? '');
  const google = googleStatusOf(results.pages, index);
  const outcome = {
    state,
    reason,
    issues,
    unknown: check?.unknowns.map((each) => plainText(each.reason)).find((text) => text !== reason),
    google,
    googleReason: google && stakesOf(results).googleReasonAt(index)!.text,
    isHeldBack: state === 'skipped' || check?.served.failure === 'may-act',
    response: responseAt(results, index),
  };
  return { ...outcome, whatToDo: whatToDo(outcome, check) };
}

export type PageSummary = ReturnType<typeof pageSummary>;

export function pageSummary({ pages: { groups, checks, otherOrigins } }: CheckedResults) {
  const hasIssue = new Set(groups.filter(isOpen).flatMap(({ indexes }) => indexes));
  const times = [...checks.values()].map(({ served }) => served.at).sort((a, b) => a - b);
  const known = [...checks].filter(([, { indexability }]) => indexability !== 'unknown');
  return {
    checked: checks.size,
    /** When the first and the last of them were requested. */
    period: times.length > 0 ? ([times[0]!, times.at(-1)!] as const) : undefined,
    /** How many URLs have an issue that asks for work. */
    withIssues: hasIssue.size,
    hasNotes: groups.some(({ severity, isIntended }) => severity === 'note' && !isIntended),
    unknown: checks.size - known.length,
    partlyUnknown: known.filter(([index, { unknowns }]) => unknowns.length > 0 && !hasIssue.has(index)).length,
    otherOrigins,
  };
}

/** "15 URLs with issues · 3 unknown". It says "No issues" only where every checked page gave a clear result. */
export function describeNeeds({ withIssues, unknown, partlyUnknown, checked, hasNotes }: PageSummary): string {
  const parts = [
    withIssues > 0 && count(withIssues, 'URL with an issue', 'URLs with issues'),
    unknown > 0 && `${formatNumber(unknown)} unknown`,
    partlyUnknown > 0 && `${formatNumber(partlyUnknown)} partly unknown`,
  ].filter(Boolean);
  if (parts.length > 0) return parts.join(' · ');
  if (checked === 0) return 'No page has been checked';
  return hasNotes ? 'Only notes' : `No issues in ${count(checked, 'checked page')}`;
}
