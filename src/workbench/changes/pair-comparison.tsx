import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import type { Tense } from '../../core/compare/wording';
import type { VersionPair } from '../../core/watch/history';
import { Comparison } from '../comparison/comparison';
import { formatTime } from '../format-time';
import { useSite } from '../model';

export const describePair = ({ before, after }: Required<VersionPair>): string =>
  `From the version of ${formatTime(before.lastSeen)} to that of ${formatTime(after.firstSeen)}`;

/** Compares two stored versions. */
export function PairComparison({ before, after, tense }: Required<VersionPair> & { tense: Tense }): VNode {
  const { origin } = useSite();
  // Each check reads the versions anew, and the same two must not be compared again.
  const files = useMemo(() => ({ before: before.outcome, after: after.outcome }), [before.firstSeen, after.firstSeen]);
  return (
    <div class="side-by-side">
      <Comparison {...files} tense={tense} origins={[origin]} />
    </div>
  );
}
