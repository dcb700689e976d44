// What a check of a page is given, and what it can come to. One that yields nothing has not been made.
import type { Snapshot } from '../../crawl/snapshot';
import type { Aspect } from '../../issues/entry';
import type { PageIssueId } from '../../issues/page-issues';
import type { Sentence } from '../../text/sentence';
import type { ServedPage } from '../indexing/facts';
import type { ContentSize } from '../indexing/page-content';
import type { PageResources } from '../indexing/page-protocol';
import type { PageReport } from './page-report';

/** A line of a host's robots.txt. */
export interface RulePlace {
  snapshot: Snapshot;
  line: number;
  /** What it would have to let through. That may be a page's scripts, or its images for another crawler. */
  blocks?: { bot: string; urls: string[] };
}

export interface PageIssue {
  kind: 'issue';
  id: PageIssueId;
  /** The facts, in words that follow the issue's name. */
  detail: Sentence;
  variant?: string;
  /** Set where one rule is the cause. */
  rule?: RulePlace;
  /** The other host that is the cause. */
  host?: string;
  /** The one URL that is the cause. */
  target?: string;
  status?: number;
  /** The headline, where the catalogue's would mislead or say less. */
  label?: string;
}

export interface Pass {
  kind: 'pass';
  aspect: Aspect;
  covers: Sentence;
}

export interface Unknown {
  kind: 'unknown';
  aspect: Aspect;
  reason: Sentence;
  /** Set where something stood in the page's place, as against a part of it that we did not see. */
  isObstacle?: boolean;
}

export type Problem = PageIssue | Unknown;

export type CheckResult = Problem | Pass;

export const wordsOf = (problem: Problem): Sentence => (problem.kind === 'issue' ? problem.detail : problem.reason);

/** What the tab has loaded, and shows. */
export interface Rendering {
  resources: PageResources['declared'];
  size?: ContentSize;
  loadedWords?: number;
}

export interface MapTarget {
  url: string;
  /** Set where only a path was written, which says nothing of www or https. */
  isPath: boolean;
}

/** What a site's lists and its other pages say of a URL. */
export interface Standing {
  isKeyUrl?: boolean;
  /** Where a redirect map wants it to lead. */
  mapTarget?: MapTarget;
  /** Set where many unrelated pages name the same canonical. */
  sharesCanonical?: boolean;
  /** Set where many different URLs redirect to the same page. */
  sharesEnd?: boolean;
  /** Set where the page at the end of its redirects is listed and checked too, and so has its own issues. */
  isEndChecked?: boolean;
  /** Set where the whole site is noindex, which is then the one issue. */
  isSiteNoindex?: boolean;
  /** Set where a run has had its chance to request the hreflang targets. */
  expectsTargets?: boolean;
}

/** What is known beyond the page itself. Undefined means that it was not fetched. */
export interface Surroundings extends Standing {
  /** `initiator` is the origin that named this one. */
  fileAt: (origin: string, initiator: string) => Snapshot | undefined;
  pageAt: (url: string) => ServedPage | undefined;
  /** Whether a sitemap names `to` among the translations of `from`. Undefined where no sitemap has been read. */
  sitemapLinks?: (from: string, to: string) => boolean | undefined;
  rendering?: Rendering;
}

export interface Subject extends Surroundings {
  report: PageReport;
  /** The page at the end of the URL's redirects. It is the same as `report` where there are none. */
  end: PageReport;
}

export type Check = (subject: Subject) => Iterable<CheckResult>;

type IssueFacts = Omit<PageIssue, 'kind' | 'id' | 'detail'>;

export function issue(id: PageIssueId, detail: Sentence, facts?: IssueFacts): PageIssue {
  return { kind: 'issue', id, detail, ...facts };
}

export const pass = (aspect: Aspect, covers: string): Pass => ({ kind: 'pass', aspect, covers: [covers] });

export function unknown(aspect: Aspect, reason: Sentence, isObstacle?: boolean): Unknown {
  return { kind: 'unknown', aspect, reason, isObstacle };
}
