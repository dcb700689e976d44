import type { ComponentChildren, VNode } from 'preact';
import { useId, useLayoutEffect, useRef } from 'preact/hooks';
import { IconButton } from './icon';

interface Props {
  title: string;
  isWide?: boolean;
  onClose: () => void;
  children: ComponentChildren;
}

/** It is open for as long as it is rendered. A field with `autofocus` gets the focus. */
export function Dialog({ title, isWide, onClose, children }: Props): VNode {
  const id = useId();
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const element = dialog.current!;
    element.showModal();
    // Closing gives the focus back to the control that opened it.
    return () => element.close();
  }, []);
  // The event comes a frame late. From a dialog that is gone by then, it would close the one opened since.
  function onClosed(): void {
    if (dialog.current) onClose();
  }
  return (
    <dialog ref={dialog} class={isWide ? 'wide' : undefined} aria-labelledby={id} onClose={onClosed}>
      <div class="row dialog-head">
        <h2 id={id} class="grow">
          {title}
        </h2>
        <IconButton icon="blocked" label="Close" onClick={onClose} />
      </div>
      <div class="stack">{children}</div>
    </dialog>
  );
}

/** The buttons that end a dialog, with the primary one last. */
export function DialogActions({ children }: { children: ComponentChildren }): VNode {
  return <div class="row dialog-actions">{children}</div>;
}

interface ConfirmProps {
  title: string;
  /** The label of the button that goes ahead. */
  action: string;
  onConfirm: () => unknown;
  onClose: () => void;
  /** Says what will be lost. */
  children: ComponentChildren;
}

/** The question before a menu's item deletes something. */
export function ConfirmDialog({ title, action, onConfirm, onClose, children }: ConfirmProps): VNode {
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
