import { byPath, type ListedPaths } from '../core/compare/listed-flips';
import { getOrInsertComputed } from '../core/get-or-insert';
import { type Listing, type Source, withHitsOnce } from '../core/list/listing';
import { stakesOf } from '../core/list/stakes';
import type { ReadHistory } from '../core/logs/hit-rulings';
import type { OverlapAnswers } from '../core/logs/overlaps';
import type { ServedPage } from '../core/page/indexing/facts';
import { readSite } from '../platform/store/watches';

/** Keeps the result of its last work for as long as each input is the same. A promise that fails is not kept. */
export function keepLast<Value>(): (inputs: unknown[], work: () => Value) => Value {
  let last: { inputs: unknown[]; value: Value } | undefined;
  return (inputs, work) => {
    if (last?.inputs.length === inputs.length && last.inputs.every((input, at) => input === inputs[at]))
      return last.value;
    last = { inputs, value: work() };
    if (last.value instanceof Promise) last.value.catch(() => (last = undefined));
    return last.value;
  };
}

/** The list as Draft and Changes weigh it. `unit` reads after a number: "clicks". */
interface WeighedList {
  listing: Listing;
  unit?: string;
  weights?: Float64Array;
}

function pathsOn({ listing, weights }: WeighedList, origins: readonly string[]): ListedPaths | undefined {
  const { list } = listing;
  const indexes = [...list.urls.keys()].filter((index) => origins.includes(list.hostAt(index).origin));
  if (indexes.length === 0) return undefined;
  const { inlinksAt } = stakesOf(listing);
  return {
    ...byPath(
      indexes.map((index) => list.urls[index]!),
      weights && indexes.map((index) => weights[index]!),
    ),
    inlinksOf: inlinksAt && ((url) => inlinksAt(list.indexOfUrl(url)!)),
  };
}

/** What a workbench's web worker keeps between calls. */
export class Held {
  /** As they were read, with any hits that their logs share. */
  readonly sources = new Map<string, Source>();
  /** The site's checked pages, by the URL that was requested. URLs and the audit both read these. */
  readonly pages = new Map<string, ServedPage>();
  overlapAnswers?: OverlapAnswers;
  list?: WeighedList;
  private readonly counted = keepLast<ReturnType<typeof withHitsOnce>>();
  private readonly listed = keepLast<Map<string, ListedPaths | undefined>>();

  countedSources(ids: readonly string[]): ReturnType<typeof withHitsOnce> {
    const own = ids.flatMap((id) => this.sources.get(id) ?? []);
    return this.counted([JSON.stringify(this.overlapAnswers), ...own], () => withHitsOnce(own, this.overlapAnswers));
  }

  /** `listed` is the same object until the list or its weight changes, so that callers can keep work that they did on it. */
  listedOn(origins: readonly string[]): { listed?: ListedPaths; unit?: string } {
    const { list } = this;
    const known = this.listed([list], () => new Map());
    return {
      listed: list && getOrInsertComputed(known, origins.join(), () => pathsOn(list, origins)),
      unit: list?.unit,
    };
  }
}

/** Where the store cannot be read, a log is judged by today's file, and its report says so. */
export const readHistory: ReadHistory = (origin) =>
  readSite(origin).then(
    (records) => records?.versions ?? [],
    () => [],
  );
