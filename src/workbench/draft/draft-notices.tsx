import type { VNode } from 'preact';
import { type Stage, stageOf } from '../../core/draft/handover/draft';
import { inPrivateWindow } from '../../platform/environment';
import type { DraftModel } from '../../state/draft/draft';
import { MergeConflicts } from '../../ui/merge-conflicts';
import { Notice } from '../../ui/status';
import type { Tone } from '../../ui/tag';
import { describeStage } from './draft-stage';

const STAGES = {
  waiting: ['muted', 'We look for it whenever robots.txt is fetched.'],
  'partly-shipped': ['warn', ''],
  shipped: ['good', 'The draft is kept in case of a rollback.'],
  overruled: ['warn', ''],
  'rolled-back': ['bad', ''],
} satisfies Record<Exclude<Stage, 'saved'>, [Tone, string]>;

function DeployNotice({ model }: { model: DraftModel }): VNode | null {
  const content = model.content.value;
  const stage = content ? stageOf(content) : 'saved';
  if (stage === 'saved') return null;
  const [tone, advice] = STAGES[stage];
  return (
    <Notice tone={tone}>
      {describeStage(content!)} {advice}
    </Notice>
  );
}

function LiveChangeNotice({ model }: { model: DraftModel }): VNode | null {
  if (model.liveMerger.conflicts.value) return <MergeConflicts merger={model.liveMerger} theirs="The live file" />;
  if (model.isBehind.value) {
    return (
      <Notice>
        The live file has changed since this draft began. Uploading the draft as it is would undo that change.
        <div class="row">
          <button type="button" disabled={model.isMerging.value} onClick={model.bringIn}>
            {model.isMerging.value ? 'Merging…' : 'Bring the change in'}
          </button>
          <button type="button" class="link" onClick={model.keepAsItIs}>
            Keep my draft as it is
          </button>
        </div>
      </Notice>
    );
  }
  return model.canUndoMerge.value ? (
    <Notice tone="good">
      Merged with the live file.{' '}
      <button type="button" class="link" onClick={model.undoMerge}>
        Undo
      </button>
    </Notice>
  ) : null;
}

function SaveFailure({ model }: { model: DraftModel }): VNode | null {
  if (model.saveFailure.value === undefined) return null;
  if (model.otherTabMerger.conflicts.value) {
    return (
      <>
        <Notice tone="bad">Another tab changed the draft while this one could not save.</Notice>
        <MergeConflicts merger={model.otherTabMerger} theirs="The other tab" isAskedFor={false} />
      </>
    );
  }
  return (
    <Notice tone="bad">
      The draft could not be saved ({model.saveFailure.value}). We keep trying. Download it, so that it is not lost.{' '}
      <button type="button" class="link" onClick={model.retrySave}>
        Try now
      </button>
    </Notice>
  );
}

/** How the draft is kept, how it stands to the live file, and how far its deploy has come. */
export function DraftNotices({ model, isFromOwnCopy }: { model: DraftModel; isFromOwnCopy: boolean }): VNode {
  const { status, error } = model;
  const isDraft = status.value !== 'no-edits';
  return (
    <>
      {error.value && <Notice tone="bad">{error.value}</Notice>}
      <SaveFailure model={model} />
      <LiveChangeNotice model={model} />
      <DeployNotice model={model} />
      {isFromOwnCopy && !inPrivateWindow && (
        <Notice tone="muted">
          {isDraft ? 'This draft is saved on disk,' : 'Your first edit saves a draft on disk,'} with what it holds of
          your copy of the file. It stays there until you delete it.
        </Notice>
      )}
      {inPrivateWindow && (
        <Notice tone="muted">A private window stores nothing, so download the draft before you close it.</Notice>
      )}
    </>
  );
}
