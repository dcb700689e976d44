import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Snapshot } from '../core/snapshot';
import { count, messageOf } from '../core/text';
import { inPrivateWindow } from '../platform/browser';
import { listVersions, startWatching, stopWatching } from '../platform/store/watches';
import { Notice } from './parts';

interface Props {
  snapshot: Snapshot;
  isWatched: boolean;
  onChange: () => void;
}

export function WatchSwitch({ snapshot, isWatched, onChange }: Props): VNode {
  const [atStake, setAtStake] = useState(0);
  const [error, setError] = useState<string>();
  if (inPrivateWindow) return <p class="muted">Sites cannot be watched from a private window, which stores nothing.</p>;

  async function stop(): Promise<void> {
    const versions = await listVersions(snapshot.origin);
    // A history is deleted only on a second, informed click.
    if (versions.length > 1 && atStake === 0) return setAtStake(versions.length);
    await stopWatching(snapshot.origin);
    setAtStake(0);
  }
  const run = (work: Promise<void>): void => void work.catch((failure) => setError(messageOf(failure))).then(onChange);

  return (
    <div class="stack">
      <label class="row">
        <input type="checkbox" checked={isWatched} onChange={() => run(isWatched ? stop() : startWatching(snapshot))} />
        Watch this site <span class="muted">and keep each version of its file</span>
      </label>
      {atStake > 0 && (
        <Notice>
          <p>Stopping deletes its {count(atStake, 'stored version')}.</p>
          <button type="button" onClick={() => run(stop())}>
            Stop watching and delete
          </button>
        </Notice>
      )}
      {error && <Notice tone="bad">That could not be saved: {error}</Notice>}
    </div>
  );
}
