import { runtime } from 'webextension-polyfill';
import type { PackedSnapshot } from '../core/crawl/packed-snapshot';
import { packSnapshot, unpackSnapshot } from '../core/crawl/packed-snapshot';
import type { Snapshot } from '../core/crawl/snapshot';
import { inPrivateWindow } from './environment';
import { onOwnMessage } from './messages';

interface Renewal {
  renewed: PackedSnapshot;
  isPrivate: boolean;
}

/** Tells every open view of a new snapshot. */
export function announceSnapshot(snapshot: Snapshot, isPrivate: boolean): void {
  const renewal: Renewal = { renewed: packSnapshot(snapshot), isPrivate };
  // This fails when no view is open, and then there is nobody to tell.
  runtime.sendMessage(renewal).catch(() => undefined);
}

export function onSnapshotRenewed(listener: (snapshot: Snapshot) => void): void {
  onOwnMessage((message): undefined => {
    const { renewed, isPrivate } = message as Partial<Renewal>;
    if (renewed && isPrivate === inPrivateWindow) listener(unpackSnapshot(renewed));
  });
}
