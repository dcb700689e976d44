import type { VNode } from 'preact';
import { count } from '../core/text/format';
import { inPrivateWindow } from '../platform/environment';
import { askToNotify } from '../platform/notifications';
import { errorOf } from '../state/reactive';
import type { Watching } from '../state/watch/watching';
import { JobStatus } from './job';
import { Notice } from './status';

export function WatchSwitch({ watching }: { watching: Watching }): VNode {
  if (inPrivateWindow) return <p class="muted">Sites cannot be watched from a private window, which stores nothing.</p>;
  const { turn, keepWatching, saving } = watching;
  const state = watching.state.value;
  const atStake = watching.versionsAtStake.value;
  const error = errorOf(watching.state);

  function toggle(): void {
    void turn(state!.isWatched ? 'off' : 'on');
    // After the request above, since the browser's question may close the popup.
    if (state!.watchedSites === 0) void askToNotify();
  }

  return (
    <div class="stack">
      <label class="row">
        <input
          type="checkbox"
          disabled={!state}
          checked={state?.isWatched ?? false}
          onChange={atStake > 0 ? keepWatching : toggle}
        />
        Watch this site <span class="muted">and alert me to changes</span>
      </label>
      {atStake > 0 && (
        <Notice>
          <p>Stopping deletes its {count(atStake, 'stored version')}.</p>
          <button type="button" onClick={() => turn('off-and-delete')}>
            Stop watching and delete
          </button>
        </Notice>
      )}
      {error && <Notice tone="bad">Whether this site is watched could not be read: {error}</Notice>}
      <JobStatus job={saving} />
    </div>
  );
}
