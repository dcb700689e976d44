import fc from 'fast-check';
import { expect, test } from 'vitest';
import { joinEdits } from '../../src/core/text/join-edits';
import { joined, runs } from './support';

test.each([
  ['', 'One', 'Two', 'OneTwo'],
  ['a b c', 'a c', 'a b c d', 'a c d'],
  ['old', 'new', 'old!', 'new!'],
  ['😀', '😁', '😂', '😁😂'],
])('%j edited to %j and to %j is %j', (base, earlier, later, both) => {
  expect(joinEdits(base, earlier, later)).toBe(both);
});

test('an edit of an unchanged text gives just that edit, and what is typed into any text is kept', () => {
  const text = joined(['a', 'b', ' '], 8);
  fc.assert(
    fc.property(text, text, fc.nat(8), (base, other, at) => {
      expect([joinEdits(base, base, other), joinEdits(base, other, base)]).toEqual([other, other]);
      expect(joinEdits(base, other, `${base.slice(0, at)}X${base.slice(at)}`)).toContain('X');
    }),
    runs(500),
  );
});
