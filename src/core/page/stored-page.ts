import { isImage } from './checks/images';
import { neededResources } from './checks/resources';
import { isKnownDirective, parseDirectives } from './indexing/directives';
import type { ServedPage, Tag } from './indexing/facts';

/** By the URL that was requested. */
export type StoredPages = ReadonlyMap<string, ServedPage>;

/** What a request for a page brought. It is held as text, which a view can pass on without a pause. */
export interface PageRecord {
  url: string;
  /** A `ServedPage`. */
  json: string;
}

const speaksToCrawlers = (tag: Tag): boolean =>
  tag.kind !== 'meta' || parseDirectives(tag.value, 'tag').some(({ name }) => isKnownDirective(name));

/** Leaves out what no check reads: its links, other meta tags, and other sites' scripts and styles. */
export function pageRecord(served: ServedPage): PageRecord {
  const { markup, url, requested } = served;
  const kept = markup && {
    ...markup,
    tags: markup.tags.filter(speaksToCrawlers),
    resources: markup.resources && [
      ...neededResources(url, markup.resources, false),
      ...markup.resources.filter(isImage),
    ],
    links: undefined,
  };
  return { url: requested, json: JSON.stringify({ ...served, markup: kept }) };
}
