// Format 3 kept a draft's stage as loose fields. Format 4 keeps the change that was handed over.
import * as v from 'valibot';
import { OriginSchema, TimeSchema } from '../crawl/snapshot-schema';
import type { Draft, Handover } from '../draft/handover/draft';

export const OldDraftSchema = v.object({
  origin: OriginSchema,
  text: v.string(),
  savedAt: TimeSchema,
  base: v.optional(v.string()),
  handedOverAt: v.optional(TimeSchema),
  missing: v.optional(v.array(v.string())),
  shippedAt: v.optional(TimeSchema),
  baseBeforeShipping: v.optional(v.string()),
});

export type OldDraft = v.InferOutput<typeof OldDraftSchema>;

function handoverOf(draft: OldDraft): Handover | undefined {
  const { text, savedAt, base = '', handedOverAt, missing, shippedAt, baseBeforeShipping } = draft;
  const before = baseBeforeShipping ?? base;
  const live = { before, stage: 'shipped' as const, missing: [], fewestMissing: 0 };
  if (shippedAt !== undefined) return { ...live, after: text, since: shippedAt };
  // An empty list stood for a change that is live beside others.
  if (missing?.length === 0) return { ...live, after: text, since: savedAt };
  if (missing) return { before, after: text, stage: 'partly-shipped', since: savedAt, missing };
  if (handedOverAt !== undefined)
    return { before: base, after: text, stage: 'waiting', since: handedOverAt, missing: [] };
  // It was edited after it had gone live.
  return baseBeforeShipping === undefined ? undefined : { ...live, after: base, since: savedAt };
}

export function upgradeDraft(draft: OldDraft): Draft {
  const { origin, text, savedAt, base } = draft;
  const handover = handoverOf(draft);
  return { origin, text, savedAt, ...(base !== undefined && { base }), ...(handover && { handover }) };
}
