import type { Draft } from '../draft/handover/draft';
import type { SiteMarks } from '../issues/intended';
import type { Settings } from '../settings/settings';
import type { Version } from '../watch/history';
import type { SiteKeyUrls } from '../watch/key-urls';
import type { ChangeEvent, SiteIssues, Watch } from '../watch/records';
import type { SiteAudits } from './audit-record';
/** The stores that an export holds. Each record belongs to one site. */
export const EXPORTED_STORES = [
  'watches',
  'versions',
  'drafts',
  'events',
  'keyUrls',
  'marks',
  'issues',
  'audits',
] as const;

export function bySite<Item extends { origin: string }>(records: readonly Item[]): Map<string, Item[]> {
  return Map.groupBy(records, ({ origin }) => origin);
}

export interface UserRecords {
  watches: Watch[];
  versions: Version[];
  drafts: Draft[];
  events: ChangeEvent[];
  keyUrls: SiteKeyUrls[];
  marks: SiteMarks[];
  issues: SiteIssues[];
  audits: SiteAudits[];
}

export interface UserData extends UserRecords {
  settings: Settings;
}
