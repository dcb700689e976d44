import * as v from 'valibot';
import { type Fetch, fileStatus } from '../../crawl/file-status';
import type { Outcome } from '../../crawl/snapshot';
import { OriginSchema, TimeSchema } from '../../crawl/snapshot-schema';
import { editableText, exactBytes, exactText } from '../../robots/exact-text';
import { lockedTextOf, withLocked, withoutLocked } from '../locked-lines';

/** A change that was handed over or seen to go live, and how much of it the last live file held. */
const HandoverSchema = v.object({
  before: v.string(),
  after: v.string(),
  /** The live file, where the change went live in other lines than the draft's. */
  deployedAs: v.optional(v.string()),
  stage: v.picklist(['waiting', 'partly-shipped', 'shipped', 'rolled-back']),
  /** When it came to that stage. */
  since: TimeSchema,
  /** What the live file lacks of it, in words. */
  missing: v.array(v.string()),
  /** Set where all its lines are live, but other lines keep them from working: what is wrong, in words. */
  overruled: v.optional(v.array(v.string())),
  /** The fewest of its lines that a live file has lacked, by which a rollback is known. Absent until some were live. */
  fewestMissing: v.optional(v.number()),
});

export const DraftSchema = v.object({
  origin: OriginSchema,
  /** As `exactText` gives it. */
  text: v.string(),
  savedAt: TimeSchema,
  /** The live file that it began from. Drafts of format 1 lack it. */
  base: v.optional(v.string()),
  /** The last one. Edits leave it as it is. */
  handover: v.optional(HandoverSchema),
});

export type Handover = v.InferOutput<typeof HandoverSchema>;
export type Draft = v.InferOutput<typeof DraftSchema>;
export type DraftContent = Omit<Draft, 'origin' | 'savedAt'>;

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

export function draftOutcome(text: string, status = 200): Outcome {
  return { kind: 'found', status, contentType: 'text/plain', bytes: exactBytes(text) };
}

/** An upload may change the line ends, the byte order mark and the last line end. */
export function isLive(text: string, liveText: string): boolean {
  return editableText(text).trimEnd() === editableText(liveText).trimEnd();
}

/** A CDN's lines are no part of the user's work, so the draft takes them as they are now. */
export function withLiveCdnLines(draft: DraftContent, liveText: string): DraftContent {
  const locked = lockedTextOf(liveText);
  const old = lockedTextOf(draft.base ?? '');
  if (locked === old && withLocked(draft.text, locked) === draft.text) return draft;
  const liveOwn = withoutLocked(liveText, locked);
  function updated(text: string): string {
    const own = withoutLocked(text, old);
    return own === liveOwn ? liveText : withLocked(own, locked);
  }
  const { text, base, handover } = draft;
  return {
    text: updated(text),
    base: base === undefined ? undefined : updated(base),
    handover: handover && { ...handover, before: updated(handover.before), after: updated(handover.after) },
  };
}

export function newHandover(before: string, after: string, now: number): Handover {
  return { before, after, stage: 'waiting', since: now, missing: [] };
}

/** To hand the same text over again is no news, unless it was rolled back. */
export function handedOver(draft: DraftContent, live: LiveFile, now: number): DraftContent {
  const { text, base = '', handover } = draft;
  const before = live.kind === 'unknown' ? base : live.text;
  const isKnown = handover?.after === text && handover.stage !== 'rolled-back';
  return isKnown || isLive(text, before) ? draft : { ...draft, handover: newHandover(before, text, now) };
}

export type Stage = 'saved' | 'overruled' | Handover['stage'];

/** A draft with new edits is not shipped, though its last change was. */
export function stageOf({ text, base = '', handover }: DraftContent): Stage {
  if (!handover) return 'saved';
  if (handover.overruled) return 'overruled';
  const hasNewEdits = text !== handover.after && !isLive(text, base);
  return handover.stage === 'shipped' && hasNewEdits ? 'saved' : handover.stage;
}

/** Undefined where the user has taken back every edit, unless a change is still followed. */
export function withText(draft: DraftContent | undefined, text: string, liveText: string): DraftContent | undefined {
  const edited: DraftContent = draft ? { ...draft, text } : { text, base: liveText };
  const isNoDraft = text === liveText && edited.base === liveText && !edited.handover;
  return isNoDraft ? undefined : edited;
}

/** After a merge with the live file. Where nothing is left to deploy, the change was either shipped or given up. */
export function withLiveMerged({ handover }: DraftContent, text: string, liveText: string): DraftContent | undefined {
  const isGivenUp = isLive(text, liveText) && handover?.stage !== 'shipped';
  return isGivenUp ? undefined : { text, base: liveText, handover };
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
