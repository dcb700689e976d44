import fc from 'fast-check';
import { expect, test } from 'vitest';
import { botNamed } from '../../src/core/bots/lookup';
import { explain } from '../../src/core/explain/explain';
import { unfold } from '../../src/core/lint';
import { allBotsReport } from '../../src/core/page/all-bots';
import { find } from '../../src/core/robots/long-path-search';
import { createMatcher } from '../../src/core/robots/matcher';
import { parseRobots } from '../../src/core/robots/parse';
import { lineText, lineTokens } from '../../src/core/robots/source-lines';
import { anyBot, anyFile, anyPath } from './arbitraries';
import { lintRobots } from './at-once';
import { naiveVerdict } from './naive-matcher';
import { indexedMatcher, joined, ORIGIN, runs } from './support';

const answer = ({ allowed, rule }) => [allowed, rule?.line ?? 0];

test('the scanning and the indexed matcher both equal a naive one', () => {
  const tokens = ['Googlebot-Image', 'Googlebot', '*'];
  const decided = new Set();
  fc.assert(
    fc.property(anyFile, fc.array(anyPath, { minLength: 4 }), (bytes, paths) => {
      const file = parseRobots(bytes);
      const indexed = indexedMatcher(file, { tokens });
      for (const each of paths) {
        const expected = naiveVerdict(bytes, tokens, each);
        expect(answer(createMatcher(file, { tokens })(ORIGIN + each))).toEqual(expected);
        expect(answer(indexed(each))).toEqual(expected);
        decided.add(`${expected[0]} ${expected[1] > 0}`);
      }
    }),
    runs(1500),
  );
  expect(decided.size).toBe(3);
});

test('searching a long path equals indexOf', () => {
  const text = joined(['a', 'b', 'aaaaaaaa', 'ab'.repeat(20), '/'], 60).map((each) => each.padEnd(520, 'a'));
  fc.assert(
    fc.property(
      text,
      fc.nat(700),
      fc.nat(80),
      fc.nat(700),
      fc.constantFrom('', 'b'),
      (long, start, length, from, extra) => {
        const piece = long.slice(start, start + length) + extra;
        expect(find(long, piece, from)).toBe(long.indexOf(piece, from));
      },
    ),
    runs(3000),
  );
});

test('why and all bots agree with the matcher', () => {
  fc.assert(
    fc.property(anyFile, anyBot, anyPath, (bytes, chosen, each) => {
      const file = parseRobots(bytes);
      const verdict = createMatcher(file, chosen)(each);
      expect(explain(file, chosen, ORIGIN + each).matches[0]?.line).toBe(verdict.rule?.line);
      const { groups } = allBotsReport({ outcome: { kind: 'found', status: 200, contentType: '', bytes } }, each, []);
      for (const { name, state, line } of groups.flatMap(({ rows }) => rows)) {
        const { allowed, rule } = createMatcher(file, botNamed(name))(each);
        expect([state, line]).toEqual([allowed ? 'allowed' : 'blocked', rule?.line]);
      }
    }),
    runs(400),
  );
});

test('any bytes can be linted and coloured', () => {
  fc.assert(
    fc.property(anyFile, (bytes) => {
      const file = parseRobots(bytes);
      for (const issue of unfold(lintRobots(file, ORIGIN))) {
        expect(issue.line).toBeLessThanOrEqual(Math.max(1, file.lineStarts.length));
        expect(issue.message).not.toMatch(/undefined|[\p{Cf}\n\0]/u);
        expect(issue.fix ?? '').not.toContain('undefined');
      }
      for (let number = 1; number <= file.lineStarts.length; number++) {
        expect(
          lineTokens(file, number)
            .map(({ text }) => text)
            .join(''),
        ).toBe(lineText(file, number));
      }
    }),
    runs(1500),
  );
});
