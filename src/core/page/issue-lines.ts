// Selects what the popup says below the verdict: one line on indexing, and a line for each other issue.

import { fileStatus } from '../crawl/file-status';
import type { Snapshot } from '../crawl/snapshot';
import { BY_OWN_COPY } from '../crawl/verdict-wording';
import { firstUnreadLine } from '../explain/not-plain-text';
import { CATALOGUE, type IssueId } from '../issues/catalogue';
import type { Intent } from '../issues/intended';
import { pageEntry } from '../issues/page-issues';
import { severityOf } from '../issues/severity';
import { type FoldedIssue, SITE_BLOCK_IDS } from '../lint/lint-issue';
import { formatNumber } from '../text/format';
import { type Sentence, say } from '../text/sentence';
import { type PageReport, siteBlockOf } from './checks/page-report';
import { isIntended } from './checks/rule-place';
import { leadIssue, type PageCheck } from './page-check';

export interface IssueLine {
  id: IssueId;
  name: string;
  detail: Sentence;
  /** Set where it would ask for no work even on the home page. */
  isNote: boolean;
  /** Set where it comes from the linter, and so is also among the file's own issues. */
  isOfFile?: true;
}

const byFile = ({ suppliedBy }: Snapshot, words: Sentence): Sentence =>
  suppliedBy ? say`${BY_OWN_COPY} ${words}` : words;

type FileError = Pick<IssueLine, 'id' | 'detail'>;

/** The linter's worst error. */
function fileError(report: PageReport, lintIssues: readonly FoldedIssue[]): FileError | undefined {
  const { file, snapshot } = report;
  if (!file || fileStatus(snapshot) === 'withheld') return undefined;
  const unreadable = lintIssues.find(({ id }) => id === 'not-plain-text');
  if (unreadable) return { id: 'robots-error', detail: unreadable.sentence };
  if (lintIssues.some(({ id }) => id === 'too-large')) {
    const line = formatNumber(firstUnreadLine(file));
    return { id: 'robots-error', detail: say`The file is over 500 KiB. Google stops reading it at line ${line}.` };
  }
  // The verdict has already called out a blocked site.
  const isSiteBlocked = siteBlockOf(report) !== undefined;
  const error = lintIssues.find(
    ({ level, id }) => level === 'error' && !(isSiteBlocked && SITE_BLOCK_IDS.includes(id)),
  );
  return error && { id: error.id === 'blocked-sitemap' ? 'sitemap-blocked' : 'robots-error', detail: error.sentence };
}

/**
 * The worst first. `report` and `check` go by the file in use, which may be the user's copy. `shown` is the check whose
 * lead the line on indexing has.
 */
export function issueLines(
  report: PageReport,
  check: PageCheck,
  shown: PageCheck,
  lintIssues: readonly FoldedIssue[],
  intent: Intent,
): IssueLine[] {
  const { url, bot, snapshot } = report;
  const leadId = leadIssue(shown)?.id;
  const lines = check.issues
    .filter((issue) => issue.id !== leadId && pageEntry(issue.id).sign !== 'blocked' && !isIntended(issue, url, intent))
    .map(
      (issue): IssueLine => ({
        id: issue.id,
        name: CATALOGUE[issue.id].name,
        detail: issue.rule ? byFile(issue.rule.snapshot, issue.detail) : issue.detail,
        isNote: severityOf(issue, { hasHomePage: true }, bot) === 'note',
      }),
    );
  const error = fileError(report, lintIssues);
  if (error)
    lines.push({
      id: error.id,
      name: CATALOGUE[error.id].name,
      detail: byFile(snapshot, error.detail),
      isNote: false,
      isOfFile: true,
    });
  return lines.sort((a, b) => Number(a.isNote) - Number(b.isNote));
}
