import type { VNode } from 'preact';
import { useState } from 'preact/hooks';

interface Props {
  label: string;
  confirmation: string;
  onConfirm: () => void;
}

/** Deletes only on a second click, once it has said what will go. */
export function ConfirmButton({ label, confirmation, onConfirm }: Props): VNode {
  const [isArmed, setArmed] = useState(false);
  return (
    <button
      type="button"
      class={isArmed ? 'danger' : undefined}
      aria-live="polite"
      onBlur={() => setArmed(false)}
      onClick={({ detail }) => {
        // The second half of a double click is not a decision.
        if (detail > 1) return;
        if (isArmed) onConfirm();
        setArmed(!isArmed);
      }}
    >
      {isArmed ? confirmation : label}
    </button>
  );
}
