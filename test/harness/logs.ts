// Made-up logs and address lists.
import { seededRandom } from './inputs';

export const REAL = '192.0.2.7';
export const IMITATOR = '203.0.113.9';

export const ADDRESS_LIST = JSON.stringify({
  creationTime: '2026-12-20T08:00:00.000000',
  prefixes: [{ ipv4Prefix: '\u200b192.0.2.0/28' }, { ipv6Prefix: '2001:db8:1::/48' }],
});

/** `times` lines in the combined format, on a day of December 2026. */
export const hits = (times, { bot = 'Googlebot', path = '/a', status = 200, day = 10, from = REAL } = {}) =>
  `${from} - - [${String(day).padStart(2, '0')}/Dec/2026:12:00:00 +0000] "GET ${path} HTTP/1.1" ${status} 1 "-" "Mozilla/5.0 (compatible; ${bot}/1.0)"\n`.repeat(
    times,
  );

export const december = (day) => Date.UTC(2026, 11, day) / 86_400_000;

/** One line, at a time in December 2026. */
export const lineAt = (time, hit = {}) =>
  hits(1, { ...hit, day: new Date(time).getUTCDate() }).replace('12:00:00', new Date(time).toISOString().slice(11, 19));

/** The lines of some days, in order. Each seed is another server. */
export function serverLog(from, to, hitsADay, seed = 1) {
  const { below } = seededRandom(seed);
  const step = 86_400 / hitsADay;
  return Array.from({ length: (to - from + 1) * hitsADay }, (_, at) =>
    lineAt(december(from) * 86_400_000 + 1000 * (at * step + below(step)), { path: `/page-${below(30)}` }),
  );
}
