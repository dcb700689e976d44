import { PAGE_LIMITS, type PageResources } from '../core/indexing/page-protocol';

const SHARE_IMAGES = ['og:image', 'og:image:url', 'og:image:secure_url', 'twitter:image', 'twitter:image:src']
  .flatMap((name) => [`meta[property="${name}" i]`, `meta[name="${name}" i]`])
  .join();

const initiators = new Map<string, string>();

function note(entries: PerformanceEntryList): void {
  for (const { name, initiatorType } of entries as PerformanceResourceTiming[]) {
    if (initiators.size < PAGE_LIMITS.resources) initiators.set(name, initiatorType);
  }
}

/** The browser's own list stops at 250 entries, and pages can clear it. */
export function watchResources(): void {
  new PerformanceObserver((list) => note(list.getEntries())).observe({ type: 'resource', buffered: true });
}

export function readResources(): PageResources {
  note(performance.getEntriesByType('resource'));
  return {
    loaded: [...initiators].map(([url, initiator]) => ({ url, initiator })),
    shareImages: [...document.querySelectorAll<HTMLMetaElement>(SHARE_IMAGES)]
      .slice(0, PAGE_LIMITS.tags)
      .map((tag) => tag.content),
  };
}
