// Writes the tables of bots and issues, draws the stores' tile, and retakes the screenshots from the real extension.
import { mkdirSync, mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { SIGNS } from '../src/core/page/signs';
import { botTable } from './bot-table';
import { launchExtension } from './browser/extension';
import { buildExtension } from './build';
import { addDemoSite } from './demo/demo-site';
import { startServer, status } from './demo/server';
import { issueTable } from './issue-table';

const SETTLE_MS = 500;
/** The size that both stores take. */
const STORE_SIZE = { width: 1280, height: 800 };
const TILE_SIZE = { width: 440, height: 280 };

/** As Search Console would have them. */
const CLICKS = {
  '/': 9400,
  '/hats/item-0': 5200,
  '/manuals/item-5': 2100,
  '/blog/new-hats': 1850,
  '/thanks': 1131,
  '/shoes/item-2': 960,
  '/manuals/item-14': 810,
  '/hats/print': 220,
};

writeFileSync('docs/bots.md', botTable());
writeFileSync('docs/issues.md', issueTable());
mkdirSync('docs/images', { recursive: true });
buildExtension('chrome');
const server = await startServer();
const { shop } = addDemoSite(server);
const extension = await launchExtension('chrome');

const tab = await extension.open();
for (const [name, path, clicks, scheme = 'light'] of [
  ['popup', '/shoes/?sort=price', ['Page']],
  ['why', '/manuals/public/care', ['Why']],
  ['bots', '/', ['All bots'], 'dark'],
  ['trap', '/checkout/done', ['Page']],
  ['resources', '/', ['Page', 'Resources', 'Check scripts']],
  ['file', '/', ['File']],
] as const) {
  await extension.closePopup();
  await tab.goto(shop + path);
  const popup = await extension.popup(tab);
  await (await popup.page()).emulateMediaFeatures([{ name: 'prefers-color-scheme', value: scheme }]);
  for (const label of clicks) await popup.click(label);
  await sleep(SETTLE_MS);
  await (await popup.page()).screenshot({ path: `docs/images/${name}.png` });
}
await extension.closePopup();

const popups = ['popup', 'why', 'bots'].map(
  (name) => `<img src="data:image/png;base64,${readFileSync(`docs/images/${name}.png`, 'base64')}">`,
);
await tab.page.setViewport(STORE_SIZE);
await tab.page.setContent(`<style>
  body { margin: 56px 0 0; background: #e8edf7; text-align: center; font: bold 32px system-ui; color: #1b2333 }
  img { margin: 36px 10px 0; border-radius: 8px; box-shadow: 0 2px 12px #0004; vertical-align: top; width: 390px }
</style><div>Is this page blocked, for which bots, and why?</div>${popups.join('')}`);
await tab.page.screenshot({ path: 'docs/images/popups.png' });

// The store asks for saturated colour to the edges and little text, and shows it at half size too.
const badges = [SIGNS.allowed, SIGNS.blocked, SIGNS['not-indexable']].map(
  ({ text, color }) => `<b style="background: ${color}">${text}</b>`,
);
await tab.page.setViewport(TILE_SIZE);
await tab.page.emulateMediaFeatures([{ name: 'prefers-color-scheme', value: 'light' }]);
await tab.page.setContent(`<style>
  ${readFileSync('src/ui/tokens.css', 'utf8')}
  body { margin: 0; background: var(--accent); color: var(--page); text-align: center; font: bold 38px var(--sans) }
  svg { display: block; width: 148px; margin: 10px auto -10px }
  p { display: flex; gap: var(--space-3); justify-content: center; margin: var(--space-4) }
  b { width: 48px; border: 2px solid; border-radius: var(--card-radius); font-size: 20px; line-height: 32px }
</style>${readFileSync('icons/icon.svg', 'utf8')}Robots Inspector<p>${badges.join('')}</p>`);
await tab.page.screenshot({ path: 'docs/images/tile.png' });

const workbench = await extension.workbench(shop);
await workbench.page.setViewport(STORE_SIZE);
async function shoot(name: string, sign: string): Promise<void> {
  await workbench.shows(sign);
  await sleep(SETTLE_MS);
  await workbench.page.screenshot({ path: `docs/images/${name}.png` });
}
await workbench.click('Add data');
await workbench.fill('textarea', ['Page,Clicks', ...Object.entries(CLICKS)].join('\n'));
await workbench.click('Add URLs');
await workbench.click('Run audit');
await workbench.click('Start');
await workbench.shows('Audit Today');
await workbench.click('Blocked by robots.txt');
await shoot('audit', 'Mark as intended');
await workbench.click('URLs', 'nav a');
await shoot('urls', '1–50 of');
await workbench.click('With issues');
await sleep(SETTLE_MS);
await workbench.click('', '.row-button');
await shoot('drawer', 'Check again');
await workbench.click('Draft');
await workbench.click('line 8');
await workbench.page.keyboard.type('Disallow: /blog/\n');
await shoot('draft', 'would be blocked');

const clients = ['bakery', 'cycles', 'dental'].map((name) =>
  server.site('User-agent: *\nDisallow: /cart', `${name}.localhost`),
);
await workbench.click('Sites');
await workbench.click('Add sites');
await workbench.fill('[aria-label="Sites to watch"]', [shop, ...clients].join('\n'));
await workbench.click('Watch these');
await workbench.shows('3 sites are OK');
server.serve(clients[0]!, '/robots.txt', 'User-agent: *\nDisallow: /');
server.serve(clients[1]!, '/robots.txt', status(503));
await workbench.click('Check all now');
await shoot('sites', 'With issues 3');

const hitsOn = (day: number): string[] =>
  Array.from({ length: (day > 18 ? 90 : 190) + ((day * 37) % 25) }, (_, at) => {
    const code = day > 16 && day < 19 && at % 3 > 0 ? 503 : at % 23 === 0 ? 404 : 200;
    return `192.0.2.7 - - [${day}/Dec/2026:10:00:00 +0000] "GET /hats/item-${at * 9} HTTP/1.1" ${code} 1 "-" "Googlebot/2.1"`;
  });
const log = join(mkdtempSync(join(tmpdir(), 'robots-inspector-')), 'access.log');
writeFileSync(log, Array.from({ length: 31 }, (_, at) => hitsOn(at + 1).join('\n')).join('\n'));
await workbench.click('Logs', 'nav a');
await workbench.click('Add data');
await (await workbench.page.waitForSelector('input[type=file]'))!.uploadFile(log);
await shoot('logs', 'never crawled');

await extension.close();
server.close();
