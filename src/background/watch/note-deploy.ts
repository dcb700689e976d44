import type { Snapshot } from '../../core/crawl/snapshot';
import { liveFileOf, withLiveCdnLines } from '../../core/draft/handover/draft';
import { followDeploy } from '../../core/draft/handover/follow-deploy';
import { type Control, withPauses } from '../../core/task';
import { readDraft, updateDraft } from '../../platform/store/drafts';
import { readOwnCopy } from '../../platform/store/own-copies';

/** Notes on a site's draft how much of it a fetch found live. */
export async function noteDeploy(snapshot: Snapshot, control: Control): Promise<void> {
  const stored = await readDraft(snapshot.origin);
  // A copy from before the draft was saved cannot show its deploy, and might pass for a rollback.
  if (!stored || snapshot.fetchedAt < stored.savedAt) return;
  const { kind, text } = liveFileOf(snapshot);
  if (kind === 'unknown' || (kind === 'none' && (await readOwnCopy(snapshot.origin))?.overrulesSite)) return;
  const current = withLiveCdnLines(stored, text);
  const draft = (await withPauses(followDeploy(current, text, snapshot.fetchedAt), control)) ?? current;
  if (draft !== stored) await updateDraft(stored, draft);
}
