const BATCH = 2 ** 18;
const KIND_SPAN = 2 ** 32;

/**
 * For each URL, pairs of a kind and its hits. A log jumps from URL to URL, and so would wait for memory at each hit.
 * Hits are therefore gathered, and added in the order of their URLs.
 */
export class HitPairs {
  private readonly pairsByUrl: number[][] = [];
  private readonly gathered = new Float64Array(BATCH);
  private waiting = 0;
  private size = 0;
  /** Where each kind stands among the pairs of the URL in hand. Those of other URLs are left over. */
  private readonly places: number[] = [];

  /** URLs and kinds are both numbered from 0, without gaps. */
  add(url: number, kind: number): void {
    if (this.waiting === BATCH) this.addGathered();
    if (kind === this.places.length) this.places.push(0);
    this.gathered[this.waiting++] = url * KIND_SPAN + kind;
  }

  hasAtLeast(pairs: number): boolean {
    if (this.size + this.waiting >= pairs) this.addGathered();
    return this.size >= pairs;
  }

  result(): number[][] {
    this.addGathered();
    return this.pairsByUrl;
  }

  private addGathered(): void {
    const { pairsByUrl, places } = this;
    const hits = this.gathered.subarray(0, this.waiting).sort();
    this.waiting = 0;
    for (let at = 0; at < hits.length; ) {
      const url = Math.floor(hits[at]! / KIND_SPAN);
      const start = url * KIND_SPAN;
      if (url === pairsByUrl.length) pairsByUrl.push([]);
      const pairs = pairsByUrl[url]!;
      for (let place = 0; place < pairs.length; place += 2) places[pairs[place]!] = place;
      for (; at < hits.length && hits[at]! < start + KIND_SPAN; at++) {
        const kind = (hits[at]! - start) | 0;
        if (pairs[places[kind]!] !== kind) {
          places[kind] = pairs.push(kind, 0) - 2;
          this.size++;
        }
        pairs[places[kind]! + 1]!++;
      }
    }
  }
}
