// Counts a log's hits in little memory.
import { getOrInsertComputed } from '../../get-or-insert';
import { LimitError, LOG_COUNT_LIMIT, LOG_TIMED_LIMIT } from '../../input-limits';
import { formatNumber } from '../../text/format';
import { UrlList } from '../rows/url-list';
import { DAY_SECONDS, dayAt } from './days';
import { type FileTimes, type HitKind, type Log, NUMBERS_PER_HIT, type Proof, unkeptUrl } from './log';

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

const PROOFS: Proof[] = ['claimed', 'verified', 'unlisted'];

/** A slice of a string keeps the whole alive, and with it the visitors' lines. */
const detached = (text: string): string => ` ${text}`.slice(1);

/** For what a log's lines repeat, such as user agents. It starts afresh at `limit` texts, to bound the memory. */
export function cached<Value>(limit: number, workOut: (text: string) => Value): (text: string) => Value {
  const known = new Map<string, Value>();
  return (text) => {
    const value = known.get(text);
    if (value !== undefined) return value;
    if (known.size === limit) known.clear();
    const own = detached(text);
    return getOrInsertComputed(known, own, () => workOut(own));
  };
}

type Counted = Pick<Log, 'list' | 'kinds' | 'hits' | 'unlisted' | 'times'>;

/** Counts hits by URL and kind, so that a visitor's line costs no memory, and a bot's hardly any. */
export class HitCounts {
  /** Undefined once there are too many hits. */
  times: FileTimes[] | undefined = [];
  private lastSecond = 0;
  private hits = 0;
  private readonly list = new UrlList();
  private readonly kinds: HitKind[] = [];
  private readonly pairs = new HitPairs();
  private readonly kindsByBot = new Map<string, Map<number, number>>();
  private readonly byProof = { claimed: 0, verified: 0, unlisted: 0 };

  /** Whoever sent a request chose its host, so that host gets no more trust than a link on `site`. */
  constructor(private readonly site: string) {}

  startFile(): void {
    this.times?.push([]);
    this.lastSecond = 0;
  }

  /** Throws a LimitError, and counts nothing, where there is no room. */
  add(url: string, bot: string, time: number, status: number, proof: Proof): void {
    if (this.pairs.hasAtLeast(LOG_COUNT_LIMIT))
      throw new LimitError(`It has more than ${formatNumber(LOG_COUNT_LIMIT)} counts by URL, bot, day and status.`);
    const index = this.list.indexOfUrl(url) ?? this.list.add(detached(url), this.site);
    const kind = this.kindOf(bot, dayAt(time), status, proof);
    const second = (time % DAY_SECONDS) | 0;
    if (++this.hits > LOG_TIMED_LIMIT) this.times = undefined;
    this.times?.at(-1)?.push(second - this.lastSecond, index, kind);
    this.lastSecond = second;
    this.pairs.add(index, kind);
    this.byProof[proof]++;
  }

  private kindOf(bot: string, day: number, status: number, proof: Proof): number {
    const own = this.kindsByBot.get(bot) ?? getOrInsertComputed(this.kindsByBot, bot, () => new Map<number, number>());
    const key = (day * 600 + status) * PROOFS.length + PROOFS.indexOf(proof);
    return own.get(key) ?? getOrInsertComputed(own, key, () => this.kinds.push({ bot, day, status, proof }) - 1);
  }

  /** One hit from an operator's own address shows that the log has clients' addresses. */
  get suspectsProxy(): boolean {
    return this.byProof.unlisted > 0 && this.byProof.verified === 0;
  }

  /** Call it once. */
  result(): Counted {
    const { list, kinds, times } = this;
    const hits = this.pairs.result();
    if (this.byProof.unlisted > 0 && !this.suspectsProxy) return this.withoutImitators();
    return { list, kinds, hits, unlisted: [], times };
  }

  private withoutImitators(): Counted {
    const { kinds, times } = this;
    const { urls } = this.list;
    const newIndexes = new Int32Array(urls.length);
    const list = new UrlList();
    const hits = [] as number[][];
    const unlisted = new Map<number, number>();
    for (const [index, pairs] of this.pairs.result().entries()) {
      const kept: number[] = [];
      for (let at = 0; at < pairs.length; at += 2) {
        const kind = pairs[at]!;
        const amount = pairs[at + 1]!;
        if (kinds[kind]!.proof === 'unlisted') unlisted.set(kind, (unlisted.get(kind) ?? 0) + amount);
        else kept.push(kind, amount);
      }
      if (kept.length === 0) continue;
      newIndexes[index] = list.add(urls[index]!, this.site);
      hits.push(kept);
    }
    for (const file of times ?? [])
      for (let at = 1; at < file.length; at += NUMBERS_PER_HIT)
        file[at] = kinds[file[at + 1]!]!.proof === 'unlisted' ? unkeptUrl(urls[file[at]!]!) : newIndexes[file[at]!]!;
    return { list, kinds, hits, unlisted: [...unlisted].flat(), times };
  }
}
