import { getOrInsertComputed } from '../../get-or-insert';
import { LimitError, LOG_COUNT_LIMIT } from '../../input-limits';
import { formatNumber } from '../../text/format';
import { UrlList } from '../rows/url-list';
import { dayAt } from './days';
import { HitPairs } from './hit-pairs';
import { HitTimes, unkeptUrl } from './hit-times';
import type { HitKind, Log, Proof } from './log';

const PROOFS: Proof[] = ['claimed', 'verified', 'unlisted'];

/** A slice of a string keeps the whole alive, and with it the visitors' lines. */
export const detached = (text: string): string => ` ${text}`.slice(1);

type Counted = Pick<Log, 'list' | 'kinds' | 'hits' | 'unlisted' | 'times'>;

/** Counts hits by URL and kind, so that a visitor's line costs no memory, and a bot's hardly any. */
export class HitCounts {
  readonly times = new HitTimes();
  private readonly list = new UrlList();
  private readonly kinds: HitKind[] = [];
  private readonly pairs = new HitPairs();
  private readonly kindsByBot = new Map<string, Map<number, number>>();
  private readonly byProof = { claimed: 0, verified: 0, unlisted: 0 };

  /** Whoever sent a request chose its host, so that host gets no more trust than a link on `site`. */
  constructor(private readonly site: string) {}

  /** Throws a LimitError, and counts nothing, where there is no room. */
  add(url: string, bot: string, time: number, status: number, proof: Proof): void {
    if (this.pairs.hasAtLeast(LOG_COUNT_LIMIT))
      throw new LimitError(`It has more than ${formatNumber(LOG_COUNT_LIMIT)} counts by URL, bot, day and status.`);
    const index = this.list.indexOfUrl(url) ?? this.list.add(detached(url), this.site);
    const kind = this.kindOf(bot, dayAt(time), status, proof);
    this.times.add(time, index, kind);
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
    return { list, kinds, hits, unlisted: [], times: times.files };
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
    times.renumberUrls((url, kind) => (kinds[kind]!.proof === 'unlisted' ? unkeptUrl(urls[url]!) : newIndexes[url]!));
    return { list, kinds, hits, unlisted: [...unlisted].flat(), times: times.files };
  }
}
