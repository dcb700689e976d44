import { fileOf } from '../core/report/crawl';
import { type Finding, lintInSlices } from '../core/robots/lint';
import type { Snapshot } from '../core/snapshot';
import { atMostEvery, nextPaint } from '../platform/pacing';
import { useAsync } from '../ui/use-async';

const SLICE_MS = 30;

/** Lints once the verdict is on screen, and in slices, so that a huge file holds nothing up. */
export function useFindings({ outcome, origin }: Snapshot): Finding[] | undefined {
  return useAsync(
    async (signal) => {
      const pause = (): Promise<void> => nextPaint().then(() => signal.throwIfAborted());
      await pause();
      if (outcome.kind !== 'found') return [];
      return lintInSlices(
        { file: fileOf(outcome)!, origin, contentType: outcome.contentType },
        atMostEvery(SLICE_MS, pause),
      );
    },
    [outcome, origin],
  ).value;
}
