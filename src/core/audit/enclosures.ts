// What goes with a report and needs the site's lists: one robots.txt with its fixes, and the CSV of its URLs.
import { fileOrEmpty } from '../compare/versions';
import { rulesAreKnown } from '../crawl/file-status';
import type { Audit, AuditIssue } from '../stored/audit-record';
import type { Task } from '../task';
import { type AllFixes, allFixes } from './all-fixes';
import { fileInUse, type ListFacts } from './facts';
import { issueUrls } from './issue-urls';
import { numberedFile } from './numbered-file';

/** An audit, with only the issues that its report shows. */
export type Reported = Pick<Audit, 'origin' | 'bot' | 'file' | 'figures' | 'issues'>;

export interface Enclosures {
  /** Absent where robots.txt is no longer what the audit read, or cannot be read. */
  fixes?: AllFixes;
  /** For each issue, how many URLs the CSV has, and how many the audit counted. */
  urls: { id: AuditIssue['id']; given: number; total: number }[];
}

export function* enclosuresOf(facts: ListFacts, { file, issues }: Reported): Task<Enclosures> {
  const snapshot = fileInUse(facts);
  const isAsAudited = rulesAreKnown(snapshot) && numberedFile(snapshot) === file;
  return {
    fixes: isAsAudited ? yield* allFixes(facts, issues, fileOrEmpty(snapshot.outcome)) : undefined,
    urls: issues.map((issue) => {
      const { urls, total } = issueUrls(facts, issue);
      return { id: issue.id, given: urls.length, total };
    }),
  };
}
