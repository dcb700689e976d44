import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import { bodySize, FAILURES } from '../../core/crawl/snapshot';
import { SIZE_LIMIT } from '../../core/robots/crawler-limits';
import { formatSize } from '../../core/text/format';
import { describeAnswer } from '../../core/watch/change';
import type { Version, VersionPair } from '../../core/watch/history';
import { goodVersions } from '../../core/watch/history';
import { SomeOf } from '../../ui/some-of';
import { formatTime } from '../format-time';
import { VersionActions } from './version-actions';

export function VersionTable({
  versions,
  pair,
  onPair,
}: {
  versions: Version[];
  pair: VersionPair;
  onPair: (pair: VersionPair) => void;
}): VNode {
  const good = useMemo(() => new Set(goodVersions(versions)), [versions]);
  const row = (version: Version): VNode => {
    const { firstSeen, lastSeen, outcome, status } = version;
    return (
      <tr key={firstSeen}>
        {(['before', 'after'] as const).map((side) => (
          <td>
            {good.has(version) && (
              <input
                type="radio"
                name={side}
                aria-label={`${side}: ${formatTime(firstSeen)}`}
                checked={pair[side]?.firstSeen === firstSeen}
                onChange={() => onPair({ ...pair, [side]: version })}
              />
            )}
          </td>
        ))}
        <td>
          {formatTime(firstSeen)}
          {lastSeen - firstSeen >= 1000 && <p class="muted">to {formatTime(lastSeen)}</p>}
        </td>
        <td>
          {outcome.kind === 'found' && status !== 'withheld' ? (
            <>
              {formatSize(bodySize(outcome))}
              {status === 'file' && <VersionActions bytes={outcome.bytes} />}
            </>
          ) : (
            <span class={`tag ${good.has(version) ? 'muted' : 'bad'}`}>{describeAnswer(version)}</span>
          )}
          {status === 'web-page' && <p class="muted">{describeAnswer(version)}</p>}
          {bodySize(outcome) > SIZE_LIMIT && <p class="muted">Cut off: only the first 500 KiB were fetched</p>}
          {version.isRestatement && <p class="muted">Same meaning</p>}
          {outcome.kind === 'unreachable' && <p class="muted">{FAILURES[outcome.failure]}</p>}
        </td>
      </tr>
    );
  };
  return (
    <SomeOf items={versions.toReversed()} first={12}>
      {(shown) => (
        <table>
          <thead>
            <tr>
              <th>Before</th>
              <th>After</th>
              <th>Seen</th>
              <th>File</th>
            </tr>
          </thead>
          <tbody>{shown.map(row)}</tbody>
        </table>
      )}
    </SomeOf>
  );
}
