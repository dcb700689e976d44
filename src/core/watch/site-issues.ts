// What watching keeps of a site besides its files: each target's last check, and each issue's history.
import type { IssueId } from '../issues/catalogue';
import type { Severity } from '../issues/entry';
import { type Mark, type Markable, markOn } from '../issues/intended';
import type { Sentence } from '../text/sentence';
import type { Change } from './change';

/** The targets of a round are these two, and the paths of its pages. */
export const ROBOTS = 'robots.txt';
export const SITEMAP = 'sitemap';
export const HOME = '/';

export const isPage = (target: string): boolean => target.startsWith('/');

/** An issue of the catalogue, as one check saw it. */
export interface FoundIssue {
  /** Names the issue and its page or cause. It is the same in every check that meets it. */
  key: string;
  id: IssueId;
  severity: Severity;
  /** Its URL or its rule, in words that follow its name. */
  subject: Sentence;
  detail: Sentence;
  /** The first URLs that have it. */
  urls: string[];
  /** For a block, the key URLs among them. */
  keyUrls?: string[];
  /** Set where a rule of the site's robots.txt blocks them. */
  isBlock?: true;
  /** Set where it hits the home page, a key URL or the whole site. */
  isAtStake?: true;
  /** Absent where no mark can excuse it, as for a key URL that must stay allowed. */
  markable?: Markable;
}

/** Where the checking of a page's hreflang targets stands. */
export interface HreflangState {
  /** When all of them were last requested. */
  checkedAt: number;
  /** Those whose last clear result was an issue. */
  broken: string[];
  /** Those that gave no clear result when they were last due. */
  unclear: string[];
}

/** What one check of a target came to. */
export interface TargetCheck {
  target: string;
  at: number;
  issues: FoundIssue[];
  /** Why some or all of it could not be told. */
  unknown?: Sentence;
  /** Whether the check would have found this issue, were it there. */
  covers: (id: IssueId) => boolean;
  /** Set where an issue that is gone may only have gone out of sight. */
  provesNoFix?: boolean;
  /** Set where nothing was requested, such as a page that is blocked. */
  isSkipped?: true;
  /** Which version of robots.txt, or which sitemap. */
  about?: number | string;
  hreflang?: HreflangState;
  /** A hash of the page as it was when it last matched the made-up URL. While it stays so, it is not fixed. */
  errorPage?: number;
}

/** An issue that has been seen once. */
export interface Suspect {
  key: string;
  since: number;
  /** A check since then has not shown it. */
  hasPassed?: true;
  /** It was there when we first looked, or came with the user's own draft. */
  cause?: 'first-check' | 'draft';
}

export interface TargetState
  extends Pick<TargetCheck, 'target' | 'unknown' | 'isSkipped' | 'about' | 'hreflang' | 'errorPage'> {
  checkedAt: number;
  unknownSince?: number;
  suspects: Suspect[];
  /** The times in which it gave a clear result at least daily. */
  known: { from: number; to: number }[];
}

/** One stretch of time for which an issue was open. */
export interface Spell {
  from: number;
  lastSeen: number;
  /** When a check first found it gone. */
  to?: number;
  /** Set where it ended without a fix: it changed in severity, another issue took its place, or its URL is no longer watched. */
  isUnfixed?: true;
  detail: Sentence;
  /** What it was when it ended. */
  was?: Pick<FoundIssue, 'severity' | 'subject'>;
}

export interface TrackedIssue extends Omit<FoundIssue, 'detail'> {
  target: string;
  /** Oldest first, and never empty. */
  spells: Spell[];
  isIntended?: boolean;
  /** It came with the user's own draft, so it is meant. */
  isFromDraft?: boolean;
  /** It has opened, and that has not been notified yet. */
  needsAlert?: boolean;
  /** The user has heard of it, and so is to hear of its fix. */
  isNotified?: boolean;
  notifiedAt?: number;
  /** Set where its alert stands for the change that opened it. It is `knownUpTo` as it was before that. */
  knownBefore?: number;
}

export interface ChangeLog {
  /** The changes up to this time have been notified, or looked at. */
  knownUpTo: number;
  /** The `firstSeen` of the version that the two sums lead to. */
  summedUpTo?: number;
  /** The sum of the changes since `knownUpTo`, and of those that have not been looked at. */
  pending?: Change;
  unseen?: Change;
  notifiedAt?: number;
  minorNotifiedAt?: number;
}

export interface SiteIssues {
  origin: string;
  targets: TargetState[];
  issues: TrackedIssue[];
  changes: ChangeLog;
  /** When the user last looked at the site's history. */
  seenAt?: number;
}

export const noIssues = (origin: string): SiteIssues => ({
  origin,
  targets: [],
  issues: [],
  changes: { knownUpTo: 0 },
});

export const stateOfTarget = ({ targets }: SiteIssues, wanted: string): TargetState | undefined =>
  targets.find(({ target }) => target === wanted);

/** The time of the oldest response that the target's result rests on. */
export const oldestCheckOf = ({ checkedAt, hreflang }: TargetState): number =>
  Math.min(checkedAt, hreflang?.checkedAt ?? checkedAt);

export const lastSpell = ({ spells }: TrackedIssue): Spell => spells.at(-1)!;

export const asDuring = (issue: TrackedIssue, spell: Spell): TrackedIssue => ({ ...issue, ...spell.was });

/** A spell that begins as the one before ends is the same time. */
export const timesIn = (spells: readonly Spell[]): number =>
  spells.filter(({ from }, at) => from !== spells[at - 1]?.to).length;

export const isOpen = (issue: TrackedIssue): boolean => lastSpell(issue).to === undefined;

export const isMeant = ({ isIntended, isFromDraft }: TrackedIssue): boolean => Boolean(isIntended || isFromDraft);

/** Whether it is open and asks for work. */
export const counts = (issue: TrackedIssue): boolean => isOpen(issue) && !isMeant(issue);

/** Whether the last check showed an issue for the first time. */
export const hasSuspect = (state: TargetState | undefined): boolean =>
  state?.suspects.some(({ hasPassed }) => !hasPassed) ?? false;

/** Whether the last check of its target showed it. Otherwise that check could not tell. */
export const isCurrent = (site: SiteIssues, issue: TrackedIssue): boolean =>
  lastSpell(issue).lastSeen === stateOfTarget(site, issue.target)?.checkedAt;

export const isMarked = ({ markable }: Pick<FoundIssue, 'markable'>, marks: readonly Mark[]): boolean =>
  markable !== undefined && markOn(markable, marks) !== undefined;

/** The user's marks hold at once, without a new check. */
export function withMarks(site: SiteIssues, marks: readonly Mark[]): SiteIssues {
  const marked = (issue: TrackedIssue): TrackedIssue =>
    isOpen(issue) ? { ...issue, isIntended: isMarked(issue, marks) } : issue;
  return { ...site, issues: site.issues.map(marked) };
}
