/** What our pages and worker may ask of the content script. Its answers are checked on arrival. */
export type PageRequest =
  { kind: 'tags' | 'resources' | 'links' } | { kind: 'outline'; blocked: string[]; marked: boolean };

/** All that the content script ever sends unasked. It carries no data. */
export const TAGS_CHANGED = 'tags-changed';

export const PAGE_LIMITS = { tags: 100, text: 8192, resources: 5000, links: 50_000 } as const;

export const OUTLINE_ATTRIBUTE = 'data-link-outline';

export const LINK_MARKS = ['nofollow', 'ugc', 'sponsored'];

export interface PageResources {
  loaded: { url: string; initiator: string }[];
  shareImages: string[];
}

export interface PageLinks {
  links: { url: string; text: string; marks: string[] }[];
  /** How many links there were past the limit. */
  omitted: number;
  isOutlined: boolean;
}
