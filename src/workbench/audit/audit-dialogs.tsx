import type { VNode } from 'preact';
import { botLabel, botNamed } from '../../core/bots/lookup';
import { count } from '../../core/text/format';
import { ConfirmButton } from '../../ui/confirm-button';
import { Dialog, DialogActions } from '../../ui/dialog';
import { focus } from '../../ui/focus';
import { formatTime } from '../format-time';
import { useSite } from '../model';

interface Props {
  onClose: () => void;
}

/** `id` is an issue's, or that of the whole report. */
export function NoteField({ id, label, isFocused }: { id: string; label: string; isFocused?: boolean }): VNode {
  const { noteText, setNote } = useSite().audit;
  return (
    <textarea
      class="note-field"
      aria-label={label}
      placeholder={label}
      rows={3}
      ref={isFocused ? focus : undefined}
      value={noteText(id)}
      onInput={(event) => setNote(id, event.currentTarget.value)}
    />
  );
}

export function KeptAuditsDialog({ onClose }: Props): VNode {
  const { audits, earlier, report, show, compareWith, deleteAll } = useSite().audit;
  return (
    <Dialog title="Earlier audits" onClose={onClose}>
      <label class="row">
        Show
        <select name="shown" value={report.value!.at} onChange={(event) => show(Number(event.currentTarget.value))}>
          {audits.value.map(({ at, bot }) => (
            <option value={at}>
              {formatTime(at)}, for {botLabel(botNamed(bot))}
            </option>
          ))}
        </select>
      </label>
      {earlier.value.length > 0 && (
        <label class="row">
          Compare with
          <select
            name="compared"
            value={report.value!.progress?.since ?? 0}
            onChange={(event) => compareWith(Number(event.currentTarget.value))}
          >
            {earlier.value.map(({ at }) => (
              <option value={at}>{formatTime(at)}</option>
            ))}
            <option value={0}>nothing</option>
          </select>
        </label>
      )}
      <DialogActions>
        <ConfirmButton
          label="Delete audits"
          confirmation={`Delete ${count(audits.value.length, 'audit')} and your notes?`}
          onConfirm={() => {
            onClose();
            void deleteAll();
          }}
        />
        <button type="button" class="primary" onClick={onClose}>
          Done
        </button>
      </DialogActions>
    </Dialog>
  );
}
