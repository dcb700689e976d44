// The second of each bot's hit, which tells a hit that two logs both hold from two hits that are alike.
import { LOG_TIMED_LIMIT } from '../../input-limits';
import { hashOf } from '../../text/hash';
import { DAY_SECONDS } from './days';

/**
 * One file's hits in its order, three numbers each: the second of the day less that of the hit before, the URL and
 * the kind's index. The URL is its index, or for a fake hit, whose URL is not kept, its hash made negative.
 */
export type FileTimes = number[];

const NUMBERS_PER_HIT = 3;

export const unkeptUrl = (url: string): number => -1 - (hashOf(url) >>> 0);

/** False for a log that gives only dates. */
export const hasClock = (file: FileTimes): boolean => file.some((step, at) => at % NUMBERS_PER_HIT === 0 && step !== 0);

export function eachTimedHit(file: FileTimes, take: (second: number, url: number, kind: number) => void): void {
  let second = 0;
  for (let at = 0; at < file.length; at += NUMBERS_PER_HIT) {
    second += file[at]!;
    take(second, file[at + 1]!, file[at + 2]!);
  }
}

export class HitTimes {
  /** Undefined once there are too many hits. */
  files: FileTimes[] | undefined = [];
  private file: FileTimes = [];
  private hits = 0;
  private lastSecond = 0;

  startFile(): void {
    this.file = [];
    this.files?.push(this.file);
    this.lastSecond = 0;
  }

  add(time: number, url: number, kind: number): void {
    if (++this.hits > LOG_TIMED_LIMIT) this.files = undefined;
    if (!this.files) return;
    const second = (time % DAY_SECONDS) | 0;
    this.file.push(second - this.lastSecond, url, kind);
    this.lastSecond = second;
  }

  renumberUrls(numberOf: (url: number, kind: number) => number): void {
    for (const file of this.files ?? [])
      for (let at = 0; at < file.length; at += NUMBERS_PER_HIT) file[at + 1] = numberOf(file[at + 1]!, file[at + 2]!);
  }
}
