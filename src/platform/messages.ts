import browser from 'webextension-polyfill';
import type { Outcome, Snapshot } from '../core/snapshot';
import { inPrivateWindow } from './browser';

export interface SnapshotRequest {
  origin: string;
  /** The origin whose content led to this one. It is `origin` itself when the user chose it. */
  namedBy: string;
  isPrivate: boolean;
  /** Wait for a new fetch if the copy is older. Without it, any copy answers at once. */
  maxAgeMs?: number;
}

export function chosenByUser(origin: string, isPrivate = inPrivateWindow): SnapshotRequest {
  return { origin, namedBy: origin, isPrivate };
}

export type WorkerMessage =
  | ({ kind: 'snapshot' } & SnapshotRequest)
  | { kind: 'watch'; origin: string; turn?: 'on' | 'off' }
  | { kind: 'clear-cache' };

export interface WatchState {
  isWatched: boolean;
  hasUnseenChange: boolean;
  versions: number;
}

/** Chrome sends messages as JSON, so bytes travel as base64. */
export type PackedOutcome =
  Exclude<Outcome, { kind: 'found' }> | (Omit<Extract<Outcome, { kind: 'found' }>, 'bytes'> & { bytes: string });
export type PackedSnapshot = Omit<Snapshot, 'outcome'> & { outcome: PackedOutcome };

export function packOutcome(outcome: Outcome): PackedOutcome {
  return outcome.kind === 'found' ? { ...outcome, bytes: outcome.bytes.toBase64() } : outcome;
}

function askWorker<Reply>(message: WorkerMessage): Promise<Reply> {
  // A worker that is stopped midway drops the message; sending it again starts a new one.
  const send = (): Promise<Reply> =>
    browser.runtime
      .sendMessage<WorkerMessage, Reply>(message)
      .then((reply) => reply ?? Promise.reject(new Error('The extension’s worker did not answer.')));
  return send().catch(send);
}

export async function requestSnapshot(
  origin: string,
  options: Partial<Pick<SnapshotRequest, 'namedBy' | 'maxAgeMs'>> = {},
): Promise<Snapshot> {
  const { outcome, ...rest } = await askWorker<PackedSnapshot>({
    kind: 'snapshot',
    ...chosenByUser(origin),
    ...options,
  });
  return {
    ...rest,
    outcome: outcome.kind === 'found' ? { ...outcome, bytes: Uint8Array.fromBase64(outcome.bytes) } : outcome,
  };
}

/** Reads whether a site is watched, after turning that on or off. */
export function requestWatch(origin: string, turn?: 'on' | 'off'): Promise<WatchState> {
  return askWorker({ kind: 'watch', origin, turn });
}

export async function requestClearCache(): Promise<void> {
  await askWorker({ kind: 'clear-cache' });
}
