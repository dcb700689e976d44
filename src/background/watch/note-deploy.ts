import { meanTheSame } from '../../core/compare/same-meaning';
import type { Snapshot } from '../../core/crawl/snapshot';
import { liveFileOf, withLiveCdnLines } from '../../core/draft/handover/draft';
import { followDeploy } from '../../core/draft/handover/follow-deploy';
import { parseExactText } from '../../core/robots/exact-text';
import { type Control, withPauses } from '../../core/task';
import type { Version } from '../../core/watch/history';
import { readDraft, updateDraft } from '../../platform/store/drafts';
import { readOwnCopy } from '../../platform/store/own-copies';

/** Notes on a site's draft how much of it a fetch found live. Gives whether this fetch found it alone, or found it undone. */
export async function noteDeploy(snapshot: Snapshot, control: Control): Promise<Version['draft']> {
  const stored = await readDraft(snapshot.origin);
  // A copy from before the draft was saved cannot show its deploy, and might pass for a rollback.
  if (!stored || snapshot.fetchedAt < stored.savedAt) return undefined;
  const { kind, text } = liveFileOf(snapshot);
  if (kind === 'unknown' || (kind === 'none' && (await readOwnCopy(snapshot.origin))?.overrulesSite)) return undefined;
  const current = withLiveCdnLines(stored, text);
  const draft = (await withPauses(followDeploy(current, text, snapshot.fetchedAt), control)) ?? current;
  if (draft !== stored) await updateDraft(stored, draft);

  if (draft.handover?.since !== snapshot.fetchedAt) return undefined;
  const { stage, after } = draft.handover;
  if (stage !== 'shipped') return stage === 'rolled-back' ? stage : undefined;
  const isAlone = await withPauses(meanTheSame(parseExactText(after), parseExactText(text)), control);
  return isAlone ? stage : undefined;
}
