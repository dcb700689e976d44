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
import { html, redirect, type Server, startServer, status } from './demo/server';
import { issueTable } from './issue-table';

const SETTLE_MS = 500;
const RUN_MS = 90_000;
/** The size that both stores take. */
const STORE_SIZE = { width: 1280, height: 800 };
const TILE_SIZE = { width: 440, height: 280 };

/** As Search Console would have them. */
const CLICKS = {
  '/': 9400,
  '/hats/panama': 5200,
  '/hats/fedora': 3320,
  '/manuals/item-5': 2100,
  '/blog/new-hats': 1850,
  '/hats/beret': 1490,
  '/thanks': 1131,
  '/shoes/loafers': 960,
  '/manuals/item-14': 810,
  '/hats/bowler': 644,
  '/blog/hat-sizes': 572,
  '/sale': 431,
  '/shoes/boots': 305,
  '/hats/print': 220,
  '/blog/felt-or-straw': 187,
  '/hats/cloche': 96,
};
/** These are served without the demo shop's blocked script, so that the table has healthy rows too. */
const HEALTHY = /^\/(hats|shoes|blog)\/(?!print)/;

const CLIENTS = ['bakery', 'cycles', 'dental', 'florist', 'garage', 'hotel', 'lawyers', 'museum', 'optician', 'yoga'];
const CLIENT_ROBOTS = 'User-agent: *\nDisallow: /cart';
const OTHER_BOTS = { 'bingbot/2.0': 70, 'OAI-SearchBot/1.0': 31, 'Applebot/0.1': 18, 'PerplexityBot/1.0': 9 };

/** The pictures show shop.example in place of a local name and port. The browser finds those names on this server. */
function underExampleNames(server: Server): Server {
  const rename = (host: string): string => host.replace('.localhost', '.example');
  const origin = (host: string): string => `http://${rename(host)}`;
  return {
    ...server,
    origin,
    site(routes, host) {
      server.site(routes, rename(host!));
      return origin(host!);
    },
  };
}

writeFileSync('docs/bots.md', botTable());
writeFileSync('docs/issues.md', issueTable());
mkdirSync('docs/images', { recursive: true });
buildExtension('chrome');
const loopback = await startServer();
const server = underExampleNames(loopback);
const { shop } = addDemoSite(server);
for (const path of Object.keys(CLICKS).filter((each) => HEALTHY.test(each)))
  server.serve(shop, path, html('', `All about ${path}. `.repeat(40)));
server.serve(shop, '/hats/bowler', status(404));
server.serve(shop, '/sale', redirect('/hats/panama', 302));
const clients = CLIENTS.map((name) => server.site(CLIENT_ROBOTS, `${name}.example`));
const { port } = new URL(loopback.origin('localhost'));
const mapping = Object.keys(server.sites).map((host) => `MAP ${host}:80 127.0.0.1:${port}`);
const extension = await launchExtension('chrome', { args: [`--host-resolver-rules=${mapping},MAP * ~NOTFOUND`] });

const tab = await extension.open();
for (const [name, path, clicks, scheme = 'light'] of [
  ['popup', '/shoes/?sort=price', ['Page']],
  ['why', '/manuals/public/care', ['Why']],
  ['bots', '/', ['All bots'], 'dark'],
  ['trap', '/checkout/done', ['Page']],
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
  body { margin: 56px 0 0; background: #e8edf7; text-align: center; font: bold 32px Inter, system-ui; color: #1b2333 }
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
await workbench.shows('Pasted text');
await workbench.click('Run audit');
await workbench.click('Start');
await workbench.shows('Audit Today', 'body', RUN_MS);
await workbench.click('Blocked by robots.txt');
await shoot('audit', 'Mark as intended');
await workbench.click('URLs', 'nav a');
await shoot('urls', '1–50 of');
await workbench.click('Draft');
await workbench.click('line 8');
await workbench.page.keyboard.type('Disallow: /blog/\n');
await shoot('draft', 'would be blocked');

await workbench.click('Sites');
await workbench.click('Add sites');
await workbench.fill('[aria-label="Sites to watch"]', [shop, ...clients].join('\n'));
await workbench.click('Watch these');
await workbench.shows(`${clients.length} sites are OK`, 'body', RUN_MS);
server.serve(clients[0]!, '/robots.txt', 'User-agent: *\nDisallow: /');
server.serve(clients[1]!, '/robots.txt', status(503));
server.serve(clients[2]!, '/', html('<meta name="robots" content="noindex">'));
server.serve(clients[3]!, '/robots.txt', `${CLIENT_ROBOTS}\n\nUser-agent: GPTBot\nDisallow: /`);
await workbench.click('Check all now');
await workbench.shows('With issues 4', 'body', RUN_MS);
await workbench.click('6 sites are OK');
await shoot('sites', 'yoga.example');

const hit = (day: number, at: number, code: number, agent: string): string =>
  `192.0.2.7 - - [${day}/Dec/2026:10:00:00 +0000] "GET /hats/item-${at * 9} HTTP/1.1" ${code} 1 "-" "${agent}"`;
function hitsOn(day: number): string[] {
  const usual = (at: number): number => (at % 23 === 22 ? 404 : 200);
  const isDown = day === 17 || day === 18;
  const googlebot = Array.from({ length: (day > 18 ? 90 : 190) + ((day * 37) % 25) }, (_, at) =>
    hit(day, at, isDown && at % 3 > 0 ? 503 : usual(at), 'Googlebot/2.1'),
  );
  const others = Object.entries(OTHER_BOTS).flatMap(([agent, length]) =>
    Array.from({ length }, (_, at) => hit(day, at, usual(at), agent)),
  );
  return [...googlebot, ...others];
}
const log = join(mkdtempSync(join(tmpdir(), 'robots-inspector-')), 'access.log');
writeFileSync(log, Array.from({ length: 31 }, (_, at) => hitsOn(at + 1).join('\n')).join('\n'));
await workbench.click('Logs', 'nav a');
await workbench.click('Add data');
await (await workbench.page.waitForSelector('input[type=file]'))!.uploadFile(log);
await shoot('logs', 'never crawled');

await extension.close();
server.close();
