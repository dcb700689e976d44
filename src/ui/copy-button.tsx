import type { ComponentChildren, VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { Icon } from './icon';

const RESULTS = {
  copied: { icon: 'allowed', words: 'Copied' },
  failed: { icon: 'warning', words: 'Could not copy' },
} as const;

interface Props {
  label: string;
  text: () => string | Promise<string>;
  isDisabled?: boolean;
  children?: ComponentChildren;
}

/** Shows only its icon, unless it is given children. */
export function CopyButton({ label, text, isDisabled, children }: Props): VNode {
  const [result, setResult] = useState<keyof typeof RESULTS>();
  useEffect(() => {
    const timer = result && setTimeout(() => setResult(undefined), 1500);
    return () => clearTimeout(timer);
  }, [result]);
  const copy = (): void =>
    void Promise.resolve(text())
      .then((copied) => navigator.clipboard.writeText(copied))
      .then(
        () => setResult('copied'),
        () => setResult('failed'),
      );
  return (
    <button type="button" class="quiet" title={label} disabled={isDisabled} onClick={copy}>
      <Icon name={result ? RESULTS[result].icon : 'copy'} />
      <span class={children ? undefined : 'unseen'} aria-live="polite">
        {result ? RESULTS[result].words : (children ?? label)}
      </span>
    </button>
  );
}
