import { getOrInsertComputed } from '../core/get-or-insert';
import type { Listing, Source } from '../core/list/listing';
import { stakesOf } from '../core/list/stakes';
import type { ServedPage } from '../core/page/indexing/facts';
import type { Inlinks } from '../core/urls/inlinks';

/** Listed URLs, each once, with the weight of each where the list has one. */
export interface Listed {
  urls: readonly string[];
  /** `unit` reads after a number: "clicks". */
  weight?: { unit: string; values: ArrayLike<number> };
  inlinksOf?: (url: string) => Inlinks | undefined;
}

/** What a workbench's web worker keeps between calls. */
export type Held = ReturnType<typeof createHeld>;

function only({ urls, weight, inlinksOf }: Listed, origins: readonly string[]): Listed {
  const prefixes = origins.map((origin) => `${origin}/`);
  const indexes = [...urls.keys()].filter((index) => prefixes.some((prefix) => urls[index]!.startsWith(prefix)));
  return {
    urls: indexes.map((index) => urls[index]!),
    inlinksOf,
    weight: weight && { unit: weight.unit, values: indexes.map((index) => weight.values[index]!) },
  };
}

export function createHeld() {
  const sources = new Map<string, Source>();
  const byOrigins = new Map<string, Listed>();
  let list: Listed = { urls: [] };
  let listing: Listing | undefined;
  return {
    sources,
    sourcesOf: (ids: readonly string[]): Source[] => ids.flatMap((id) => sources.get(id) ?? []),
    /** The site's checked pages, by the URL that was requested. URLs and the audit both read these. */
    pages: new Map<string, ServedPage>(),
    listing: (): Listing | undefined => listing,
    setList(whole: Listing, weight: Listed['weight']): void {
      listing = whole;
      const { inlinksAt } = stakesOf(whole);
      list = {
        urls: whole.list.urls,
        weight,
        inlinksOf: inlinksAt && ((url) => inlinksAt(whole.list.indexOfUrl(url)!)),
      };
      byOrigins.clear();
    },
    /** The same object until the list or its weight changes, so that callers can keep work that they did on it. */
    listedOn: (origins: readonly string[]): Listed =>
      getOrInsertComputed(byOrigins, origins.join(), () => only(list, origins)),
  };
}
