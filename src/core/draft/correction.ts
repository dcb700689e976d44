import { type ChangeSummary, type SummaryOptions, summariseChange } from '../compare/change-summary';
import { fileOrEmpty } from '../compare/versions';
import type { Outcome } from '../crawl/snapshot';
import type { LintIssue } from '../lint/lint-issue';
import type { Task } from '../task';
import { applyEdits, type Edit } from './apply-edits';

const CAUSES_BESIDE_AN_EDIT = 20;

export function correctionOf({ line, fix }: Pick<LintIssue, 'line' | 'fix'>): Edit {
  return { place: 'replacing', line, text: fix! };
}

export function summariseEdits(before: Outcome, edits: readonly Edit[], options?: SummaryOptions): Task<ChangeSummary> {
  const bytes = applyEdits(fileOrEmpty(before), edits);
  // The status is kept, since some bots read a file only if it returns 200.
  const served = before.kind === 'found' ? before : { kind: 'found' as const, status: 200, contentType: 'text/plain' };
  return summariseChange({ before, after: { ...served, bytes } }, { causeLimit: CAUSES_BESIDE_AN_EDIT, ...options });
}
