// Whether a site is watched, and turning that on or off.
import { signal } from '@preact/signals';
import type { OnChange } from '../../platform/changes';
import type { AskWorker, RequestOf } from '../../platform/requests';
import { createJob } from '../job';
import { readOnly, resource, revision, track } from '../reactive';

export interface WatchingIo {
  isPrivate: boolean;
  onChange: OnChange;
  askWorker: AskWorker;
}

export type Watching = ReturnType<typeof createWatching>;

export function createWatching(origin: () => string | undefined, io: WatchingIo) {
  const changes = revision(io.onChange, ['site'], origin);
  const versionsAtStake = signal(0);
  const saving = createJob();
  return {
    /** Undefined in a private window, which stores nothing. */
    state: resource(() => {
      track(changes);
      const site = origin();
      return site && !io.isPrivate ? io.askWorker('watch', { origin: site }) : undefined;
    }),
    /** How many versions stopping would delete, while that waits for a second click. */
    versionsAtStake: readOnly(versionsAtStake),
    saving,
    turn: (to: NonNullable<RequestOf<'watch'>['turn']>) =>
      saving.enqueue(async () => {
        const { isWatched, versions } = await io.askWorker('watch', { origin: origin()!, turn: to });
        versionsAtStake.value = to === 'off' && isWatched ? versions : 0;
      }),
    keepWatching() {
      versionsAtStake.value = 0;
    },
  };
}
