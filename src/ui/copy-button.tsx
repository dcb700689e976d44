import type { ComponentChildren, VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { Icon } from './icon';

/** Shows only its icon, unless it is given children. */
export function CopyButton({
  label,
  text,
  children,
}: {
  label: string;
  text: () => string;
  children?: ComponentChildren;
}): VNode {
  const [result, setResult] = useState<'Copied' | 'Could not copy'>();
  useEffect(() => {
    const timer = result && setTimeout(() => setResult(undefined), 1500);
    return () => clearTimeout(timer);
  }, [result]);
  const copy = (): void =>
    void navigator.clipboard.writeText(text()).then(
      () => setResult('Copied'),
      () => setResult('Could not copy'),
    );
  return (
    <button type="button" class="quiet" title={label} onClick={copy}>
      <Icon name={result ? (result === 'Copied' ? 'allowed' : 'alert') : 'copy'} />
      <span class={children ? undefined : 'unseen'} aria-live="polite">
        {result ?? children ?? label}
      </span>
    </button>
  );
}
