import type { ComponentChildren, VNode } from 'preact';
import { openSidePanel } from '../platform/side-panel';
import { openTab } from '../platform/tabs';
import { Icon } from '../ui/icon';
import { useJob } from '../ui/job';
import { isPopup, isSidePanel } from './place';

/** Opens one of our pages. Firefox would leave the popup hanging over it. */
export function OpenButton({
  url,
  look,
  title,
  children,
}: {
  url: string;
  look?: 'quiet' | 'link';
  title?: string;
  children: ComponentChildren;
}): VNode {
  return (
    <button
      type="button"
      class={look}
      title={title}
      aria-label={title}
      onClick={() => openTab(url).then(() => window === top && !isSidePanel && window.close())}
    >
      {children}
    </button>
  );
}

export function KeepOpenButton(): VNode | null {
  const job = useJob();
  if (!isPopup) return null;
  const [failure] = job.failures.value;
  function open(): void {
    const opened = openSidePanel();
    void job.start(() => opened.then(() => window.close()));
  }
  const title = failure ? `The side panel did not open: ${failure.message}` : 'Keep it open beside the page';
  return (
    <button type="button" class="quiet" title={title} onClick={open}>
      <Icon name={failure ? 'warning' : 'panel'} />
      <span class="unseen">{title}</span>
    </button>
  );
}
