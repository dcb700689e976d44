import { expect, test } from 'vitest';
import { whyInvalidHreflang } from '../../src/core/urls/hreflang-codes';

const LETTERS = [...'abcdefghijklmnopqrstuvwxyz'];
const PAIRS = LETTERS.flatMap((first) => LETTERS.map((second) => first + second));

// Intl also knows retired codes, and regions that are no countries.
test.each([
  ['language', '', 'ji jw mo'],
  ['region', 'en-', 'ac an bu cp cq cs dd dg dy ea eu ez fx hv ic nh qo rh su ta tp uk un vd xa xb yd yu zr zz'],
])('the codes of each %s are those that Intl knows', (type, start, notIso) => {
  const names = new Intl.DisplayNames('en', { type, fallback: 'none' });
  const known = PAIRS.filter((code) => names.of(code.toUpperCase()) && !notIso.includes(code));
  expect(PAIRS.filter((code) => !whyInvalidHreflang(start + code))).toEqual(known);
});
