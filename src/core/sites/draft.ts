import * as v from 'valibot';
import { OriginSchema, TimeSchema } from '../crawl/snapshot-schema';
import { editableText } from '../robots/exact-text';

export interface Draft {
  origin: string;
  /** As `exactText` gives it. */
  text: string;
  savedAt: number;
  /** The live file that it began from. Drafts of format 1 lack it. */
  base?: string;
  /** When the live file was first seen to equal it. An edit or a change of the live file ends that. */
  shippedAt?: number;
  /** Its base before it last went live, by which a rollback is known. */
  baseBeforeShipping?: string;
}

export type DraftContent = Omit<Draft, 'origin' | 'savedAt'>;

export const DraftSchema: v.GenericSchema<unknown, Draft> = v.object({
  origin: OriginSchema,
  text: v.string(),
  savedAt: TimeSchema,
  base: v.optional(v.string()),
  shippedAt: v.optional(TimeSchema),
  baseBeforeShipping: v.optional(v.string()),
});

/** An upload may change the line ends, the byte order mark and the last line end. */
export function isLive(text: string, liveText: string): boolean {
  return editableText(text).trimEnd() === editableText(liveText).trimEnd();
}

/** For a draft of which some or all has gone live. */
export function withShippedBase(draft: DraftContent, liveText: string): DraftContent {
  const { base = '', baseBeforeShipping = base } = draft;
  return { ...draft, base: liveText, baseBeforeShipping: base === liveText ? baseBeforeShipping : base };
}

/** The draft, marked as shipped or as a draft again. It is the same object where this live file tells nothing new. */
export function inLightOf(draft: DraftContent, liveText: string, now: number): DraftContent {
  const { text, base, shippedAt, baseBeforeShipping } = draft;
  // One that differs from its own base only in layout has been edited, not shipped.
  if (base === liveText && baseBeforeShipping === undefined) return draft;
  if (isLive(text, liveText)) {
    if (shippedAt !== undefined && base === liveText) return draft;
    return { ...withShippedBase(draft, liveText), shippedAt: shippedAt ?? now };
  }
  const isRolledBack = base !== liveText && baseBeforeShipping !== undefined && isLive(baseBeforeShipping, liveText);
  if (isRolledBack) return { text, base: liveText };
  return shippedAt === undefined ? draft : { ...draft, shippedAt: undefined };
}

/** Undefined where the user has taken back every edit, unless the draft was once shipped and a rollback may need it. */
export function withText(draft: DraftContent | undefined, text: string, liveText: string): DraftContent | undefined {
  const edited: DraftContent = draft ? { ...draft, text, shippedAt: undefined } : { text, base: liveText };
  const isNoDraft = text === liveText && edited.base === liveText && edited.baseBeforeShipping === undefined;
  return isNoDraft ? undefined : edited;
}

/** Where one site's draft is kept. */
export interface DraftStore {
  read: () => Promise<DraftContent | undefined>;
  /** Undefined deletes the draft. */
  save: (draft: DraftContent | undefined) => Promise<void>;
  /** Hears of every change but this store's own saves. It gives the function that stops listening. */
  onChanged: (listener: () => void) => () => void;
  /** False in a private window, where nothing is stored. */
  isLasting: boolean;
}
