// The events, key pages and audits of formats 1 to 3. Each format only added to the one before.

import * as v from 'valibot';
import { FILE_STATUSES } from '../crawl/file-status';
import { FAILURES, type Failure } from '../crawl/snapshot';
import { OriginSchema, TimeSchema } from '../crawl/snapshot-schema';
import { Flag, SentenceSchema, SeveritySchema } from '../issues/schemas';
import { AuditIssueSchema, AuditSchema } from './audit-record';

const Names = v.array(v.string());
/** Format 2 said `isUntold` for `isPending`. */
const dated = { origin: OriginSchema, at: TimeSchema, isPending: Flag, isUntold: Flag };
const lasting = { ...dated, endedAt: v.optional(TimeSchema) };
const CAUSES = ['login', 'web-page', 'too-many-redirects', ...(Object.keys(FAILURES) as Failure[])] as const;

const ReplySchema = v.object({
  status: v.picklist(FILE_STATUSES),
  cause: v.optional(v.union([v.number(), v.picklist(CAUSES)])),
});

const ImpactSchema = v.object({
  urls: v.number(),
  weight: v.optional(v.object({ unit: v.string(), amount: v.number() })),
  line: v.number(),
  otherLines: v.number(),
  isPartial: Flag,
});

const OldChangeSchema = v.object({
  kind: v.literal('change'),
  ...dated,
  closedTo: Names,
  openedTo: Names,
  keyUrls: v.object({ blocked: v.number(), allowed: v.number() }),
  mended: v.optional(v.object({ keyUrls: v.number(), left: v.number() })),
  freedFor: v.optional(Names),
  harm: v.optional(ImpactSchema),
  healed: v.optional(ImpactSchema),
  isUndo: Flag,
  blockedFor: Names,
  allowedFor: Names,
  statements: v.array(v.picklist(['sitemap', 'crawl-delay', 'preference'])),
  certainty: v.picklist(['proved', 'unproved', 'first-sight']),
  isWholeSite: Flag,
  isRemoval: Flag,
  isSettled: Flag,
  from: v.optional(TimeSchema),
});

const Path = v.pipe(v.string(), v.startsWith('/'));
const FaultSchema = v.object({
  kind: v.picklist(['noindex', 'login', 'redirect', 'canonical', 'redirects-to-blocked', 'error']),
  status: v.optional(v.number()),
  host: v.optional(v.string()),
});
const FaultyPages = v.array(v.object({ path: Path, fault: FaultSchema }));

export const OldEventSchema = v.variant('kind', [
  OldChangeSchema,
  v.object({ kind: v.literal('pages'), ...dated, broken: FaultyPages, mended: FaultyPages }),
  v.object({ kind: v.literal('turn'), ...dated, from: ReplySchema, to: ReplySchema, isMend: Flag }),
  v.object({ kind: v.literal('redirect'), ...dated, host: v.string() }),
  // In format 2 it had no status.
  v.object({ kind: v.picklist(['outage', 'intermittent']), ...lasting, ...v.partial(ReplySchema).entries }),
  v.object({
    kind: v.literal('alternation'),
    ...lasting,
    files: v.array(TimeSchema),
    closedTo: Names,
    breaksKeyUrls: v.boolean(),
  }),
]);

export const OldPagesSchema = v.object({
  origin: OriginSchema,
  pages: v.array(
    v.object({
      path: Path,
      checkedAt: TimeSchema,
      isUnsure: Flag,
      fault: v.optional(FaultSchema),
      faultSeenAt: v.optional(TimeSchema),
      breaks: v.array(TimeSchema),
    }),
  ),
});

export type OldReply = v.InferOutput<typeof ReplySchema>;
export type OldChange = v.InferOutput<typeof OldChangeSchema>;
export type OldFault = v.InferOutput<typeof FaultSchema>;
export type OldEvent = v.InferOutput<typeof OldEventSchema>;
export type OldPages = v.InferOutput<typeof OldPagesSchema>;

const OldFindingSchema = v.object({
  ...v.omit(AuditIssueSchema, ['issue', 'severity', 'rows', 'total']).entries,
  affected: v.array(v.object({ claim: SentenceSchema, total: v.number(), rows: v.array(SentenceSchema) })),
  topic: v.string(),
  harm: SeveritySchema,
  rule: v.optional(v.object({ origin: v.string(), line: v.number(), text: v.string(), url: v.optional(v.string()) })),
});
const OldAuditSchema = v.object({
  ...v.omit(AuditSchema, ['issues', 'scope', 'fixedIds']).entries,
  findings: v.array(OldFindingSchema),
  covered: v.array(v.string()),
  failed: v.array(v.string()),
});
export const OldAuditsSchema = v.object({
  origin: AuditSchema.entries.origin,
  audits: v.array(OldAuditSchema),
  leftOut: v.array(v.object({ id: v.string(), harm: SeveritySchema })),
  notes: v.array(v.object({ id: v.string(), text: v.string() })),
});

export type OldAudits = v.InferOutput<typeof OldAuditsSchema>;
export type OldAudit = v.InferOutput<typeof OldAuditSchema>;
export type OldFinding = v.InferOutput<typeof OldFindingSchema>;
