// The one way by which a view learns that something has changed, whichever tab or worker changed it.
import type { Snapshot } from '../core/crawl/snapshot';

export interface Change {
  /** `site`: what is stored of a watched site, and key URLs. `pages`: a workspace's checked pages. `tab`: what is known of a tab's page. */
  topic: 'settings' | 'snapshot' | 'own-copy' | 'site' | 'draft' | 'workspace' | 'pages' | 'audit' | 'marks' | 'tab';
  /** The origin, or the tab's id. Without one, all of the topic may have changed. */
  key?: string | number;
  /** The new one, for its topic. */
  snapshot?: Snapshot;
  /** Lets a model that is ahead of the store know its own writes. */
  writer?: string;
}

export type OnChange = (listener: (change: Change) => void) => () => void;

const listeners = new Set<(change: Change) => void>();

/** Opened on first use, since most wake-ups of the worker announce nothing. */
let channel: BroadcastChannel | undefined;

function open(): BroadcastChannel {
  channel ??= Object.assign(new BroadcastChannel('changes'), {
    onmessage: ({ data }: MessageEvent<Change>) => deliver(data),
  });
  return channel;
}

/** Tells this page alone, of something that the browser tells each page. */
export function deliver(change: Change): void {
  for (const listener of [...listeners]) listener(change);
}

/** Tells every page, this one too. */
export function announce(change: Change): void {
  open().postMessage(change);
  deliver(change);
}

export const onChange: OnChange = (listener) => {
  open();
  listeners.add(listener);
  return () => void listeners.delete(listener);
};
