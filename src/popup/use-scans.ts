// The checks that the user starts. They live above the popup's tabs, so that a change of tab loses nothing.
import { useMemo, useState } from 'preact/hooks';
import type { Bot } from '../core/bots/bot';
import type { JudgedUrl, Snapshots } from '../core/crawl/judge-url';
import type { Snapshot } from '../core/crawl/snapshot';
import type { Alternate } from '../core/indexing/alternates';
import { HOST_LIMIT } from '../core/input-limits';
import { type Link, listLinks, notableLinks } from '../core/report/links';
import { listResources, type Resource } from '../core/report/resources';
import { originOf } from '../core/urls/web-url';
import { requestSnapshots } from '../platform/many-snapshots';
import { scanLinks, scanResources, setOutlines } from '../platform/page-scan';
import { useAsync } from '../ui/use-async';
import { type Job, type JobControl, useJob } from '../ui/use-job';
import { useRenewed } from './use-renewed';

interface Found<Item> {
  items: Item[];
  /** How many the page had past the limit. */
  omitted: number;
}

export interface Scan<Item> {
  start: () => void;
  status: Job['status'];
  found?: Found<Item>;
  snapshots: Snapshots;
}

export interface Scans {
  resources: Scan<Resource>;
  alternates: Scan<Alternate>;
  links: Scan<Link> & { notable?: (Link & JudgedUrl)[] };
  outlines: { isOn: boolean; toggle: () => void; error?: string };
}

/** Reads the page and fetches its URLs' files, but only once the user asks. */
function useScan<Item extends { url: string }>(
  url: string,
  snapshot: Snapshot,
  read: () => Promise<Found<Item>>,
): Scan<Item> {
  const job = useJob();
  const [value, setValue] = useState<{
    url: string;
    found: Found<Item>;
    origins: Map<string, string>;
    snapshots?: Snapshots;
  }>();
  const others = useRenewed(value?.origins, value?.snapshots);
  async function check({ signal, step }: JobControl): Promise<void> {
    step('Reading the page');
    const found = await read();
    const hosts = [...new Set(found.items.map((item) => originOf(item.url)))].slice(0, HOST_LIMIT);
    const origins = new Map(hosts.map((origin) => [origin, snapshot.origin]));
    setValue({ url, found, origins });
    setValue({
      url,
      found,
      origins,
      snapshots: await requestSnapshots(origins, { signal, onProgress: step('Fetching robots.txt') }),
    });
  }
  const snapshots = useMemo(() => new Map(others).set(snapshot.origin, snapshot), [others, snapshot]);
  return {
    start: () => job.start(check),
    status: job.status,
    found: others && value?.url === url ? value.found : undefined,
    snapshots,
  };
}

export function useScans(tabId: number, url: string, snapshot: Snapshot, bot: Bot, named: Alternate[]): Scans {
  const resources = useScan(url, snapshot, async () => {
    const found = await scanResources(tabId);
    return { items: listResources(found), omitted: found.omitted };
  });
  const alternates = useScan(url, snapshot, async () => ({ items: named, omitted: 0 }));
  const [isOn, setOn] = useState(false);
  const links = useScan(url, snapshot, async () => {
    const found = await scanLinks(tabId);
    setOn(found.isOutlined);
    return { items: listLinks(found), omitted: found.omitted };
  });
  const notable = useMemo(
    () => links.found && notableLinks(links.found.items, links.snapshots, bot),
    [links.found, links.snapshots, bot.name],
  );
  const { error } = useAsync(
    () =>
      notable &&
      setOutlines(
        tabId,
        isOn,
        notable.flatMap((link) => (link.state === 'blocked' ? link.url : [])),
      ),
    [notable, isOn],
  );
  return { resources, alternates, links: { ...links, notable }, outlines: { isOn, toggle: () => setOn(!isOn), error } };
}
