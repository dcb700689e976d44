// Seeded inputs for tests and benchmarks.

export function seededRandom(seed) {
  let state = seed;
  const below = (limit) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * limit);
  };
  return { below, pick: (items) => items[below(items.length)] };
}

const WORDS =
  'shop blog news cart account search tag docs en de media event hats shoes guide api print sale 2026 help'.split(' ');

function madeUpPath({ below, pick }) {
  return `/${Array.from({ length: 1 + below(3) }, () => pick(WORDS)).join('/')}/${pick(WORDS)}-${below(100_000)}`;
}

/** A file of `rules` rules for every bot, a fifth of them with wildcards. */
export function madeUpRobots(rules, seed = 1) {
  const random = seededRandom(seed);
  const lines = Array.from({ length: rules }, (_, at) => {
    const path = at % 5 === 0 ? `/*${random.pick(WORDS)}${random.below(9999)}=*` : madeUpPath(random);
    return `${at % 7 === 0 ? 'Allow' : 'Disallow'}: ${path}`;
  });
  return `User-agent: *\nDisallow: /private/\n${lines.join('\n')}\n`;
}

/** Paths for a file: a third made from its own rules, the rest not. */
export function pathsFor(robots, amount, seed = 2) {
  const random = seededRandom(seed);
  const rules = [...robots.matchAll(/^(?:dis)?allow:[ \t]*(\/[!-"$-~]*)/gim)].map((match) => match[1]);
  return Array.from({ length: amount }, (_, at) => {
    if (at % 3 > 0 || rules.length === 0) return madeUpPath(random) + (at % 5 === 0 ? `?page=${random.below(50)}` : '');
    const path = random.pick(rules).replaceAll('*', () => random.pick(WORDS));
    return path.endsWith('$') ? path.slice(0, -1) : `${path}${random.below(1000)}`;
  });
}

function fill(head, line) {
  let text = head;
  for (let at = 0; text.length < 511_000; at++) text += line(at);
  return text;
}

const letters = (number) => number.toString(26).replace(/\d/g, (digit) => 'qrstuvwxyz'[digit]);

export const LONG_PATH = `/${'a'.repeat(8000)}`;

/** 500 KiB files built to be slow against LONG_PATH. */
export const slowFiles = () => ({
  wildcards: fill('User-agent: *\n', (at) => `Disallow: /*a*a*a*a*a*a*ab${letters(at)}\n`),
  'short wildcards': fill('User-agent: *\n', (at) => `Disallow:/*ab*${[...letters(at)].join('*')}\n`),
  'matching wildcards': fill(
    'User-agent: *\n',
    (at) => `${at % 2 ? 'Allow' : 'Disallow'}: /${'*a'.repeat(1 + (at % 40))}\n`,
  ),
  agents: `${fill('', (at) => `User-agent: bot${letters(at)}\n`)}User-agent: *\nDisallow: /a\n`,
  groups: fill(
    '',
    (at) => `User-agent: ${at % 2 ? '*' : letters(at)}\nCrawl-delay: 1\n${at % 3 ? `Disallow: /*${at}\n` : ''}`,
  ),
  'one line': fill('User-agent: *\nDisallow: /', () => '*a'),
  'empty lines': fill('User-agent: *\nDisallow: /a', () => '\n'),
  junk: fill('User-agent: *\n', () => 'x\n'),
});

/** For `madeUpRobots`: a file just inside the size limit. */
export const RULES_IN_500_KIB = 16_800;

/** A shop's page of about 70 KB, as a server sends one in place of robots.txt. Every other one is minified. */
export function madeUpPage(seed) {
  const random = seededRandom(seed);
  const words = (amount) => Array.from({ length: amount }, () => random.pick(WORDS)).join(' ');
  const card = () => [
    `<li class="${words(2)}">`,
    `<a href="https://example.com${madeUpPath(random)}">${words(4)}</a>`,
    `<p style="color: #${random.below(999)}">${words(20)}</p>`,
    '</li>',
  ];
  const lines = ['<!doctype html>', '<html>', ...Array.from({ length: 270 }, card).flat(), '</html>'];
  return lines.join(seed % 2 ? '' : '\n    ');
}
