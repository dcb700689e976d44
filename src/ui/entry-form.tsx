import type { VNode } from 'preact';
import { useId, useState } from 'preact/hooks';

interface Props<Value> {
  label: string;
  placeholder: string;
  action: string;
  initial?: string;
  /** For one in a dialog. */
  autofocus?: boolean;
  /** Gives undefined for text that is not valid, and then `hint` shows. */
  read: (typed: string) => Value | undefined;
  hint: string;
  onSubmit: (value: Value) => void;
}

/** One field and its button. Without an initial text, the field empties after use. */
export function EntryForm<Value>(props: Props<Value>): VNode {
  const { label, placeholder, action, initial, autofocus, read, hint, onSubmit } = props;
  const id = useId();
  const [typed, setTyped] = useState(initial ?? '');
  const [isWrong, setWrong] = useState(false);
  function submit(event: Event): void {
    event.preventDefault();
    const value = read(typed);
    setWrong(value === undefined);
    if (value === undefined) return;
    onSubmit(value);
    if (initial === undefined) setTyped('');
  }
  return (
    <form class="row entry" onSubmit={submit}>
      <input
        type="text"
        aria-label={label}
        placeholder={placeholder}
        aria-invalid={isWrong}
        aria-describedby={isWrong ? id : undefined}
        autofocus={autofocus}
        spellcheck={false}
        value={typed}
        onInput={(event) => setTyped(event.currentTarget.value)}
      />
      <button type="submit">{action}</button>
      {isWrong && (
        <p id={id} class="field-error" role="alert">
          {hint}
        </p>
      )}
    </form>
  );
}

export const SITE_HINT = 'That is not a site’s URL. Try example.com or http://localhost:3000.';
