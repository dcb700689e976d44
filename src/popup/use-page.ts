import { useEffect, useMemo, useState } from 'preact/hooks';
import type { Snapshot } from '../core/crawl/snapshot';
import type { Observed, ServedPage } from '../core/indexing/facts';
import { type ReasonToWait, reasonToWait } from '../core/indexing/signed-out-fetch';
import { visitStart, withServed } from '../core/indexing/visit';
import type { Settings } from '../core/stored/settings';
import { originOf } from '../core/urls/web-url';
import { askWorker } from '../platform/messages';
import { fetchPage } from '../platform/net/fetch-page';
import { observePage, onPageEvent } from '../platform/page-tags';
import { onTabRecordChanged } from '../platform/store/tab-records';
import type { TabInfo } from '../platform/tabs';
import { NO_TAB } from '../platform/tabs';
import { nextPaint } from '../platform/timing';
import { useAsync, useRerun } from '../ui/use-async';

export interface ObservedAt {
  url: string;
  observed: Observed;
}

/** Our own request for the open page. */
export interface Asking {
  isPending: boolean;
  /** Why it is made only on a click. */
  reasonToWait?: ReasonToWait;
  ask: () => void;
}

export interface OpenPage {
  observed?: Observed;
  asking: Asking;
  error?: string;
}

/** The tab's tags and headers, kept up to date while the popup is open. */
function useObserved(tab: TabInfo, url: string, initial?: ObservedAt): { observed?: Observed; error?: string } {
  const [run, rerun] = useRerun();
  useEffect(() => onPageEvent('tags-changed', (tabId) => tabId === tab.id && rerun()), [tab.id, rerun]);
  useEffect(() => onTabRecordChanged(tab.id, rerun), [tab.id, rerun]);
  const { latest = initial, error } = useAsync(
    async () =>
      tab.id === NO_TAB ? undefined : { url, observed: await nextPaint().then(() => observePage(tab.id, url)) },
    [tab, url, run],
  );
  return { observed: latest?.url === url ? latest.observed : undefined, error };
}

async function askAsStranger(tabId: number, url: string): Promise<ServedPage> {
  await nextPaint();
  const { served } = await fetchPage(url, originOf(url));
  await askWorker('served', { tabId, served });
  return served;
}

/** The open page in both its views: as the tab holds it, and as a stranger is served it. */
export function useOpenPage(
  tab: TabInfo,
  url: string,
  snapshot: Snapshot,
  settings: Settings,
  initial?: ObservedAt,
): OpenPage {
  const { observed: inTab, error } = useObserved(tab, url, initial);
  const reason = inTab && reasonToWait(url, inTab, snapshot, settings);
  const [clicks, setClicks] = useState({ url, amount: 0 });
  const clicked = clicks.url === url ? clicks.amount : 0;
  const isWanted = inTab !== undefined && (clicked > 0 || !reason);
  const request = useAsync(async () => {
    if (!isWanted) return undefined;
    const claim = { tabId: tab.id, url, since: visitStart(inTab) };
    const mayAsk = clicked > 0 || (!inTab.served && (await askWorker('claim-request', claim)).isFirst);
    return mayAsk ? askAsStranger(tab.id, url) : undefined;
  }, [url, isWanted, clicked]);
  // A click holds for this stay on this address, and not for a return to it.
  useEffect(() => setClicks((last) => (last.url === url ? last : { url, amount: 0 })), [url]);
  const observed = useMemo(() => inTab && withServed(url, inTab, request.value), [url, inTab, request.value]);
  return {
    observed,
    asking: {
      isPending: isWanted && request.isPending,
      reasonToWait: reason,
      ask: () => setClicks({ url, amount: clicked + 1 }),
    },
    error: error ?? request.error,
  };
}
