// Whether a site is watched, and turning that on or off.
import { type ReadonlySignal, signal } from '@preact/signals';
import type { OnChange } from '../../platform/changes';
import type { AskWorker, RequestOf, WatchState } from '../../platform/requests';
import { createJob, type Job } from '../job';
import { type Resource, resource, revision, track } from '../reactive';

export interface WatchingIo {
  isPrivate: boolean;
  onChange: OnChange;
  askWorker: AskWorker;
}

export interface Watching {
  /** Undefined in a private window, which stores nothing. */
  state: Resource<WatchState | undefined>;
  /** How many versions stopping would delete, while that waits for a second click. */
  versionsAtStake: ReadonlySignal<number>;
  saving: Job;
  turn: (to: NonNullable<RequestOf<'watch'>['turn']>) => Promise<void>;
  keepWatching: () => void;
}

export function createWatching(origin: () => string | undefined, io: WatchingIo): Watching {
  const changes = revision(io.onChange, ['site'], origin);
  const versionsAtStake = signal(0);
  const saving = createJob();
  return {
    state: resource(() => {
      track(changes);
      const site = origin();
      return site && !io.isPrivate ? io.askWorker('watch', { origin: site }) : undefined;
    }),
    versionsAtStake,
    saving,
    turn: (to) =>
      saving.enqueue(async () => {
        const { isWatched, versions } = await io.askWorker('watch', { origin: origin()!, turn: to });
        versionsAtStake.value = to === 'off' && isWatched ? versions : 0;
      }),
    keepWatching() {
      versionsAtStake.value = 0;
    },
  };
}
