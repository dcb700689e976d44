import * as v from 'valibot';
import { type Fetch, fileStatus } from '../crawl/file-status';
import { OriginSchema, TimeSchema } from '../crawl/snapshot-schema';
import { lockedTextOf, withLocked, withoutLocked } from '../edit/locked-lines';
import type { Deploy } from '../handover/deploy';
import { editableText, exactText } from '../robots/exact-text';

export interface Draft {
  origin: string;
  /** As `exactText` gives it. */
  text: string;
  savedAt: number;
  /** The live file that it began from. Drafts of format 1 lack it. */
  base?: string;
  /** When it was last downloaded or copied as a ticket. An edit or its deploy ends that. */
  handedOverAt?: number;
  /** Set once a part of it has gone live: the changes that have not, in words. An edit ends that. */
  missing?: string[];
  /** When the live file was first seen to mean the same. An edit, or a change of that meaning, ends that. */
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
  handedOverAt: v.optional(TimeSchema),
  missing: v.optional(v.array(v.string())),
  shippedAt: v.optional(TimeSchema),
  baseBeforeShipping: v.optional(v.string()),
});

export const NOT_HANDED_OVER = { handedOverAt: undefined, missing: undefined, shippedAt: undefined };

export interface LiveFile {
  text: string;
  /** `unknown` is a failure, a web page or a withheld file, none of which says whether a draft is live. */
  kind: 'file' | 'none' | 'unknown';
}

export function liveFileOf(fetch: Fetch): LiveFile {
  const status = fileStatus(fetch);
  const text = fetch.outcome.kind === 'found' && status !== 'withheld' ? exactText(fetch.outcome.bytes) : '';
  return { text, kind: status === 'file' || status === 'none' ? status : 'unknown' };
}

/** An upload may change the line ends, the byte order mark and the last line end. */
export function isLive(text: string, liveText: string): boolean {
  return editableText(text).trimEnd() === editableText(liveText).trimEnd();
}

/** For a draft of which some or all has gone live. */
export function withShippedBase(draft: DraftContent, liveText: string): DraftContent {
  const { base = '', baseBeforeShipping = base } = draft;
  return { ...draft, base: liveText, baseBeforeShipping: base === liveText ? baseBeforeShipping : base };
}

/** A CDN's lines are no part of the user's work, so the draft takes them as they are now. */
export function withLiveCdnLines(draft: DraftContent, liveText: string): DraftContent {
  const [locked, old] = [lockedTextOf(liveText), lockedTextOf(draft.base ?? '')];
  if (locked === old && withLocked(draft.text, locked) === draft.text) return draft;
  const liveOwn = withoutLocked(liveText, locked);
  function updated(text: string): string {
    const own = withoutLocked(text, old);
    return own === liveOwn ? liveText : withLocked(own, locked);
  }
  const [base, baseBeforeShipping] = [draft.base, draft.baseBeforeShipping].map((text) =>
    text === undefined ? undefined : updated(text),
  );
  return { ...draft, text: updated(draft.text), base, baseBeforeShipping };
}

function asShipped(draft: DraftContent, liveText: string, now: number): DraftContent {
  return { ...withShippedBase(draft, liveText), ...NOT_HANDED_OVER, shippedAt: draft.shippedAt ?? now };
}

/** For a live file that differs from the draft's base. It is the same object where the deploy tells nothing new. */
export function withDeploy(draft: DraftContent, liveText: string, deploy: Deploy, now: number): DraftContent {
  if (deploy.isWhole) return asShipped(draft, liveText, now);
  // Of a draft that nobody was given, a line that goes live is more likely chance than a deploy.
  const hasBegun = deploy.hasBegun || (draft.missing !== undefined && draft.baseBeforeShipping !== undefined);
  const missing = hasBegun && draft.handedOverAt !== undefined ? deploy.missing : undefined;
  const isKnown = draft.shippedAt === undefined && missing?.join() === draft.missing?.join();
  return isKnown ? draft : { ...draft, shippedAt: undefined, missing };
}

export type Stage = 'saved' | 'waiting' | 'partly-shipped' | 'shipped';

export function stageOf({ shippedAt, missing, handedOverAt }: DraftContent): Stage {
  if (shippedAt !== undefined) return 'shipped';
  if (missing) return 'partly-shipped';
  return handedOverAt === undefined ? 'saved' : 'waiting';
}

/** The draft, marked as shipped or as a draft again. It goes by the text alone, and is the same object where that tells nothing new. */
export function inLightOf(draft: DraftContent, liveText: string, now: number): DraftContent {
  const { text, base, shippedAt, baseBeforeShipping } = draft;
  // One that differs from its own base only in layout has been edited, not shipped.
  if (base === liveText && baseBeforeShipping === undefined)
    return draft.missing ? { ...draft, missing: undefined } : draft;
  if (isLive(text, liveText)) {
    if (shippedAt !== undefined && base === liveText) return draft;
    return asShipped(draft, liveText, now);
  }
  const isRolledBack = base !== liveText && baseBeforeShipping !== undefined && isLive(baseBeforeShipping, liveText);
  return isRolledBack ? { text, base: liveText, handedOverAt: draft.handedOverAt } : draft;
}

/** Undefined where the user has taken back every edit, unless the draft was once shipped and a rollback may need it. */
export function withText(draft: DraftContent | undefined, text: string, liveText: string): DraftContent | undefined {
  const edited: DraftContent = draft ? { ...draft, ...NOT_HANDED_OVER, text } : { text, base: liveText };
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
