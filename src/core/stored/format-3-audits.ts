// What format 3 kept of a site's audits.

import * as v from 'valibot';
import { SEVERITIES } from '../issues/entry';
import { SentenceSchema } from '../issues/schemas';
import { AuditIssueSchema, AuditSchema } from './audit-record';

const HarmSchema = v.picklist(SEVERITIES);
const OldFindingSchema = v.object({
  ...v.omit(AuditIssueSchema, ['issue', 'severity', 'rows', 'total']).entries,
  affected: v.array(v.object({ claim: SentenceSchema, total: v.number(), rows: v.array(SentenceSchema) })),
  topic: v.string(),
  harm: HarmSchema,
  rule: v.optional(v.object({ origin: v.string(), line: v.number(), text: v.string(), url: v.optional(v.string()) })),
});
const OldAuditSchema = v.object({
  ...v.omit(AuditSchema, ['issues', 'scope', 'fixedIds']).entries,
  findings: v.array(OldFindingSchema),
  covered: v.array(v.string()),
  failed: v.array(v.string()),
});
export const Format3AuditsSchema = v.object({
  origin: AuditSchema.entries.origin,
  audits: v.array(OldAuditSchema),
  leftOut: v.array(v.object({ id: v.string(), harm: HarmSchema })),
  notes: v.array(v.object({ id: v.string(), text: v.string() })),
});

export type Format3Audits = v.InferOutput<typeof Format3AuditsSchema>;
export type OldAudit = v.InferOutput<typeof OldAuditSchema>;
export type OldFinding = v.InferOutput<typeof OldFindingSchema>;
