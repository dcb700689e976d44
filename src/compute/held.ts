import { getOrInsertComputed } from '../core/get-or-insert';
import { type CountedSources, type Listing, type Source, withHitsOnce } from '../core/list/listing';
import { stakesOf } from '../core/list/stakes';
import type { OverlapAnswers } from '../core/logs/overlaps';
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
  let answers: OverlapAnswers | undefined;
  let last: { inputs: unknown[]; counted: CountedSources } | undefined;

  /** The same object until a source or an answer changes. */
  function countedSources(ids: readonly string[]): CountedSources {
    const own = ids.flatMap((id) => sources.get(id) ?? []);
    const inputs = [JSON.stringify(answers), ...own];
    if (last?.inputs.length !== inputs.length || last.inputs.some((input, at) => input !== inputs[at]))
      last = { inputs, counted: withHitsOnce(own, answers) };
    return last.counted;
  }

  return {
    /** As they were read, with any hits that their logs share. */
    sources,
    countedSources,
    sourcesOf: (ids: readonly string[]): Source[] => countedSources(ids).sources,
    setOverlapAnswers(given: OverlapAnswers | undefined): void {
      answers = given;
    },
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
