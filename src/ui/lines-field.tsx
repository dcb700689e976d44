import type { VNode } from 'preact';

interface Props {
  label: string;
  placeholder: string;
  value: string;
  onInput: (text: string) => void;
}

/** A dialog's box for sites or URLs, one a line. */
export function LinesField({ label, placeholder, value, onInput }: Props): VNode {
  return (
    <textarea
      aria-label={label}
      placeholder={placeholder}
      rows={8}
      wrap="off"
      autofocus
      spellcheck={false}
      value={value}
      onInput={(event) => onInput(event.currentTarget.value)}
    />
  );
}
