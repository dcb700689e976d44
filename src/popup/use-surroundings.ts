import { useMemo } from 'preact/hooks';
import type { Observed } from '../core/indexing/facts';
import type { PageReport } from '../core/report/page-report';
import { listResources } from '../core/report/resources';
import type { Surroundings } from '../core/report/surroundings';
import { judgeSurroundings, surroundingOrigins } from '../core/report/surroundings';
import { requestSnapshots } from '../platform/many-snapshots';
import { readResources } from '../platform/page-scan';
import { nextPaint } from '../platform/timing';
import { useAsync } from '../ui/use-async';
import { useRenewed } from './use-renewed';

/** What the page names and what led to it, each judged by its own host's file. */
export function useSurroundings(
  report: PageReport,
  tabId: number,
  observed: Observed | undefined,
): { surroundings?: Surroundings; error?: string } {
  const { url, indexing, snapshot } = report;
  const wanted = observed && indexing ? surroundingOrigins(url, observed, indexing) : new Map<string, string>();
  const origins = useMemo(() => wanted, [[...wanted].join()]);
  const { value, error } = useAsync((signal) => requestSnapshots(origins, { signal }), [origins]);
  const others = useRenewed(origins, value);
  const resources = useAsync(async () => {
    const found = observed?.page && (await nextPaint().then(() => readResources(tabId)));
    return { url, list: found ? listResources(found) : [] };
  }, [url, observed?.page]);
  const list = resources.latest?.url === url ? resources.latest.list : undefined;
  const surroundings = useMemo(
    () =>
      observed &&
      judgeSurroundings(report, observed, list ?? [], new Map(others).set(snapshot.origin, snapshot), Date.now()),
    [report, observed, list, others, snapshot],
  );
  return { surroundings, error: error ?? resources.error };
}
