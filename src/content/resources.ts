import { getOrInsertComputed } from '../core/get-or-insert';
import { PAGE_LIMITS, type PageResources } from '../core/page/indexing/page-protocol';
import { RESOURCE_ELEMENTS, resourcesOf } from '../core/page/indexing/read-resources';
import { elementsIn } from './elements';
import { lastMove } from './route';

/** When each address was last asked for, by initiator. */
const loads = new Map<string, Map<string, number>>();
let omitted = 0;

/** A request whose answer is next to empty only reports something. Another origin's, or a service worker's, hides its size. */
const isReport = ({ initiatorType, requestStart, workerStart, decodedBodySize }: PerformanceResourceTiming): boolean =>
  /fetch|xmlhttp/.test(initiatorType) && requestStart > 0 && workerStart === 0 && decodedBodySize < 20;

function note(entries: PerformanceEntryList): void {
  for (const entry of entries as PerformanceResourceTiming[]) {
    const { name, startTime } = entry;
    const initiator = isReport(entry) ? 'beacon' : entry.initiatorType;
    const times = getOrInsertComputed(loads, initiator, () => new Map<string, number>());
    if (times.size < PAGE_LIMITS.resources || times.has(name)) times.set(name, startTime);
    else omitted++;
  }
}

const observer = new PerformanceObserver((list) => note(list.getEntries()));

/** The browser's own list stops at 250 entries, and pages can clear it. */
export function watchResources(): void {
  observer.observe({ type: 'resource', buffered: true });
}

export function readResources(): PageResources {
  note(observer.takeRecords());
  const loaded = [...loads].flatMap(([initiatorType, times]) =>
    [...times].map(([url, startTime]) => ({ url, initiatorType, isFromEarlierRoute: startTime < lastMove() })),
  );
  return { declared: resourcesOf(elementsIn(document, RESOURCE_ELEMENTS), document.baseURI), loaded, omitted };
}
