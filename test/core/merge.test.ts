import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { mergeInto } from '../../src/core/draft/merge';
import { editPair, faultsOf } from './edit-pairs';
import { naiveVerdict } from './naive-matcher';
import { encode, joined, runs } from './support';

/** `|` ends a line, `@` starts an agent, `-` a Disallow and `+` an Allow. */
const file = (short) =>
  `${short.replace(/(^|\|)([@+-])/g, (_, bar, sign) => bar + { '@': 'User-agent: ', '-': 'Disallow: ', '+': 'Allow: ' }[sign])}|`
    .replaceAll(' |', '|')
    .replaceAll('|', '\n');
const merge = (ours, base, theirs, choices = undefined) => mergeInto(file(ours), file(base), file(theirs), choices);

describe('a merge with no conflict', () => {
  test.each([
    ['a rule stays in its group', '@*|-/a||@GPTBot|-/', '@*|-/a', '@*|-/a|-/admin', '@*|-/a|-/admin||@GPTBot|-/'],
    [
      'a rule follows a group that moved',
      '@B|-/b||@*|-/a',
      '@*|-/a||@B|-/b',
      '@*|-/a|-/c||@B|-/b',
      '@B|-/b||@*|-/a|-/c',
    ],
    ['a rule reaches a bot that left its group', '@*|-/a||@B|-/a', '@*|-/a', '@*|-/a|-/c', '@*|-/a|-/c||@B|-/a|-/c'],
    ['a rule that both added stands once', '@*|-/b|-/a', '@*|-/a', '@*|-/a|-/b', '@*|-/b|-/a'],
    [
      'a group that loses every rule does not run on',
      '@*|-/a||@B|-/',
      '@*|-/a|-/b||@B|-/',
      '@*|-/b||@B|-/',
      '@*|-||@B|-/',
    ],
    ['a new agent keeps out of the rules', '@B|-/b|-/a', '@B|-/a', '@B|@*|-/a', '@B|-/b|-/a||@*|-/a'],
    ['a comment outlasts its rule', '@*|-/a # why|-/b', '@*|-/a|-/b', '@*|-/b', '@*|# why|-/b'],
    ['a comment goes with its new group', '@*|-/a|-/b', '@*|-/a', '@*|-/a||# AI|@B|-/', '@*|-/a|-/b||# AI|@B|-/'],
    ['a deleted sitemap stays deleted', '@*|-/a|Sitemap: /s|-/b', '@*|-/a|Sitemap: /s', '@*|-/a', '@*|-/a|-/b'],
    ['a delay stays with its bots', '@*|-/a||@B|-/', '@*|-/a', '@*|-/a|Crawl-delay: 5', '@*|-/a|Crawl-delay: 5||@B|-/'],
    ['part of the draft went live', '@*|-/a|-/b|-/c', '@*|-/a', '@*|-/a|-/b', '@*|-/a|-/b|-/c'],
  ])('%s', (_, ours, base, theirs, text) => {
    expect(merge(ours, base, theirs)).toEqual({ text: file(text), conflicts: [] });
  });

  test('keeps our byte order mark, line ends, spacing and bytes that are not UTF-8', () => {
    const base = '\ufeffuser-agent:*\r\n  Disallow: /caf\uf7e9 # \uf7e9\r\n';
    const theirs = `${base.slice(1).replaceAll('\r', '')}Disallow: /new\n`;
    expect(mergeInto(`${base}Allow: /b`, base, theirs).text).toBe(`${base}Allow: /b\r\nDisallow: /new`);
  });
});

describe('a conflict', () => {
  test('a rule for a deleted group does not close the site, whatever is chosen', () => {
    const sides = ['@*|-/a||@GPTBot|-/', '@*|-/a||@GPTBot|-/x', '@*|-/a'] as const;
    expect(merge(...sides)).toEqual({
      text: file(sides[0]),
      conflicts: [
        {
          kind: 'verdict',
          bots: ['GPTBot'],
          path: '/x',
          verdicts: {
            ours: { allowed: false, rule: 'Disallow: /' },
            theirs: { allowed: true },
            both: { allowed: false, rule: 'Disallow: /' },
          },
        },
      ],
    });
    expect(merge(...sides, ['theirs']).text.trim()).toBe(file(sides[2]).trim());
  });

  test('is found where only three wildcard rules together show it', () => {
    const { conflicts } = merge('@*|-/*a*z|-/*bb', '@*|-/*a*z', '@*|-/*a*z|+/*ccc');
    expect(conflicts.map(({ kind }) => kind)).toEqual(['verdict']);
  });

  test('leaves the changes that are not in dispute', () => {
    const sides = ['@*|-/shop/cart|-/shop|-/mine', '@*|-/shop/cart', '@*|-/admin'] as const;
    const blocked = (choice) =>
      ['/shop/cart', '/mine', '/admin'].filter(
        (path) => !naiveVerdict(encode(merge(...sides, [choice]).text), ['*'], path)[0],
      );
    expect(blocked('ours')).toEqual(['/shop/cart', '/mine', '/admin']);
    expect(blocked('theirs')).toEqual(['/mine', '/admin']);
  });

  test.each(['Crawl-delay', 'Content-Signal', 'Host'])('two new values of %s', (field) => {
    const [ours, base, theirs] = [1, 2, 3].map((value) => `@*|${field}: ${value}|-/a`);
    expect(merge(ours, base, theirs)).toMatchObject({
      text: file(ours),
      conflicts: [{ kind: 'setting', lines: { ours: [`${field}: 1`], theirs: [`${field}: 3`] } }],
    });
    expect(merge(ours, base, theirs, ['theirs']).text).toBe(file(theirs));
  });

  test('what cannot be proved is a choice between the files', () => {
    const stars = (letter) => `/${`*${letter}`.repeat(40)}$`;
    const sides = [`@*|-/x|-${stars('a')}`, '@*|-/x', `@*|-/x|+${stars('b')}`] as const;
    expect(merge(...sides, ['theirs'])).toEqual({ text: file(sides[2]), conflicts: [{ kind: 'file' }] });
  });
});

describe('generated pairs', () => {
  test.each([
    [1, 250, 0.1],
    [3, 100, 0.6],
  ])('of %i edits a side keep what each side meant, or what the user chose', (edits, pairs, mostConflicts) => {
    const { numRuns } = runs(pairs);
    let conflicted = 0;
    for (let seed = 1; seed <= numRuns; seed++) {
      const sides = editPair(seed, edits);
      const { text, conflicts } = mergeInto(...sides);
      if (conflicts.length === 0) {
        expect(faultsOf(text, sides), `seed ${seed}`).toEqual([]);
        continue;
      }
      conflicted++;
      if (conflicts[0].kind === 'file') continue;
      const theirWay = mergeInto(
        ...sides,
        conflicts.map(() => 'theirs'),
      ).text;
      expect([...faultsOf(text, sides, 0), ...faultsOf(theirWay, sides, 2)], `seed ${seed}`).toEqual([]);
    }
    expect(conflicted / numRuns).toBeLessThan(mostConflicts);
  });

  test('of overlapping wildcard rules agree with a trial of every short path', () => {
    const paths = ['/'];
    for (let at = 0; paths[at].length < 6; at++) paths.push(...[...'abz'].map((letter) => paths[at] + letter));
    const rule = fc
      .tuple(fc.constantFrom('|-/', '|+/'), joined(['a', 'b', '*'], 3), fc.constantFrom('', '', '$'))
      .map((parts) => parts.join(''));
    fc.assert(
      fc.property(rule, rule, rule, rule, (kept, replaced, mine, other) => {
        const sides = [mine, replaced, replaced + other].map((rules) => file(`@*${kept}${rules}`));
        const { text, conflicts } = mergeInto(sides[0], sides[1], sides[2]);
        if (conflicts.length === 0) expect(faultsOf(text, sides, undefined, paths)).toEqual([]);
      }),
      runs(40),
    );
  });

  test('of any lines, in any order, give no wrong verdict', () => {
    const lines = [
      '@*',
      '@Googlebot',
      '@GPTBot',
      '-/',
      '-/shop',
      '+/shop/sale',
      '-/*.pdf$',
      '-',
      '',
      '# c',
      'Sitemap: /s',
      'Crawl-delay: 1',
    ];
    const anyFile = joined(lines.map(file), 6);
    fc.assert(
      fc.property(anyFile, anyFile, anyFile, (...sides) => {
        const { text, conflicts } = mergeInto(...sides);
        if (conflicts.length === 0)
          expect(faultsOf(text, sides).filter((fault) => !/^(#|User-agent)/.test(fault))).toEqual([]);
      }),
      runs(200),
    );
  });
});
