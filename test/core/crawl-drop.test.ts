import fc from 'fast-check';
import { expect, test } from 'vitest';
import { dailyHits, findCrawlDrop } from '../../src/core/logs/crawl-drop';

const daysOf = (...runs) => runs.flatMap(([days, hits]) => Array(days).fill(hits)).map((hits, day) => ({ day, hits }));

test.each([
  [
    'a halving that lasts',
    daysOf([10, 400], [6, 200]),
    { days: { from: 10, to: 15 }, before: 400, during: 200, isOngoing: true },
  ],
  [
    'one that ends',
    daysOf([10, 400], [5, 240], [6, 400]),
    { days: { from: 10, to: 14 }, before: 400, during: 240, isOngoing: false },
  ],
  ['four low days', daysOf([10, 400], [4, 10], [5, 400]), undefined],
  ['a fall by a third', daysOf([10, 400], [9, 270]), undefined],
  ['too few hits', daysOf([10, 12], [9, 1]), undefined],
  ['the end of nine busy days', daysOf([26, 100], [9, 600], [9, 100]), undefined],
  ['the end of a burst', daysOf([8, 100], [3, 900], [9, 100]), undefined],
])('%s', (_name, days, drop) => {
  expect(findCrawlDrop(days)).toEqual(drop);
});

test('days that may be parts of a day, and gaps in the log, do not count', () => {
  const logged = (days) => ({ days: days.map((day) => ({ day, answers: { ok: 5, error: 1 } })) });
  expect(dailyHits(logged([1, 2, 9]), { loggedDays: [1, 2, 3, 4, 8, 9, 10] })).toEqual([
    { day: 2, hits: 6 },
    { day: 3, hits: 0 },
    { day: 9, hits: 6 },
  ]);
});

test('noise of a fifth is never a drop, and never hides one to a third', () => {
  const noisy = fc.array(fc.integer({ min: 800, max: 1200 }), { minLength: 7, maxLength: 40 });
  const asDays = (all) => all.map((hits, day) => ({ day, hits }));
  fc.assert(
    fc.property(noisy, noisy, (before, after) => {
      expect(findCrawlDrop(asDays([...before, ...after]))).toBeUndefined();
      const drop = findCrawlDrop(asDays([...before, ...after.map((hits) => hits / 3)]));
      expect(drop).toMatchObject({ days: { from: before.length }, isOngoing: true });
    }),
    { seed: 1 },
  );
});
