// Every issue's name, explanation, fix and severity. Views only select and group what the checks find.
import type { Entry } from './entry';
import { PAGE_ISSUES } from './page-issues';
import { SITE_ISSUES } from './site-issues';

const ISSUES = { ...PAGE_ISSUES, ...SITE_ISSUES };

export type IssueId = keyof typeof ISSUES;

export const CATALOGUE: Record<IssueId, Entry> = ISSUES;

export const ISSUE_IDS = Object.keys(ISSUES) as IssueId[];
