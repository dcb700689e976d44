import type { ComponentChildren, VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { CrawlState } from '../core/report/crawl';
import { STATE_LABELS } from '../core/report/wording';
import { formatNumber, revealHidden, shorten } from '../core/text';
import { Icon, type IconName } from './icon';

export type Tone = 'good' | 'bad' | 'warn' | 'muted';

export const STATE_LOOKS: Record<CrawlState, { tone: Tone; icon: IconName }> = {
  allowed: { tone: 'good', icon: 'allowed' },
  blocked: { tone: 'bad', icon: 'blocked' },
  'server-error': { tone: 'bad', icon: 'alert' },
  unknown: { tone: 'muted', icon: 'unknown' },
};

export function StateTag({ state, label = STATE_LABELS[state] }: { state: CrawlState; label?: string }): VNode {
  return (
    <span class={`tag ${STATE_LOOKS[state].tone}`}>
      <Icon name={STATE_LOOKS[state].icon} />
      {label}
    </span>
  );
}

/** Text from a site or a file. */
export function Code({ text, limit = 600 }: { text: string; limit?: number }): VNode {
  return <code>{shorten(text, limit).split('\n').map(revealHidden).join('\n')}</code>;
}

/** `url` must come from `parseWebUrl`, which lets only http(s) through. */
export function WebLink({ url, children }: { url: string; children: ComponentChildren }): VNode {
  return (
    <a href={url} target="_blank" rel="noreferrer" title={url}>
      {children}
    </a>
  );
}

export function Notice({ tone = 'warn', children }: { tone?: Tone; children: ComponentChildren }): VNode {
  return (
    <div class={`notice ${tone}`} role={tone === 'bad' ? 'alert' : 'status'}>
      <Icon name={tone === 'good' ? 'allowed' : tone === 'muted' ? 'info' : 'alert'} />
      <div>{children}</div>
    </div>
  );
}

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

interface SomeOfProps<Item> {
  items: readonly Item[];
  first: number;
  /** For the button, until it has been used. */
  label?: string;
  children: (shown: Item[]) => ComponentChildren;
}

/** Renders the first few of a list that may be huge, and more on request. */
export function SomeOf<Item>({ items, first, label, children }: SomeOfProps<Item>): VNode {
  const [extra, setExtra] = useState(0);
  const hidden = items.length - first - extra;
  const step = 100;
  return (
    <>
      {children(items.slice(0, first + extra))}
      {hidden > 0 && (
        <button type="button" class="link more" onClick={() => setExtra(extra + step)}>
          {(extra === 0 && label) || `Show ${hidden > step ? `${step} of ` : ''}${formatNumber(hidden)} more`}
        </button>
      )}
    </>
  );
}
