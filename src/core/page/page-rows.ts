// A page's check as fixed rows, in the order of a crawl. The popup, the drawer and Copy report show these.
import { rulesAreKnown } from '../crawl/file-status';
import { BY_OWN_COPY } from '../crawl/verdict-wording';
import type { IssueId } from '../issues/catalogue';
import { type Aspect, gradeOf, type Severity } from '../issues/entry';
import { pageEntry } from '../issues/page-issues';
import { count } from '../text/format';
import { type Sentence, say } from '../text/sentence';
import type { PageIssue, RulePlace } from './checks/check';
import { besidePage } from './checks/named-urls';
import type { PageReport } from './checks/page-report';
import { blockedMedium } from './checks/robots';
import { statusesOf } from './indexing/evidence';
import { findAlternates } from './indexing/pointers';
import { finalPageOf, INDEXABILITY_LABELS, type PageCheck } from './page-check';

export const ROW_NAMES = {
  status: 'Status',
  indexing: 'Indexing',
  canonical: 'Canonical',
  resources: 'Resources',
  hreflang: 'Hreflang',
  sitemaps: 'Sitemaps',
} as const;

export type RowId = keyof typeof ROW_NAMES;

const ROW_OF: Record<Aspect, RowId> = {
  status: 'status',
  map: 'status',
  arrival: 'status',
  robots: 'indexing',
  indexing: 'indexing',
  size: 'indexing',
  canonical: 'canonical',
  resources: 'resources',
  hreflang: 'hreflang',
};

/** An `error` may keep the URL out of the index, and a `note` asks for no work. `none` marks a plain fact. */
export type RowMark = 'error' | 'warning' | 'note' | 'unknown' | 'pass' | 'none';

export interface RowIssue {
  id: IssueId;
  name: string;
  detail: Sentence;
  fix: string;
  mark: 'error' | 'warning' | 'note';
  /** Set for a note that healthy pages have too, whose name is enough. */
  isAside?: boolean;
  isIntended?: boolean;
  /** Known only for a URL of a list. */
  severity?: Severity;
  rule?: RulePlace;
}

export interface PageRow {
  id: RowId;
  mark: RowMark;
  /** The fact in a few words. Absent where the issues give it, and for sitemaps that are listed. */
  value?: Sentence;
  issues: RowIssue[];
  /** What kept us from telling. */
  reasons: Sentence[];
  /** How far the value goes. */
  scope?: Sentence;
}

export interface RowFacts {
  report: PageReport;
  /** By the user's copy of robots.txt, where they have brought one. The sitemaps are then that copy's. */
  inUse?: PageReport;
  check: Omit<PageCheck, 'issues'>;
  issues: readonly (PageIssue & { isIntended?: boolean; severity?: Severity })[];
  /** How many scripts and styles of the page's own site it has. */
  ownResources?: number;
  /** Those that robots.txt itself shows. */
  sitemapIssues?: RowIssue[];
  /** Set while checks are still to come that need no click. */
  isPending?: boolean;
}

const UNKNOWN = [INDEXABILITY_LABELS.unknown];
const NOT_CHECKED = [INDEXABILITY_LABELS['not-checked']];

function detailOf({ id, detail, rule }: PageIssue, report: PageReport): Sentence {
  if (id !== 'blocked') return rule?.snapshot.suppliedBy ? say`${BY_OWN_COPY} ${detail}` : detail;
  // The verdict has the rule. Links can put a blocked page in results, but not a blocked image.
  return report.rules.buildsIndex ? [pageEntry(blockedMedium(report)?.id ?? id).explanation] : [];
}

function rowIssue(issue: RowFacts['issues'][number], report: PageReport): RowIssue {
  const { id, variant, severity, isIntended, rule } = issue;
  const entry = pageEntry(id);
  const isNote = (severity ?? gradeOf(entry, variant)) === 'note';
  return {
    id,
    name: entry.name,
    detail: detailOf(issue, report),
    fix: entry.fix,
    mark: isNote || isIntended ? 'note' : entry.sign && !entry.isDoubt ? 'error' : 'warning',
    isAside: isNote && !entry.sign,
    isIntended,
    severity,
    rule,
  };
}

/** What a row says apart from its issues. */
type Reading = Pick<PageRow, 'value' | 'scope'> & Partial<Pick<PageRow, 'mark' | 'reasons'>>;

interface RowContext extends RowFacts {
  /** The page at the end of any redirects. */
  end: PageReport;
  passOf: (aspect: Aspect) => Sentence | undefined;
  /** Of the row that is being read. */
  reasons: Sentence[];
}

function readStatus({ report: { indexing, observed }, passOf, reasons }: RowContext): Reading | undefined {
  if (reasons.length > 0) return { mark: 'unknown', value: UNKNOWN, reasons };
  const served = indexing?.basis === 'served' ? observed!.served : undefined;
  const status = served ? served.response?.status : indexing?.evidence.status;
  if (!status) return undefined;
  return { mark: passOf('status') && 'pass', value: [`${served ? statusesOf(served) : ''}${status}`] };
}

function readIndexing({ report, check, passOf, reasons }: RowContext): Reading | undefined {
  const { rules, crawl, indexing } = report;
  if (!rules.buildsIndex) return { value: ['This bot builds no search index'] };
  if (crawl.state === 'blocked') return { value: [INDEXABILITY_LABELS['non-indexable']] };
  const scope = passOf('indexing');
  if (crawl.state !== 'allowed') {
    const ofPage = check.unknowns.filter(({ aspect }) => aspect === 'indexing').map(({ reason }) => reason);
    const ofFile = scope ? 'the page allows indexing, provided that it is crawled' : 'it depends on robots.txt';
    return { mark: 'unknown', value: UNKNOWN, reasons: [[ofFile]], scope: ofPage[0] };
  }
  if (scope && indexing!.cause.kind === 'forbidden') return { mark: 'pass', value: ['Noindex, on a file'], scope };
  if (scope) {
    const isIndexable = check.indexability === 'indexable';
    return { mark: 'pass', value: [isIndexable ? INDEXABILITY_LABELS.indexable : 'No noindex'], scope };
  }
  if (reasons.length > 0) {
    const isClearInTab = indexing!.coverage === 'clear-in-tab' && indexing!.cause.kind !== 'joined-headers';
    return isClearInTab
      ? { mark: 'unknown', value: ['No noindex in this tab’s copy'], scope: reasons[0] }
      : { mark: 'unknown', value: UNKNOWN, reasons };
  }
  // The row that has the obstacle gives the reason.
  if (check.indexability === 'unknown') return { mark: 'unknown', value: UNKNOWN };
  return check.indexability === 'non-indexable' ? { value: [INDEXABILITY_LABELS['non-indexable']] } : undefined;
}

function readCanonical({ report, end, passOf, reasons }: RowContext): Reading | undefined {
  if (!end.indexing?.hasContent) return undefined;
  const { claims, targets } = end.indexing.canonical;
  if (targets[0]) {
    const target = besidePage({ report }, targets[0]);
    // The row has named the target already, and it may be long.
    const isTarget = (part: Sentence[number]): boolean => typeof part !== 'string' && part.text === target.text;
    const shorter = reasons.map((reason) => reason.map((part) => (isTarget(part) ? 'that URL' : part)));
    return { mark: reasons.length > 0 ? 'unknown' : 'none', value: [target], reasons: shorter };
  }
  if (!passOf('canonical')) return undefined;
  if (claims.every(({ ignored }) => ignored)) return { value: ['None'] };
  return { mark: 'pass', value: [end === report ? 'This URL' : 'The final URL'] };
}

function readResources({ ownResources, isPending, passOf, reasons }: RowContext): Reading | undefined {
  // Another host's robots.txt may still be on its way. A reason in a line of its own would push the later rows down.
  if (reasons[0]) return isPending ? undefined : { mark: 'unknown', value: ['Partly checked'], scope: reasons[0] };
  const scope = passOf('resources');
  if (!scope) return undefined;
  if (!ownResources) return { value: ['No JS or CSS of its own'] };
  return { mark: 'pass', value: [`${count(ownResources, 'JS or CSS file', 'JS and CSS files')} allowed`], scope };
}

function readHreflang({ end: { url, indexing }, passOf, reasons }: RowContext): Reading | undefined {
  if (!indexing?.hasContent) return undefined;
  const { length } = findAlternates(url, indexing.evidence);
  if (length === 0) return indexing.hasWholeTags ? { value: ['None'] } : undefined;
  const amount = count(length, 'alternate');
  if (reasons[0]) return { mark: 'unknown', value: [`${amount}, partly unknown`], scope: reasons[0] };
  const scope = passOf('hreflang');
  return scope ? { mark: 'pass', value: [amount], scope } : { value: [`${amount}, not checked`] };
}

function readSitemaps({ report, inUse = report }: RowContext): Reading {
  const { snapshot, file } = inUse;
  if (!rulesAreKnown(snapshot)) return { mark: 'unknown', value: UNKNOWN };
  if (file?.sitemaps.length) return {};
  return { value: [file?.truncated ? 'None in the part that is read' : 'None in robots.txt'] };
}

const READERS: Record<RowId, (subject: RowContext) => Reading | undefined> = {
  status: readStatus,
  indexing: readIndexing,
  canonical: readCanonical,
  resources: readResources,
  hreflang: readHreflang,
  sitemaps: readSitemaps,
};

const WORST_FIRST = ['error', 'warning'] as const;

/** A row has a tick only where its check passed, and nothing but an aside stands in it. */
function withIssues(id: RowId, reading: Reading | undefined, issues: RowIssue[]): PageRow {
  const { mark = 'none', value, reasons = [], scope } = reading ?? {};
  const row = { id, issues, reasons, scope };
  if (issues.every(({ isAside }) => isAside)) return { ...row, mark: mark === 'none' && !value ? 'note' : mark, value };
  const worst = WORST_FIRST.find((each) => issues.some((issue) => issue.mark === each));
  // Beside an issue that leaves the page in the index, it is worth saying what is known of that.
  const tellsOfIndex = id === 'indexing' && mark !== 'none' && worst !== 'error';
  // Or the blocked files that are named would pass for all of them.
  const isPartial = id === 'resources' && mark === 'unknown';
  return { ...row, mark: worst ?? 'note', value: tellsOfIndex || isPartial ? value : undefined };
}

export function pageRows(facts: RowFacts): PageRow[] {
  const { report, check, sitemapIssues = [], isPending } = facts;
  const end = finalPageOf(report);
  const passOf: RowContext['passOf'] = (wanted) => check.passes.find(({ aspect }) => aspect === wanted)?.covers;
  return (Object.keys(ROW_NAMES) as RowId[]).map((id) => {
    const own = facts.issues.filter((issue) => ROW_OF[pageEntry(issue.id).aspect] === id);
    const issues = id === 'sitemaps' ? sitemapIssues : own.map((issue) => rowIssue(issue, report));
    const reasons = check.unknowns.filter(({ aspect }) => ROW_OF[aspect] === id).map(({ reason }) => reason);
    const reading = READERS[id]({ ...facts, end, passOf, reasons });
    if (issues.length > 0) return withIssues(id, reading, issues);
    const { mark = 'none', ...said } = reading ?? { value: isPending ? ['Checking…'] : NOT_CHECKED };
    return { id, mark, issues, reasons: [], ...said };
  });
}
