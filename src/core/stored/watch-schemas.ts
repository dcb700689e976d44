// A watched site's events and issues, as an export holds them.
import * as v from 'valibot';
import { OriginSchema, TimeSchema } from '../crawl/snapshot-schema';
import { ISSUE_IDS } from '../issues/catalogue';
import { MarkableSchema, SentenceSchema, SeveritySchema } from './audit-record';

const Flag = v.optional(v.literal(true));
const Switch = v.optional(v.boolean());
const MaybeTime = v.optional(TimeSchema);

export const EventSchema = v.object({
  origin: OriginSchema,
  at: TimeSchema,
  seenAt: MaybeTime,
  words: SentenceSchema,
  from: MaybeTime,
  isMinor: Flag,
});

const TargetSchema = v.object({
  target: v.string(),
  checkedAt: TimeSchema,
  unknown: v.optional(SentenceSchema),
  unknownSince: MaybeTime,
  isSkipped: Flag,
  about: v.optional(v.union([v.number(), v.string()])),
  hreflang: v.optional(v.object({ checkedAt: TimeSchema, broken: v.array(v.string()), unclear: v.array(v.string()) })),
  errorPage: v.optional(v.number()),
  suspects: v.array(
    v.object({
      key: v.string(),
      since: TimeSchema,
      hasPassed: Flag,
      cause: v.optional(v.picklist(['first-check', 'draft'])),
    }),
  ),
  known: v.array(v.object({ from: TimeSchema, to: TimeSchema })),
});

const SpellSchema = v.object({
  from: TimeSchema,
  lastSeen: TimeSchema,
  to: MaybeTime,
  isUnfixed: Flag,
  detail: SentenceSchema,
  was: v.optional(v.object({ severity: SeveritySchema, subject: SentenceSchema })),
});

const IssueSchema = v.object({
  key: v.string(),
  id: v.picklist(ISSUE_IDS),
  severity: SeveritySchema,
  subject: SentenceSchema,
  urls: v.array(v.string()),
  keyUrls: v.optional(v.array(v.string())),
  isBlock: Flag,
  isAtStake: Flag,
  markable: v.optional(MarkableSchema),
  target: v.string(),
  spells: v.pipe(v.array(SpellSchema), v.nonEmpty()),
  isIntended: Switch,
  isFromDraft: Switch,
  needsAlert: Switch,
  isNotified: Switch,
  notifiedAt: MaybeTime,
  knownBefore: MaybeTime,
});

/** The sums of the changes are left out, since the worker works them out again. */
export const SiteIssuesSchema = v.object({
  origin: OriginSchema,
  targets: v.array(TargetSchema),
  issues: v.array(IssueSchema),
  changes: v.object({ knownUpTo: TimeSchema, notifiedAt: MaybeTime, minorNotifiedAt: MaybeTime }),
  seenAt: MaybeTime,
});
