import type { ComponentChildren, VNode } from 'preact';
import { openSidePanel } from '../platform/side-panel';
import { openTab } from '../platform/tabs';
import { IconButton } from '../ui/icon';
import { useJob } from '../ui/job';
import { isPopup, isSidePanel } from './opening';

/** Firefox would leave the popup hanging over the page. */
export async function openOwnPage(url: string): Promise<void> {
  await openTab(url);
  if (window === top && !isSidePanel) window.close();
}

interface Props {
  url: string;
  look?: 'quiet' | 'link';
  children: ComponentChildren;
}

export function OpenButton({ url, look, children }: Props): VNode {
  return (
    <button type="button" class={look} onClick={() => openOwnPage(url)}>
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
  return <IconButton icon={failure ? 'warning' : 'panel'} label={title} onClick={open} />;
}
