import { startServer } from '../../scripts/demo/server';
import prepare, { BROWSERS } from '../harness/prepare';
import { sizesOf } from '../harness/sizes';
import { browsingRows, idleRow, sidePanelRow } from './browsing';
import { checkPagesRows } from './check-pages';
import { engineRows } from './engine';
import { featureRows } from './features';
import { issuesEngineRow, issuesRow } from './issues';
import { lastReleaseRows } from './last-release';
import { listRows } from './lists';
import { logEngineRow, logRows } from './logs';
import { pageLoadRows } from './page-load';
import { watchingRows } from './watching';

const PLACES = { chrome: 'Chromium', firefox: 'Firefox' };
const parts = process.argv.slice(2);
/** With no part named, all run but `release`, which needs a released build. */
const wants = (part) => (parts.length > 0 ? parts.includes(part) : part !== 'release');
const printRow = (what, where, ...cells) => console.log(`| ${[what, PLACES[where] ?? where, ...cells].join(' | ')} |`);

function sizeRows(row, name) {
  const { popup, worker, zip } = sizesOf(name);
  const kilobytes = (bytes) => `${(bytes / 1000).toFixed(1)} KB`;
  row(
    'Popup and worker scripts, gzipped; the zip',
    name,
    [popup, worker, zip].map(kilobytes).join('; '),
    '',
    '80 KB; none; 1,000 KB',
  );
}

printRow('What', 'Where', 'Median', 'Ratio', 'Goal');
printRow('---', '---', '---', '--:', '---');
if (wants('engine')) await engineRows(printRow);
if (wants('issues')) await issuesEngineRow(printRow);
if (wants('logs')) await logEngineRow(printRow);

const inBrowsers = Object.entries({
  browsing: browsingRows,
  pages: pageLoadRows,
  panel: sidePanelRow,
  idle: idleRow,
  features: featureRows,
  lists: listRows,
  'check-pages': checkPagesRows,
  issues: issuesRow,
  logs: logRows,
  watching: watchingRows,
  sizes: sizeRows,
  release: lastReleaseRows,
}).filter(([part]) => wants(part));
if (inBrowsers.length > 0) await prepare();
const server = await startServer();
for (const [, rows] of inBrowsers) for (const name of BROWSERS) await rows(printRow, name, server);
server.close();
