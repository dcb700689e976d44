import type { ComponentChildren, VNode } from 'preact';
import { Dialog, DialogActions } from './dialog';

interface Props {
  title: string;
  /** The label of the button that goes ahead. */
  action: string;
  onConfirm: () => unknown;
  onClose: () => void;
  /** Says what will be lost. */
  children: ComponentChildren;
}

/** The question before a menu's item deletes something. */
export function ConfirmDialog({ title, action, onConfirm, onClose, children }: Props): VNode {
  function confirm(): void {
    onClose();
    void onConfirm();
  }
  return (
    <Dialog title={title} onClose={onClose}>
      <p>{children}</p>
      <DialogActions>
        <button type="button" onClick={onClose}>
          Cancel
        </button>
        <button type="button" class="danger" onClick={confirm}>
          {action}
        </button>
      </DialogActions>
    </Dialog>
  );
}
