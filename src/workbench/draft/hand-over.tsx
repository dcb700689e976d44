import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { authorshipOf } from '../../core/builders/authorship';
import { fileOrEmpty, type Versions } from '../../core/compare/versions';
import { type Stage, stageOf } from '../../core/draft/handover/draft';
import type { OpenDraft } from '../../state/workbench';
import { CopyButton } from '../../ui/copy-button';
import { Notice } from '../../ui/status';
import type { Tone } from '../../ui/tag';
import { describeStage } from './draft-stage';

const STAGES = {
  waiting: ['muted', 'Refresh looks for it, and so does each check of a watched site.'],
  'partly-shipped': ['warn', ''],
  shipped: ['good', 'The draft is kept in case of a rollback.'],
  overruled: ['warn', ''],
  'rolled-back': ['bad', ''],
} satisfies Record<Exclude<Stage, 'saved'>, [Tone, string]>;

/** The ticket for a developer, and how far the deploy has come. `versions` is undefined where the live file is not known. */
export function HandOver({ model, versions }: { model: OpenDraft; versions: Versions | undefined }): VNode | null {
  const [isNextJs, setNextJs] = useState(false);
  const content = model.content.value;
  if (!content) return null;
  const stage = stageOf(content);
  return (
    <>
      {versions && stage !== 'shipped' && (
        <div class="row">
          <CopyButton
            label="Copy a ticket for a developer, as Markdown"
            text={() => model.ticket.write(versions, isNextJs)}
          >
            Copy ticket
          </CopyButton>
          {!authorshipOf(fileOrEmpty(versions.before)).platform && (
            <label class="row muted">
              <input type="checkbox" checked={isNextJs} onChange={(event) => setNextJs(event.currentTarget.checked)} />
              with code for Next.js
            </label>
          )}
        </div>
      )}
      {stage !== 'saved' && (
        <Notice tone={STAGES[stage][0]}>
          {describeStage(content)} {STAGES[stage][1]}
        </Notice>
      )}
    </>
  );
}
