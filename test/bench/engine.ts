import robotsParser from 'robots-parser';
import { applyEdits } from '../../src/core/draft/apply-edits';
import { find } from '../../src/core/robots/long-path-search';
import { createMatcher } from '../../src/core/robots/matcher';
import { parseRobots } from '../../src/core/robots/parse';
import { compilePattern } from '../../src/core/robots/pattern';
import { selectGroups } from '../../src/core/robots/select-groups';
import { differenceOf } from '../core/at-once';
import { hasCorpus, readSite, siteNames } from '../harness/corpus';
import { LONG_PATH, madeUpPage, madeUpRobots, pathsFor, seededRandom, slowFiles } from '../harness/inputs';
import { medians, ms, timed, times } from './measure';

const ORIGIN = 'https://example.com';
const BOT = { tokens: ['Googlebot', '*'] };
const LARGE_FROM_RULES = 200;
const BULK_URLS = 50_000;
/** The other package keeps nothing between URLs, so its time for all of them follows from a sample. */
const RIVAL_SAMPLE = 2000;
const decoder = new TextDecoder();
const encode = (text) => new TextEncoder().encode(text);

function ours(bytes, urls) {
  const match = createMatcher(parseRobots(bytes), BOT);
  let allowed = 0;
  for (const url of urls) if (match(url).allowed) allowed++;
  return allowed;
}

// It gets the same 512,000 bytes that we read, so the size limit is no part of the ratio.
function theirs(bytes, urls) {
  const robots = robotsParser(`${ORIGIN}/robots.txt`, decoder.decode(bytes.subarray(0, 512_000)));
  let allowed = 0;
  for (const url of urls) if (robots.isAllowed(url, 'Googlebot')) allowed++;
  return allowed;
}

async function compare(rounds, jobs) {
  const run = (check) => () => timed(() => jobs.map(([bytes, urls]) => check(bytes, urls)));
  const [own, rival] = await medians(rounds, run(ours), run(theirs));
  return { ratio: rival / own, cells: [`${ms(own)} beside ${ms(rival)}`, times(rival / own)] };
}

const job = (bytes, amount) => [bytes, pathsFor(decoder.decode(bytes), amount).map((path) => ORIGIN + path)];

export async function engineRows(row) {
  const real = hasCorpus ? siteNames().map(readSite) : [];
  const madeUp = Array.from({ length: 2000 }, (_, at) => encode(madeUpRobots(5 + (at % 120), at)));
  const pages = Array.from({ length: 60 }, (_, at) => encode(madeUpPage(at)));
  for (const [kind, files] of [
    ['real files', real],
    ['made-up files', madeUp],
    ['web pages in place of the file', pages],
  ]) {
    if (files.length === 0) continue;
    const jobs = files.map((bytes) => job(bytes, 1));
    const { cells } = await compare(15, jobs);
    row(`Bytes to first verdict, ${files.length.toLocaleString('en')} ${kind}`, 'Node', ...cells, '4x');
  }

  if (hasCorpus)
    await bulkRows(
      row,
      'real',
      siteNames().map((name) => [name, readSite(name)]),
    );
  const large = [250, 500, 2000, 8000].map((rules) => [`${rules} rules`, encode(madeUpRobots(rules))]);
  await bulkRows(row, 'made-up', large);
  await comparisonRow(row, hasCorpus ? real : madeUp);
  await longPathRow(row);
}

async function bulkRatio(bytes) {
  const [, urls] = job(bytes, BULK_URLS);
  const sample = urls.slice(0, RIVAL_SAMPLE);
  const [own, rivalSetUp, rivalSample] = await medians(
    3,
    () => timed(() => ours(bytes, urls)),
    () => timed(() => theirs(bytes, [])),
    () => timed(() => theirs(bytes, sample)),
  );
  return (rivalSetUp + ((rivalSample - rivalSetUp) * BULK_URLS) / RIVAL_SAMPLE) / own;
}

async function bulkRows(row, kind, all) {
  const rulesFor = (bytes) => selectGroups(parseRobots(bytes), BOT).groups.flatMap(({ rules }) => rules).length;
  const ratios = [];
  for (const [name, bytes] of all) if (rulesFor(bytes) > LARGE_FROM_RULES) ratios.push([await bulkRatio(bytes), name]);
  const mean = Math.exp(ratios.reduce((sum, [ratio]) => sum + Math.log(ratio), 0) / ratios.length);
  const [worst, where] = ratios.sort((a, b) => a[0] - b[0])[0];
  row(
    `50,000 URLs, geometric mean of all ${ratios.length} ${kind} files of over ${LARGE_FROM_RULES} rules`,
    'Node',
    '',
    times(mean),
    '100x',
  );
  row(`The same, the worst file (${where})`, 'Node', '', times(worst), '25x');
}

/** What long-path-search.ts is kept for. */
async function longPathRow(row) {
  const pieces = parseRobots(encode(slowFiles()['short wildcards'])).groups[0].rules.map(
    (rule) => compilePattern(rule).pieces[1],
  );
  const search = (findIn) => () => timed(() => pieces.map((piece) => findIn(LONG_PATH, piece, 1)));
  const [own, builtIn] = await medians(
    3,
    search(find),
    search((path, piece, from) => path.indexOf(piece, from)),
  );
  row(
    'Searching an 8 KB URL for a slow file’s wildcards, beside `indexOf`',
    'Node',
    `${ms(own)} beside ${ms(builtIn)}`,
    times(builtIn / own),
    '',
  );
}

/** From the bytes of both versions to every change for one bot. Each file gets a deletion and two wildcard rules. */
async function comparisonRow(row, files) {
  const { pick } = seededRandom(6);
  const samples = [];
  for (const bytes of files) {
    const file = parseRobots(bytes);
    const rules = selectGroups(file, BOT).groups.flatMap((group) => group.rules);
    for (const text of rules.length > 0 ? ['', 'Allow: /*?page=', 'Disallow: /*/a*.pdf$'] : []) {
      const edited = applyEdits(file, [{ place: text ? 'after' : 'replacing', line: pick(rules).line, text }]);
      samples.push(await timed(() => differenceOf(parseRobots(bytes), parseRobots(edited), BOT)));
    }
  }
  samples.sort((a, b) => a - b);
  const figures = [samples[Math.floor(samples.length * 0.99)], samples.at(-1)].map(ms).join('; ');
  row(
    `Exact comparison of ${samples.length.toLocaleString('en')} edits: 99% of them; the worst`,
    'Node',
    figures,
    '',
    '10 ms; 200 ms',
  );
}
