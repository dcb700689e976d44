import type { PageContent } from './page-content';

/** What our pages and worker may ask of the content script. Its answers are checked on arrival. */
export type PageRequest =
  | { kind: 'tags' | 'resources' | 'links' }
  | { kind: 'content'; onlyVisible: boolean }
  | { kind: 'outline'; outlines?: { blocked: string[] } };

export type ClientRedirect = 'refresh' | 'script';

/** All that the content script ever sends unasked. It carries no data. */
export type PageEvent = 'tags-changed' | 'reloaded' | `left-by-${ClientRedirect}`;

/** The `resources` limit applies to each way of loading separately, so that many requests cannot crowd out a script. */
export const PAGE_LIMITS = { tags: 1000, text: 8192, resources: 5000, links: 50_000, content: 1_000_000 } as const;

/** In bytes. Google reads no more of a page. */
export const PAGE_SIZE_LIMIT = 2 * 1024 ** 2;
/** We read on, to tell what it misses. */
export const PAGE_DOWNLOAD_LIMIT = 4 * PAGE_SIZE_LIMIT;

export const OUTLINE_ATTRIBUTE = 'data-link-outline';

/** Solid and dashed, so that colour is not the only difference. Drawn inward, where no card can clip them. */
export const OUTLINE_STYLES: string = `[${OUTLINE_ATTRIBUTE}=blocked]{outline:2px solid #d92020!important;outline-offset:-2px!important}
[${OUTLINE_ATTRIBUTE}=marked]{outline:2px dashed #d97706!important;outline-offset:-2px!important}`;

export const LINK_MARKS = ['nofollow', 'ugc', 'sponsored'];

export const RESOURCE_KINDS = [
  'script',
  'style',
  'font',
  'image',
  'frame',
  'data',
  'prefetch',
  'manifest',
  'other',
  'share image',
  'favicon',
] as const;

export type ResourceKind = (typeof RESOURCE_KINDS)[number];

export interface PageResources {
  /** What the markup names, whether or not it has been loaded yet. */
  declared: { url: string; kind: ResourceKind }[];
  loaded: { url: string; initiatorType: string; isFromEarlierRoute: boolean }[];
  /** How many were loaded past the limit. */
  omitted: number;
}

export interface RenderedContent extends PageContent {
  images: number;
  isCut: boolean;
  /** How many words the tab's HTML had before its deferred scripts ran. Known only where they were few. */
  loadedWords?: number;
  hasServiceWorker: boolean;
}

export interface PageLinks {
  links: { url: string; text: string; marks: string[] }[];
  /** How many links there were past the limit. */
  omitted: number;
  isOutlined: boolean;
}
