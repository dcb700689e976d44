import { expect, test } from 'vitest';
import { byImpact, describeImpact, totalImpact } from '../../src/core/explain/rule-impact';

const RULES = [
  { line: 2, urls: 1, weight: 7 },
  { line: 3, urls: 35, weight: 7 },
  { line: 4, urls: 1, weight: 4093 },
];

test('rules are ordered by clicks, and then by URLs', () => {
  expect(RULES.toSorted(byImpact).map(({ line }) => line)).toEqual([4, 3, 2]);
});

test('a weight is shown only with its unit', () => {
  expect(describeImpact(totalImpact(RULES), 'clicks')).toBe('37 URLs with 4,107 clicks');
  expect(describeImpact(totalImpact(RULES), undefined)).toBe('37 URLs');
});
