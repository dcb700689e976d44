import { expect, test } from 'vitest';
import { summariseChange } from '../../src/core/compare/change-summary';
import { lineDiff } from '../../src/core/compare/line-diff';
import { describeChange, describeFlipCause } from '../../src/core/compare/wording';
import { isStale } from '../../src/core/crawl/snapshot';
import { readSettings } from '../../src/core/settings/settings';
import { atOnce } from '../../src/core/task';
import { plainText } from '../../src/core/text/sentence';
import { found, snapshotOf } from './support';

const DOWN = { kind: 'server-error', status: 503 };

test('the diff shows changes with their context, whatever the line ends', () => {
  const { lines } = lineDiff({ before: found('a\r\nb\r\nc\r\nd\r\ne\r\n'), after: found('a\nb\nc\nd\nx\n') });
  expect(lines.map(({ kind, line, text }) => `${kind} ${line} ${text}`)).toEqual([
    'gap 0 ',
    'same 3 c',
    'same 4 d',
    'removed 5 e',
    'added 5 x',
  ]);
});

test.each([
  [
    'proposed',
    'would change',
    'would be',
    'would no longer be',
    ['Line 2 would block', 'Line 2 would no longer block'],
  ],
  ['live', 'changes', 'is now', 'is no longer', ['Line 2 now blocks', 'Line 2 no longer blocks']],
  ['past', 'changed', 'became', 'stopped being', ['Line 2 began to block', 'Line 2 stopped blocking']],
])('a %s change is told as one', (tense, changes, is, noLonger, causes) => {
  const compare = (before, after) => atOnce(summariseChange({ before: found(before), after: found(after) }));
  const [first, second] = ['GPTBot', 'CCBot'].map((bot) => `User-agent: ${bot}\nDisallow: /`);
  const swapped = compare(first, second);
  expect(plainText(describeChange(swapped, tense))).toBe(
    `Nothing ${changes} for Googlebot. The whole site ${is} blocked for CCBot. The whole site ${noLonger} blocked for GPTBot`,
  );
  expect(swapped.causes.map((cause) => describeFlipCause(cause, tense))).toEqual(causes);
  expect(plainText(describeChange(compare('', 'User-agent: *\nDisallow: /'), tense))).toContain(
    `The whole site ${is} blocked`,
  );
});

test('wholly different large files still get a diff', () => {
  const file = (word) => found(`top\n${Array.from({ length: 9000 }, (_, at) => word + at).join('\n')}\nend`);
  expect(lineDiff({ before: file('a'), after: file('b') })).toMatchObject({ added: 9000, removed: 9000, isCut: true });
});

test.each([
  [found(''), 599_000, false],
  [found(''), 600_000, true],
  [found(''), -1, true],
  [DOWN, 29_000, false],
  [DOWN, 30_000, true],
])('copy %# is stale as stated', (outcome, age, stale) => {
  expect(isStale(snapshotOf(outcome), age)).toBe(stale);
});

test('one damaged setting leaves the others whole', () => {
  expect(readSettings({ bot: 7, mode: 'on-open', pausedHosts: ['a.example'] })).toMatchObject({
    bot: 'Googlebot',
    mode: 'on-open',
    pausedHosts: ['a.example'],
  });
});
