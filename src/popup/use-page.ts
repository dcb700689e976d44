import { useEffect, useMemo } from 'preact/hooks';
import type { Observed } from '../core/indexing/assess';
import { judgeSurroundings, type PageReport, type Surroundings, surroundingOrigins } from '../core/report/page-report';
import { requestSnapshots } from '../platform/many-snapshots';
import { nextPaint } from '../platform/pacing';
import { observePage, onTagsChanged } from '../platform/page-tags';
import type { TabInfo } from '../platform/tabs';
import { useAsync, useRerun } from '../ui/use-async';

/** The tab's tags and headers, kept up to date while the popup is open. */
export function useObserved(tab: TabInfo, url: string): Observed | undefined {
  const [run, rerun] = useRerun();
  useEffect(() => onTagsChanged((tabId) => tabId === tab.id && rerun()), [tab.id, rerun]);
  const { latest } = useAsync(
    async () => ({ url, observed: await nextPaint().then(() => observePage(tab.id, url)) }),
    [tab, url, run],
  );
  return latest?.url === url ? latest.observed : undefined;
}

/** The redirect hops and the canonical target, each judged by its own host's file. */
export function useSurroundings(report: PageReport, observed: Observed | undefined): Surroundings | undefined {
  const { url, indexing, snapshot } = report;
  const origins = observed && indexing ? surroundingOrigins(url, observed, indexing) : new Map<string, string>();
  const others = useAsync((signal) => requestSnapshots(origins, { signal }), [[...origins].join()]).value;
  return useMemo(
    () => observed && judgeSurroundings(report, observed, new Map(others).set(snapshot.origin, snapshot)),
    [report, observed, others, snapshot],
  );
}
