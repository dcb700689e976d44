import { useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import type { Snapshots } from '../core/crawl/judge-url';
import type { Snapshot } from '../core/crawl/snapshot';
import { onSnapshotRenewed } from '../platform/renewals';
import { useRerun } from '../ui/use-async';

/**
 * The snapshots that a view has fetched, with each one replaced when the worker renews it. Call it before they
 * have come, so that no renewal in between is missed. The result changes only when a snapshot does.
 */
export function useRenewed(
  origins: ReadonlyMap<string, unknown> | undefined,
  fetched: Snapshots | undefined,
): Snapshots | undefined {
  const heard = useMemo(() => new Map<string, Snapshot>(), [origins]);
  const held = useRef(fetched);
  const [renewals, noteRenewal] = useRerun();
  useLayoutEffect(
    () =>
      onSnapshotRenewed(
        (origin) => origins?.has(origin) ?? false,
        (snapshot) => {
          heard.set(snapshot.origin, snapshot);
          const shown = held.current?.get(snapshot.origin);
          if (shown && shown.fetchedAt !== snapshot.fetchedAt) noteRenewal();
        },
      ),
    [heard],
  );
  held.current = useMemo(() => {
    const newer = [...heard].filter(([origin, { fetchedAt }]) => fetched?.get(origin)?.fetchedAt !== fetchedAt);
    return fetched && newer.length > 0 ? new Map([...fetched, ...newer]) : fetched;
  }, [fetched, heard, renewals]);
  return held.current;
}
