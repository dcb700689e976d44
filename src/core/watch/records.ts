// What is stored of a watched site besides its files. The worker takes only the types; an import checks by the schemas.
import * as v from 'valibot';
import { OriginSchema, TimeSchema } from '../crawl/snapshot-schema';
import { ISSUE_IDS } from '../issues/catalogue';
import type { Mark } from '../issues/intended';
import { Flag, MarkableSchema, SentenceSchema, SeveritySchema } from '../issues/schemas';
import type { Change } from './change';
import type { Version } from './history';
import type { KeyUrl } from './key-urls';
import type { CheckState } from './schedule';

const MaybeTime = v.optional(TimeSchema);
const Switch = v.optional(v.boolean());
const Strings = v.array(v.string());

export const WatchSchema = v.object({
  origin: OriginSchema,
  /** 0 unless the site has an alert that the user has not looked at. Changes from this time on are then unseen. */
  unseenChangeAt: TimeSchema,
  /** Such as a client's name. */
  label: v.optional(v.string()),
  /** Only its robots.txt is checked. */
  skipsPages: Flag,
});

/** A change of meaning in its robots.txt. */
export const EventSchema = v.object({
  origin: OriginSchema,
  /** The `firstSeen` of the version that brought it. With the origin, it is the event's key. */
  at: TimeSchema,
  /** Set where a wrong clock has left the keys ahead of the time. */
  seenAt: MaybeTime,
  words: SentenceSchema,
  /** The `firstSeen` of the version whose rules it was compared with. */
  from: MaybeTime,
  /** As on its version. */
  isMinor: Flag,
});

/** An issue that has been seen once. */
const SuspectSchema = v.object({
  key: v.string(),
  since: TimeSchema,
  /** A check since then has not shown it. */
  hasPassed: Flag,
  /** It was there when we first looked, or came with the user's own draft. */
  cause: v.optional(v.picklist(['first-check', 'draft'])),
});

/** The last check of robots.txt, a page or the sitemap. */
const TargetSchema = v.object({
  target: v.string(),
  checkedAt: TimeSchema,
  /** Why some or all of it could not be told. */
  unknown: v.optional(SentenceSchema),
  unknownSince: MaybeTime,
  /** Set where nothing was requested, such as a page that is blocked. */
  isSkipped: Flag,
  /** Which version of robots.txt, or which sitemap. */
  about: v.optional(v.union([v.number(), v.string()])),
  /** When all its hreflang targets were last requested, those whose last clear result was an issue, and those that gave none. */
  hreflang: v.optional(v.object({ checkedAt: TimeSchema, broken: Strings, unclear: Strings })),
  /** A hash of the page as it was when it last matched the made-up URL. While it stays so, it is not fixed. */
  errorPage: v.optional(v.number()),
  suspects: v.array(SuspectSchema),
  /** The times in which it gave a clear result at least daily. */
  known: v.array(v.object({ from: TimeSchema, to: TimeSchema })),
});

/** One stretch of time for which an issue was open. */
const SpellSchema = v.object({
  from: TimeSchema,
  lastSeen: TimeSchema,
  /** When a check first found it gone. */
  to: MaybeTime,
  /** Set where it ended without a fix: it changed in severity, another issue took its place, or its URL is no longer watched. */
  isUnfixed: Flag,
  detail: SentenceSchema,
  /** What it was when it ended. */
  was: v.optional(v.object({ severity: SeveritySchema, subject: SentenceSchema })),
});

const SeenSchema = v.object({
  /** Names the issue and its page or cause. It is the same in every check that meets it. */
  key: v.string(),
  id: v.picklist(ISSUE_IDS),
  severity: SeveritySchema,
  /** Its URL or its rule, in words that follow its name. */
  subject: SentenceSchema,
  /** The first URLs that have it. */
  urls: Strings,
  /** Set where a rule of the site's robots.txt blocks them: the key URLs among them. */
  keyUrls: v.optional(Strings),
  /** Set where it hits the home page, a key URL or the whole site. */
  isAtStake: Flag,
  /** Absent where no mark can excuse it, as for a key URL that must stay allowed. */
  markable: v.optional(MarkableSchema),
});

const IssueSchema = v.object({
  ...SeenSchema.entries,
  target: v.string(),
  /** Oldest first. */
  spells: v.pipe(v.array(SpellSchema), v.nonEmpty()),
  isIntended: Switch,
  /** It came with the user's own draft, so it is meant. */
  isFromDraft: Switch,
  /** It has opened, and that has not been notified yet. */
  needsAlert: Switch,
  /** The user has heard of it, and so is to hear of its fix. */
  isNotified: Switch,
  notifiedAt: MaybeTime,
  /** Set where its alert stands for the change that opened it. It is `knownUpTo` as it was before that. */
  knownBefore: MaybeTime,
});

export const SiteIssuesSchema = v.object({
  origin: OriginSchema,
  targets: v.array(TargetSchema),
  issues: v.array(IssueSchema),
  /** The changes up to `knownUpTo` have been notified, or looked at. */
  changes: v.object({ knownUpTo: TimeSchema, notifiedAt: MaybeTime, minorNotifiedAt: MaybeTime }),
  /** When the user last looked at the site's history. */
  seenAt: MaybeTime,
});

/** An import leaves these out, since the worker works them out again. */
interface Sums {
  /** The `firstSeen` of the version that the two sums lead to. */
  summedUpTo?: number;
  /** The sum of the changes since `knownUpTo`, and of those that have not been looked at. */
  pending?: Change;
  unseen?: Change;
}

export type Watch = v.InferOutput<typeof WatchSchema>;
export type WatchOptions = Pick<Watch, 'label' | 'skipsPages'>;
export type ChangeEvent = v.InferOutput<typeof EventSchema>;
export type Suspect = v.InferOutput<typeof SuspectSchema>;
export type LastCheck = v.InferOutput<typeof TargetSchema>;
export type Spell = v.InferOutput<typeof SpellSchema>;
/** An issue of the catalogue, as one check saw it. */
export type SeenIssue = v.InferOutput<typeof SeenSchema> & Pick<Spell, 'detail'>;
export type TrackedIssue = v.InferOutput<typeof IssueSchema>;
export type SiteIssues = v.InferOutput<typeof SiteIssuesSchema> & { changes: Sums };

export interface Watched {
  /** What its rounds check. */
  targets: string[];
  /** Those of its targets, with the marks applied. */
  issues: SiteIssues;
  /** The key URLs that must stay allowed, and whose pages are not requested. */
  unrequested: string[];
}

/** Versions and events are oldest first. */
export interface SiteRecords extends Watched {
  watch: Watch;
  check: CheckState;
  versions: Version[];
  events: ChangeEvent[];
  /** Undefined until the default has been set. */
  keyUrls: KeyUrl[] | undefined;
  /** Those of all sites, since another host's rule may cause an issue here. */
  marks: readonly Mark[];
}
