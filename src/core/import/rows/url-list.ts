import { HOST_LIMIT, LimitError, URL_LIMIT } from '../../input-limits';
import { comparable } from '../../page/indexing/pointers';
import { formatNumber } from '../../text/format';
import { originOf } from '../../urls/web-url';
import { DistinctStrings } from './distinct-strings';
import type { Cell } from './numbers';

export interface Host {
  origin: string;
  /** The origin whose content gave us its URLs, or its own where the user did. */
  initiator: string;
  /** Those of its URLs. */
  indexes: number[];
}

/** WordPress writes `%d1` where Search Console writes `%D1`, and both are one URL. */
const keyOf = (url: string): string => (url.includes('%') ? comparable(url) : url);

/** Distinct URLs, each as it was first spelt, within the stated limits. A URL is known by its index in `urls`. */
export class UrlList {
  private readonly distinct = new DistinctStrings();
  private readonly spellings: string[] = [];
  readonly urls: readonly string[] = this.spellings;
  readonly hosts: Host[] = [];
  /** For each URL, the index of its host. */
  readonly hostOf: number[] = [];
  private readonly hostIndexes = new Map<string, number>();
  private lastPrefix = '\0';
  private lastHost = 0;

  indexOfUrl(url: string): number | undefined {
    const index = this.distinct.indexOf(keyOf(url));
    return index === -1 ? undefined : index;
  }

  hostAt(index: number): Host {
    return this.hosts[this.hostOf[index]!]!;
  }

  /** Gives the URL's index. `initiator` is left out where the user supplied the URL. */
  add(url: string, initiator?: string): number {
    return this.addUnder(keyOf(url), url, initiator);
  }

  respell(index: number, url: string): void {
    this.spellings[index] = url;
  }

  /** For a saved list, whose other data goes by index, so that a second spelling must keep its place. */
  append(url: string, initiator?: string): void {
    this.addUnder(this.indexOfUrl(url) === undefined ? keyOf(url) : `${url} again`, url, initiator);
  }

  private addUnder(key: string, url: string, initiator: string | undefined): number {
    const known = this.distinct.indexOf(key);
    if (known !== -1) return known;
    if (this.urls.length === URL_LIMIT)
      throw new LimitError(`There are more than ${formatNumber(URL_LIMIT)} URLs, which is the limit.`);
    if (!url.startsWith(this.lastPrefix)) this.turnTo(originOf(url), initiator);
    const index = this.distinct.addMissing(key);
    this.spellings.push(url);
    this.hostOf.push(this.lastHost);
    this.hosts[this.lastHost]!.indexes.push(index);
    return index;
  }

  private turnTo(origin: string, initiator = origin): void {
    if (!this.hostIndexes.has(origin)) {
      if (this.hosts.length === HOST_LIMIT)
        throw new LimitError(`The URLs are on more than ${formatNumber(HOST_LIMIT)} hosts, which is the limit.`);
      this.hostIndexes.set(origin, this.hosts.push({ origin, initiator, indexes: [] }) - 1);
    }
    this.lastHost = this.hostIndexes.get(origin)!;
    this.lastPrefix = `${origin}/`;
  }
}

export interface TableColumn {
  name: string;
  cellAt(row: number): Cell;
}

/** What every source comes down to: rows that each hold a URL. Several rows may hold the same one. */
export interface UrlTable {
  list: UrlList;
  /** For each row, its URL's index in the list. */
  indexes: readonly number[];
  /** The URLs as the source wrote them. */
  written: TableColumn;
  /** All the others. */
  columns: TableColumn[];
}

/** A table with one row for each URL of the list. */
export function tableOf(list: UrlList, columns: TableColumn[] = []): UrlTable {
  const { urls } = list;
  return {
    list,
    indexes: urls.map((_, index) => index),
    written: { name: 'URL', cellAt: (row) => urls[row]! },
    columns,
  };
}
