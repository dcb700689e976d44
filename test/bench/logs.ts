// Access logs, from the click to the table, and beside GoAccess where that is installed.
import { execFile, spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { gzipSync } from 'node:zlib';
import { readFile } from '../../src/core/import/read-file';
import { logTotals } from '../../src/core/logs/log-totals';
import { UNATTENDED } from '../../src/core/task';
import { found, ORIGIN, snapshotOf } from '../core/support';
import '../harness/newer-builtins';
import { startExtension } from '../harness/extension';
import { pathsFor, seededRandom } from '../harness/inputs';
import { choose } from './in-page';
import { figuresOf, ROBOTS, sample } from './lists';
import { median, ms, timed, times, UNWATCHED } from './measure';

const CHROME = 'AppleWebKit/537.36 (KHTML, like Gecko) Chrome/140.0.0.0 Safari/537.36';
const BOT_AGENTS = ['Googlebot/2.1', 'Googlebot/2.1', 'bingbot/2.0', 'GPTBot/1.2', 'AhrefsBot/7.0', 'PetalBot'];
const STATUSES = [...Array(16).fill(200), 301, 304, 404, 503];
const DAYS = 30;
const ROUNDS = 3;
const GOACCESS = ['huge.log', '--no-global-config', '--log-format=COMBINED', '--no-progress', '-o', 'report.json'];

const hasGoAccess = spawnSync('goaccess', ['--version']).status === 0;

/** A month, in which half of the hits are bots'. */
export function logOf(lines, urls, seed = 4) {
  const { below, pick } = seededRandom(seed);
  const paths = pathsFor(ROBOTS, urls);
  const agent = () =>
    `Mozilla/5.0 (${below(2) ? `compatible; ${pick(BOT_AGENTS)}; +https://example.com/bot` : `Linux; Android 14; Model ${below(3000)}`}) ${CHROME}`;
  function line(_, at) {
    const time = new Date(Date.UTC(2026, 9, 1) + (at / lines) * DAYS * 86_400_000).toISOString();
    return `198.51.${below(256)}.${below(256)} - - [${time.slice(8, 10)}/Oct/2026:${time.slice(11, 19)} +0000] "GET ${pick(paths)} HTTP/1.1" ${pick(STATUSES)} ${below(90_000)} "-" "${agent()}"\n`;
  }
  return Array.from({ length: lines }, line).join('');
}

/** In processor time, which a busy machine hardly changes. */
export async function logEngineRow(row) {
  if (!hasGoAccess) return;
  const folder = mkdtempSync(join(tmpdir(), 'robots-inspector-'));
  const log = logOf(1_000_000, 50_000);
  writeFileSync(join(folder, 'huge.log'), log);
  const file = new Blob([log]);
  const snapshots = new Map([[ORIGIN, snapshotOf(found(ROBOTS))]]);
  const ours = [];
  const theirs = [];
  for (let round = 0; round < ROUNDS; round++) {
    const before = process.cpuUsage();
    await logTotals([(await readFile(file, ORIGIN, {}, UNATTENDED)).log], snapshots, UNATTENDED);
    const { user, system } = process.cpuUsage(before);
    ours.push((user + system) / 1000);
    const script = `TIMEFORMAT='%U %S'; time goaccess ${GOACCESS.join(' ')}`;
    const { stderr } = await promisify(execFile)('bash', ['-c', script], { cwd: folder });
    const [inUser, inSystem] = stderr.trim().split(/\s+/).slice(-2).map(Number);
    theirs.push((inUser + inSystem) * 1000);
  }
  const figures = [ours, theirs].map(median);
  row(
    'A log of 1,000,000 lines, in processor time: ours; GoAccess',
    'Node',
    figures.map(ms).join('; '),
    times(figures[1] / figures[0]),
    '4x',
  );
  rmSync(folder, { recursive: true });
}

export async function logRows(row, name, server) {
  const folder = mkdtempSync(join(tmpdir(), 'robots-inspector-'));
  const log = logOf(1_000_000, 50_000);
  const gzipped = gzipSync(log, { level: 1 });
  writeFileSync(join(folder, 'huge.log'), log);
  writeFileSync(join(folder, 'huge.log.gz'), gzipped);
  writeFileSync(join(folder, 'longer.log.gz'), Buffer.concat([gzipped, gzipped, gzipped]));
  const site = server.site({ '/robots.txt': ROBOTS });
  const extension = await startExtension(name, UNWATCHED);
  const read = (file) => sample(extension, site, (view) => choose(view, join(folder, file)), /Claimed hits/);
  const report = (what, samples, goal) =>
    row(`${what}: to table; longest pause; peak memory`, name, figuresOf(samples), '', goal);

  const ours = [];
  const theirs = [];
  for (let round = 0; round < ROUNDS; round++) {
    ours.push(await read('huge.log'));
    if (hasGoAccess) theirs.push(await timed(() => promisify(execFile)('goaccess', GOACCESS, { cwd: folder })));
  }
  report('A log of 1,000,000 lines on 50,000 URLs', ours, '3 s');
  if (hasGoAccess)
    row(
      'The same in GoAccess',
      name,
      ms(median(theirs)),
      times(median(theirs) / median(ours.map(({ time }) => time))),
      '4x',
    );
  report('The same, gzipped', [await read('huge.log.gz')], '');
  report('The same three times over', [await read('longer.log.gz')], 'the same memory');
  await extension.close();
  rmSync(folder, { recursive: true });
}
