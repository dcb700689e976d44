import fc from 'fast-check';
import { expect, test } from 'vitest';
import { ADDRESS_LISTS } from '../../src/core/bots/address-lists';
import { eachKindIn } from '../../src/core/import/logs/log';
import { readAddressList } from '../../src/core/import/logs/verify';
import { readFile } from '../../src/core/import/read-file';
import { packContent, unpackContent } from '../../src/core/import/source';
import { countOnce } from '../../src/core/logs/overlaps';
import { seededRandom } from '../harness/inputs';
import { ADDRESS_LIST, IMITATOR, lineAt, REAL, serverLog } from '../harness/logs';
import { zip } from '../harness/packed-files';
import { ORIGIN, runs, unhurried } from './support';

const LISTS = ADDRESS_LISTS.map(({ url }) => readAddressList(url, ADDRESS_LIST, 0));

/** As it is after a reload. */
async function stored(file, lists?) {
  const content = await readFile(new Blob([file].flat()), ORIGIN, {}, unhurried, {
    loadAddressLists: async () => lists,
  });
  return (await unpackContent('log', packContent(content))).log;
}

function countsIn(logs) {
  const counts = {};
  for (const log of logs)
    for (const [index, pairs] of [...log.hits, log.unlisted].entries())
      eachKindIn(log, pairs, ({ bot, day, status, proof }, hits) => {
        const key = [log.list.urls[index], bot, day, status, proof].join(' ');
        counts[key] = (counts[key] ?? 0) + hits;
      });
  return counts;
}

const hitsIn = ({ logs }) => Object.values(countsIn(logs)).reduce((a, b) => a + b, 0);
const together = async (...files) => countOnce(await Promise.all(files.map((file) => stored(file))));

const DAYS = serverLog(1, 21, 100);
const [EARLY, LATE] = [DAYS.slice(0, 1400), DAYS.slice(700)];

test.each([
  ['in order', () => [EARLY, LATE]],
  ['newest first', () => [LATE.toReversed(), EARLY.toReversed()]],
  ['one in each order', () => [EARLY, LATE.toReversed()]],
  ['in one archive', () => [zip({ 'a.log': EARLY.join(''), 'b.log': LATE.join('') })]],
])('days 1 to 14 and 8 to 21 are 2,100 hits: %s', async (_name, files) => {
  const counted = await together(...files());
  expect([hitsIn(counted), counted.overlaps]).toMatchObject([2100, [{ hits: 700, countsOnce: true, isOpen: false }]]);
});

test('the same hits are known in another format and time zone, with the time in a column of its own', async () => {
  const times = Array.from({ length: 50 }, (_, at) => Date.UTC(2026, 11, 1, 20, 7 * at, at));
  const inBerlin = times.map((time) => lineAt(time + 3_600_000).replace('+0000', '+0100'));
  const rows = times.map(
    (time) => `${new Date(time).toISOString().slice(0, 19).replace('T', ' ')} /a 200 Googlebot/2.1\n`,
  );
  const counted = await together(inBerlin, ['#Fields: date time cs-uri-stem sc-status cs(User-Agent)\n', ...rows]);
  expect([hitsIn(counted), counted.overlaps]).toMatchObject([50, [{ isOpen: false }]]);
});

test('two servers add up, even with a hit that is alike by chance, and each is still counted once', async () => {
  const other = [...serverLog(1, 21, 100, 2), DAYS[900]];
  const two = await together(DAYS, other);
  expect([hitsIn(two), two.overlaps]).toEqual([4201, []]);
  expect(hitsIn(await together(EARLY, other, LATE))).toBe(4201);
});

test('where only some hits are alike, the user is asked', async () => {
  const logs = await Promise.all([
    stored(DAYS),
    stored(serverLog(1, 21, 100, 2).map((line, at) => (at % 2 ? line : DAYS[at]))),
  ]);
  const asked = countOnce(logs);
  expect([hitsIn(asked), asked.overlaps]).toMatchObject([3150, [{ hits: 1050, isOpen: true }]]);
  const answered = countOnce(logs, { [asked.overlaps[0].key]: false });
  expect([hitsIn(answered), answered.overlaps]).toMatchObject([4200, [{ countsOnce: false, isOpen: false }]]);
});

test('a log that was saved without times is compared by its days, and the user is asked', async () => {
  const { times: _times, ...old } = await stored(EARLY);
  const counted = countOnce([old, await stored(LATE), await stored(DAYS.slice(1000))]);
  expect([hitsIn(counted), counted.overlaps.filter(({ isOpen }) => isOpen).length]).toEqual([2100, 2]);
  expect(countOnce([old, await stored(DAYS.slice(1400))]).overlaps).toEqual([]);
});

test('a hit that one log has verified is not claimed by another, and a fake one stays fake', async () => {
  const lines = DAYS.map((line, at) => (at % 20 ? line.replace(REAL, IMITATOR) : line));
  const verified = await stored(lines, LISTS);
  expect(countsIn(countOnce([await stored(lines.slice(500)), verified]).logs)).toEqual(countsIn([verified]));
  expect(JSON.stringify(verified.times)).not.toMatch(/[a-z]/i);
});

test('any cutting of a log into overlapping pieces, in any order and packing, gives the counts of the whole', async () => {
  const piece = fc.record({
    cut: fc.nat(),
    overlap: fc.nat(60),
    isReversed: fc.boolean(),
    archive: fc.nat(3),
    rank: fc.nat(),
  });
  await fc.assert(
    fc.asyncProperty(fc.nat(), fc.array(piece, { minLength: 2, maxLength: 7 }), async (seed, plans) => {
      const { below, pick } = seededRandom(seed);
      let time = Date.UTC(2026, 11, 1);
      const seconds = Array.from({ length: 150 }, () => {
        time += 1000 * pick([1, 1, 40, 900, 30_000]);
        const line = () =>
          lineAt(time, {
            path: pick(['/', '/a', '/b']),
            bot: pick(['Googlebot', 'GPTBot']),
            status: pick([200, 200, 404]),
            from: pick([REAL, IMITATOR]),
          });
        // Lines of one second may be the same, so a cut between them could not be told from an overlap.
        return [lineAt(time, { path: '/c' }), ...Array.from({ length: below(4) }, line)];
      });
      const starts = [0, ...plans.slice(1).map(({ cut }) => cut % seconds.length)].sort((a, b) => a - b);
      const pieces = plans.map((plan, at) => {
        const end = Math.max(starts[at] + 1, starts[at + 1] ?? seconds.length);
        const lines = [...seconds.slice(starts[at], end).flat(), ...seconds.slice(end).flat().slice(0, plan.overlap)];
        return { ...plan, text: (plan.isReversed ? lines.toReversed() : lines).join('') };
      });
      const files = [
        ...Map.groupBy(
          pieces.sort((a, b) => a.rank - b.rank),
          ({ archive }) => archive,
        ).values(),
      ].map((all) =>
        all.length > 1 ? zip(Object.fromEntries(all.map(({ text }, at) => [`${at}.log`, text]))) : all[0].text,
      );
      const { logs, overlaps } = countOnce(await Promise.all(files.map((file) => stored(file, LISTS))));
      expect(countsIn(logs)).toEqual(countsIn([await stored(seconds.flat(), LISTS)]));
      expect(overlaps.filter(({ isOpen }) => isOpen)).toEqual([]);
    }),
    { ...runs(40), endOnFailure: true },
  );
});
