import type { Snapshot } from '../../core/crawl/snapshot';
import { deployOf } from '../../core/handover/deploy';
import { inLightOf, liveFileOf, withDeploy, withLiveCdnLines } from '../../core/sites/draft';
import { type Control, withPauses } from '../../core/task';
import { readDraft, updateDraft } from '../../platform/store/drafts';

/** Notes on a site's draft how much of it a fetch found live. */
export async function noteDeploy(snapshot: Snapshot, control: Control): Promise<void> {
  const stored = await readDraft(snapshot.origin);
  // A copy from before the draft was saved cannot show its deploy, and might pass for a rollback.
  if (!stored || snapshot.fetchedAt < stored.savedAt) return;
  const { kind, text } = liveFileOf(snapshot);
  if (kind === 'unknown' || (text === stored.base && !stored.missing)) return;
  let draft = inLightOf(withLiveCdnLines(stored, text), text, snapshot.fetchedAt);
  if (draft.base !== undefined && draft.base !== text)
    draft = withDeploy(
      draft,
      text,
      await withPauses(deployOf(draft.text, draft.base, text), control),
      snapshot.fetchedAt,
    );
  if (draft !== stored) await updateDraft(stored, draft);
}
