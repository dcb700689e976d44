// Pairs of simple edits to one file, and an oracle for their merge that shares no code with it.
import { botNamed } from '../../src/core/bots/lookup';
import { createMatcher } from '../../src/core/robots/matcher';
import { parseRobotsText } from '../../src/core/robots/parse';
import { seededRandom } from '../harness/inputs';
import { naiveVerdict } from './naive-matcher';
import { encode } from './support';

const AGENTS = ['Googlebot', 'Bingbot', 'GPTBot', 'CCBot', 'Yandex', 'MyBot'];
const PATTERNS = '/admin /cart /search /shop /shop/sale /blog/ /tmp/ /private /api /*.pdf$ /*?sort='.split(' ');
const FOLDERS = ['/', '/other', ...PATTERNS.filter((pattern) => !pattern.includes('*'))];
const PATHS = FOLDERS.flatMap((folder) => ['', 'x', 'x.pdf', '?sort=1', '?sort=1.pdf'].map((end) => folder + end));

const textOf = ({ groups, sitemaps }) =>
  `${[...groups.map(({ agents, lines }) => [...agents.map((agent) => `User-agent: ${agent}`), ...lines]), sitemaps]
    .filter((lines) => lines.length > 0)
    .map((lines) => lines.join('\n'))
    .join('\n\n')}\n`;

/** `[ours, base, theirs]`, each side being that many edits away from the base. */
export function editPair(seed, edits = 1) {
  const { below, pick } = seededRandom(Math.imul(seed, 0x9e3779b1));
  const rule = () => `${below(5) === 0 ? 'Allow' : 'Disallow'}: ${pick(PATTERNS)}`;
  const rules = () => [...new Set(Array.from({ length: 1 + below(3) }, rule))];
  const newAgent = ({ groups }) =>
    pick(AGENTS.filter((agent) => !groups.some(({ agents }) => agents.includes(agent)))) ?? 'OtherBot';
  const newGroup = (file) => ({ agents: [newAgent(file)], lines: below(2) ? ['Disallow: /'] : rules() });
  const EDITS = [
    (_, group) => group.lines.push(rule()),
    (_, group) => group.lines.splice(below(group.lines.length), 0, rule()),
    (_, group) => group.lines.splice(below(group.lines.length), 1),
    (_, group) => group.lines.splice(below(group.lines.length), 1, below(4) ? rule() : 'Disallow: /'),
    (file) => file.groups.push(newGroup(file)),
    (file) => file.groups.splice(1 + below(file.groups.length - 1), 1),
    (file, group) => group.agents.push(newAgent(file)),
    (file) => file.sitemaps.splice(0, below(2), `Sitemap: https://example.com/${below(4)}.xml`),
    (_, group) => {
      group.lines = [`Crawl-delay: ${1 + below(9)}`, ...group.lines.filter((line) => !line.startsWith('Crawl'))];
    },
    (_, group) => group.lines.unshift(`# note ${below(1000)}`),
  ];
  const base = {
    groups: [{ agents: ['*'], lines: rules() }],
    sitemaps: below(2) ? ['Sitemap: https://example.com/s.xml'] : [],
  };
  for (let left = below(4); left > 0; left--) base.groups.push(newGroup(base));
  function edited() {
    for (;;) {
      const file = structuredClone(base);
      for (let left = edits; left > 0; left--) pick(EDITS)(file, pick(file.groups));
      if (textOf(file) !== textOf(base)) return textOf(file);
    }
  }
  return [edited(), textOf(base), edited()];
}

const expected = (ours, base, theirs) => (ours === base ? theirs : ours);

/**
 * What the merge got wrong, in words. It tries paths under each pattern, alone and with the wildcard ones. Where the user chose a
 * side, given by its place, that side's verdicts and lines are right too.
 */
export function faultsOf(merged, sides, chosen = undefined, paths = PATHS) {
  const texts = [merged, ...sides];
  const judges = [
    ...['*', 'Googlebot', 'GPTBot', 'MyBot'].map((name) => [
      `${name}, naively`,
      texts.map((text) => (path) => naiveVerdict(encode(text), [name, '*'], path)[0]),
    ]),
    ...[...AGENTS, 'OtherBot', 'YandexBot', 'Applebot', 'Googlebot-Image', 'AdsBot-Google'].map((name) => [
      name,
      texts
        .map((text) => createMatcher(parseRobotsText(text), botNamed(name)))
        .map((match) => (path) => match(path).allowed),
    ]),
  ];
  const verdicts = judges.flatMap(([name, allows]) =>
    paths
      .filter((path) => {
        const [got, ...others] = allows.map((each) => each(path));
        return got !== expected(...others) && got !== others[chosen];
      })
      .map((path) => `${name}: ${path}`),
  );
  const statements = texts.map(statementsOf);
  const lines = [...new Set(statements.flat())].filter((line) => {
    const [got, ...others] = statements.map((each) => each.includes(line));
    return got !== expected(...others) && got !== others[chosen];
  });
  const [ours, base, theirs] = sides.map((text) => text.match(/^#.*/gm) ?? []);
  return [
    ...verdicts,
    ...lines,
    ...[...ours, ...theirs].filter((note) => !base.includes(note) && !merged.includes(note)),
  ];
}

/** The sitemaps, and each Crawl-delay with each agent of the run above it. */
function statementsOf(text) {
  let agents = [];
  let isInRun = false;
  return text.split('\n').flatMap((line) => {
    if (line.startsWith('Sitemap')) return line;
    if (!line.includes(':')) return [];
    if (line.startsWith('User-agent')) agents = [...(isInRun ? agents : []), line];
    isInRun = line.startsWith('User-agent');
    return line.startsWith('Crawl-delay') ? agents.map((agent) => `${agent}, ${line}`) : [];
  });
}
