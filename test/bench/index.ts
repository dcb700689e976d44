import { startServer } from '../../scripts/demo/server';
import prepare, { BROWSERS } from '../harness/prepare';
import { sizesOf } from '../harness/sizes';
import { browsingRows, idleRow, sidePanelRow } from './browsing';
import { checkPagesRows } from './check-pages';
import { engineRows } from './engine';
import { featureRows } from './features';
import { issuesEngineRow, issuesRow } from './issues';
import { listRows } from './lists';
import { logEngineRow, logRows } from './logs';
import { pageLoadRows } from './page-load';
import { watchingRows } from './watching';

const PLACES = { chrome: 'Chromium', firefox: 'Firefox' };
const wants = (part) => process.argv.length === 2 || process.argv.includes(part);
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

const parts = Object.entries({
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
}).filter(([part]) => wants(part));
if (parts.length > 0) await prepare();
const server = await startServer();
for (const [, rows] of parts) for (const name of BROWSERS) await rows(printRow, name, server);
server.close();
