import type { ChangeEvent } from './events';
import type { Version } from './history';
import type { KeyUrl } from './key-urls';
import type { CheckState } from './schedule';
import type { SiteIssues } from './site-issues';

/** What the user has chosen for a watched site. */
export interface WatchOptions {
  /** Such as a client's name. */
  label?: string;
  /** Only its robots.txt is checked. */
  skipsPages?: true;
}

export interface Watch extends WatchOptions {
  origin: string;
  /** 0 unless the site has an alert that the user has not looked at. Changes from this time on are then unseen. */
  unseenChangeAt: number;
}

/** All that is stored of a watched site. Versions and events are oldest first. */
export interface SiteRecords {
  watch: Watch;
  check: CheckState;
  versions: Version[];
  events: ChangeEvent[];
  /** Undefined until the default has been set. */
  keyUrls: KeyUrl[] | undefined;
  issues: SiteIssues;
}

/** Changes from this time on have not been looked at, whether or not they have been notified. */
export function unseenSince({ watch, issues }: Pick<SiteRecords, 'watch' | 'issues'>): number {
  return Math.min(watch.unseenChangeAt || Number.POSITIVE_INFINITY, issues.changes.knownUpTo + 1);
}
