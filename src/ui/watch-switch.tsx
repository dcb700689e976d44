import type { VNode } from 'preact';
import { count } from '../core/text/format';
import { inPrivateWindow } from '../platform/environment';
import { askToNotify } from '../platform/notifications';
import { errorOf } from '../state/reactive';
import type { Watching } from '../state/watch/watching';
import { JobStatus } from './job';
import { Notice } from './status';

/** Goes with `WatchNotices`, which has the second click that stopping may need. */
export function WatchButton({ watching, look = 'quiet' }: { watching: Watching; look?: string }): VNode {
  const state = watching.state.value;

  function toggle(): void {
    void watching.turn(state!.isWatched ? 'off' : 'on');
    // After the request above, since the browser's question may close the popup.
    if (state!.watchedSites === 0) void askToNotify();
  }

  const hint = state?.isWatched ? 'Stop watching this site' : 'Check it regularly, and alert me to changes';
  return (
    <button
      type="button"
      class={look}
      title={inPrivateWindow ? 'Sites cannot be watched from a private window, which stores nothing' : hint}
      disabled={!state}
      onClick={toggle}
    >
      {state?.isWatched ? 'Watching' : 'Watch site'}
    </button>
  );
}

export function WatchNotices({ watching }: { watching: Watching }): VNode {
  const atStake = watching.versionsAtStake.value;
  const error = errorOf(watching.state);
  return (
    <>
      {atStake > 0 && (
        <Notice>
          <p>Stopping deletes its {count(atStake, 'stored version')}.</p>
          <div class="row">
            <button type="button" onClick={() => watching.turn('off-and-delete')}>
              Stop watching and delete
            </button>
            <button type="button" onClick={watching.keepWatching}>
              Keep watching
            </button>
          </div>
        </Notice>
      )}
      {error && <Notice tone="bad">Whether this site is watched could not be read: {error}</Notice>}
      <JobStatus job={watching.saving} />
    </>
  );
}
