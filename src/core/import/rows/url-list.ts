import { HOST_LIMIT, LimitError, URL_LIMIT } from '../../input-limits';
import { formatNumber } from '../../text/format';
import { originOf } from '../../urls/web-url';
import { DistinctStrings } from './distinct-strings';

export interface Host {
  origin: string;
  /** The origin whose content gave us its URLs, or its own where the user did. */
  initiator: string;
  /** Those of its URLs. */
  places: number[];
}

/** Distinct URLs, within the stated limits. A URL's place is its index in `urls`. */
export class UrlList {
  private readonly distinct = new DistinctStrings();
  readonly urls: readonly string[] = this.distinct.items;
  readonly hosts: Host[] = [];
  /** For each URL, the index of its host. */
  readonly hostOf: number[] = [];
  private readonly hostIndexes = new Map<string, number>();
  private lastPrefix = '\0';
  private lastHost = 0;

  placeOf(url: string): number | undefined {
    const place = this.distinct.indexOf(url);
    return place === -1 ? undefined : place;
  }

  /** Gives the URL's place. `initiator` is left out where the user supplied the URL. */
  add(url: string, initiator?: string): number {
    const known = this.distinct.indexOf(url);
    if (known !== -1) return known;
    if (this.urls.length === URL_LIMIT)
      throw new LimitError(`There are more than ${formatNumber(URL_LIMIT)} URLs, which is the limit.`);
    if (!url.startsWith(this.lastPrefix)) this.turnTo(originOf(url), initiator);
    const place = this.distinct.addMissing(url);
    this.hostOf.push(this.lastHost);
    this.hosts[this.lastHost]!.places.push(place);
    return place;
  }

  private turnTo(origin: string, initiator = origin): void {
    if (!this.hostIndexes.has(origin)) {
      if (this.hosts.length === HOST_LIMIT)
        throw new LimitError(`The URLs are on more than ${formatNumber(HOST_LIMIT)} hosts, which is the limit.`);
      this.hostIndexes.set(origin, this.hosts.push({ origin, initiator, places: [] }) - 1);
    }
    this.lastHost = this.hostIndexes.get(origin)!;
    this.lastPrefix = `${origin}/`;
  }
}
