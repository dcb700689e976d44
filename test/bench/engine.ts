import robotsParser from 'robots-parser';
import { createMatcher } from '../../src/core/robots/matcher';
import { parseRobots } from '../../src/core/robots/parse';
import { hasCorpus, readSite, siteNames } from '../harness/corpus';
import { madeUpRobots, pathsFor } from '../harness/inputs';
import { medians, ms, timed, times } from './measure';

const ORIGIN = 'https://example.com';
const BOT = { tokens: ['Googlebot', '*'] };
const LARGE = ['docs.oracle.com', 'www.runescape.com', 'www.eventbrite.com', 'www.sophos.com', 'en.wikipedia.org'];
const OTHERS = ['www.covers.com', 'www.linguee.com', 'www.mastercard.com'];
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
  const files = hasCorpus
    ? siteNames().map(readSite)
    : Array.from({ length: 2000 }, (_, at) => encode(madeUpRobots(5 + (at % 120), at)));
  const first = await compare(
    15,
    files.map((bytes) => job(bytes, 1)),
  );
  row(
    `Bytes to first verdict, ${files.length.toLocaleString('en')} ${hasCorpus ? 'real' : 'made-up'} files`,
    'Node',
    ...first.cells,
    '2x; 4x',
  );

  async function bulk(name, bytes) {
    // One round of the largest files takes the other package most of a minute.
    const { ratio, cells } = await compare(bytes.length > 100_000 ? 1 : 3, [job(bytes, 50_000)]);
    row(`50,000 URLs, ${name}`, 'Node', ...cells, '10x');
    return ratio;
  }
  if (hasCorpus) {
    let product = 1;
    for (const name of LARGE) product *= await bulk(name, readSite(`${name}.txt`));
    row('50,000 URLs, geometric mean of those five', 'Node', '', times(product ** (1 / LARGE.length)), '30x; 50x');
    for (const name of OTHERS) await bulk(name, readSite(`${name}.txt`));
  }
  await bulk('2,000 made-up rules', encode(madeUpRobots(2000)));
}
