import type { VNode } from 'preact';
import { revealHidden, shorten } from '../../core/text/site-text';
import type { GivenFile } from '../../state/list/sources';
import { Dialog, DialogActions } from '../../ui/dialog';
import { JobStatus } from '../../ui/job';
import { useWorkbench } from '../model';
import { Choice } from './file-notes';
import { LogFields } from './log-fields';

export function ReadAsLogButton({ given }: { given: GivenFile | undefined }): VNode | null {
  const { adding } = useWorkbench();
  if (!given || !adding.logChooser) return null;
  return (
    <button type="button" class="link" onClick={() => adding.chooseLogFields(given)}>
      Read it as a log
    </button>
  );
}

export function LogChooserDialog(): VNode | null {
  const { adding, sources } = useWorkbench();
  const chooser = adding.logChooser;
  const choice = chooser?.choice.value;
  if (!chooser || !choice) return null;
  const { label, previews, chosen } = choice;
  const preview = previews[chosen];
  const isComplete = preview?.keys.request && preview.keys.agent;
  return (
    <Dialog title="Read it as a log" isWide onClose={chooser.close}>
      <div class="row choices">
        <span class="grow">
          <strong>{revealHidden(shorten(label.name, 60))}</strong>{' '}
          <span class="muted">
            {preview
              ? 'Choose where its URLs and user agents are.'
              : 'Its lines have no fields to choose from. Ask for a log in the combined format.'}
          </span>
        </span>
        <Choice
          label="Split by"
          options={previews.map(({ cut }) => cut)}
          chosen={chosen}
          onChoose={chooser.chooseCut}
        />
      </div>
      {preview && <LogFields preview={preview} onChoose={chooser.chooseField} />}
      {choice.wasTried && <JobStatus job={sources.jobs[0]} />}
      <DialogActions>
        <button type="button" onClick={chooser.close}>
          Back
        </button>
        <button
          type="button"
          class="primary"
          disabled={!isComplete || sources.isReading.value}
          onClick={() => adding.showAdded(chooser.read)}
        >
          Read the log
        </button>
      </DialogActions>
    </Dialog>
  );
}
