import { type Runtime, runtime } from 'webextension-polyfill';
import { type PackedSnapshot, packSnapshot, unpackSnapshot } from '../core/crawl/packed-snapshot';
import type { Snapshot } from '../core/crawl/snapshot';
import { inPrivateWindow } from './environment';
import type { ReplyTo, RequestKind, RequestOf, SnapshotRequest } from './requests';

export function chosenByUser(origin: string, isPrivate = inPrivateWindow): SnapshotRequest {
  return { origin, initiator: origin, isPrivate };
}

/** Hears only our own pages and worker. A content script has our id too, so the sender's address decides. */
export function onOwnMessage(listener: (message: unknown) => Promise<unknown> | undefined): void {
  runtime.onMessage.addListener((message: unknown, { id, url }: Runtime.MessageSender) =>
    id === runtime.id && url?.startsWith(runtime.getURL('')) ? listener(message) : undefined,
  );
}

export function askWorker<Kind extends RequestKind>(kind: Kind, request: RequestOf<Kind>): Promise<ReplyTo<Kind>> {
  // A worker that is stopped midway drops the message; sending it again starts a new one.
  const send = (): Promise<ReplyTo<Kind>> =>
    runtime
      .sendMessage<unknown, ReplyTo<Kind> | undefined>({ kind, ...request })
      .then((reply) => reply ?? Promise.reject(new Error('The extension’s worker did not respond.')));
  return send().catch(send);
}

export async function requestSnapshot(
  origin: string,
  options: Partial<Pick<SnapshotRequest, 'initiator' | 'maxAgeMs'>> = {},
): Promise<Snapshot> {
  return unpackSnapshot(await askWorker('snapshot', { ...chosenByUser(origin), ...options }));
}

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
