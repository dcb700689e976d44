import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { authorshipOf } from '../../core/builders/authorship';
import { fileOrEmpty, type Versions } from '../../core/compare/versions';
import { type Stage, stageOf } from '../../core/draft/handover/draft';
import { UNATTENDED } from '../../core/task';
import type { DraftModel } from '../../state/draft/draft';
import { CopyButton } from '../../ui/copy-button';
import { Notice, type Tone } from '../../ui/status';
import { useSite } from '../model';
import { describeStage } from './draft-stage';

const STAGES = {
  waiting: ['muted', 'Refresh looks for it, and so does each check of a watched site.'],
  'partly-shipped': ['warn', ''],
  shipped: ['good', 'The draft is kept in case of a rollback.'],
  overruled: ['warn', ''],
  'rolled-back': ['bad', ''],
} satisfies Record<Exclude<Stage, 'saved'>, [Tone, string]>;

/** The ticket for a developer, and how far the deploy has come. `versions` is undefined where the live file is not known. */
export function HandOver({ model, versions }: { model: DraftModel; versions: Versions | undefined }): VNode | null {
  const { origin, compute, bot } = useSite();
  const [isNextJs, setNextJs] = useState(false);
  const content = model.content.value;
  if (!content) return null;
  const stage = stageOf(content);
  async function ticket(): Promise<string> {
    const { text } = content!;
    const written = await compute.ticket(
      { ...versions!, bot: bot.value.name, listedOn: [origin] },
      isNextJs,
      UNATTENDED,
    );
    if (model.text.value === text) model.handOver();
    return written;
  }
  return (
    <>
      {versions && stage !== 'shipped' && (
        <div class="row">
          <CopyButton label="Copy a ticket for a developer, as Markdown" text={ticket}>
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
