// Writes the bot table, and retakes the screenshots from the real extension on the demo site.
import { mkdirSync, writeFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { addDemoSite } from '../test/harness/demo-site';
import { startExtension } from '../test/harness/extension';
import { buildExtension } from '../test/harness/prepare';
import { startServer } from '../test/harness/server';
import { botTable } from './bot-table';

const SETTLE_MS = 500;

writeFileSync('docs/bots.md', botTable());
mkdirSync('docs/images', { recursive: true });
buildExtension('chrome');
const server = await startServer();
const { shop } = addDemoSite(server);
const extension = await startExtension('chrome');
await extension.api(({ storage }) => storage.local.set({ hintSeen: true }));

const tab = await extension.open();
for (const [name, path, clicks, scheme = 'light'] of [
  ['popup', '/shoes/?sort=price', []],
  ['why', '/manuals/public/care', ['Why']],
  ['bots', '/', ['All bots'], 'dark'],
  ['trap', '/checkout/done', ['Page']],
  ['resources', '/', ['Page', 'Check scripts']],
  ['faults', '/', ['Faults']],
]) {
  await extension.closePopup();
  await tab.goto(shop + path);
  const popup = await extension.popup(tab);
  await (await popup.page()).emulateMediaFeatures([{ name: 'prefers-color-scheme', value: scheme }]);
  for (const label of clicks) await popup.click(label);
  await sleep(SETTLE_MS);
  await popup.screenshot(`docs/images/${name}.png`);
}
await extension.closePopup();

const workbench = await extension.workbench(shop, '#sitemaps');
await workbench.page.setViewport({ width: 1180, height: 760 });
async function shoot(name, sign) {
  await workbench.shows(sign);
  await sleep(SETTLE_MS);
  await workbench.page.screenshot({ path: `docs/images/${name}.png` });
}
await workbench.click('Read the');
await shoot('sitemaps', '1–50 of');
await workbench.click('Draft');
await workbench.click('line 8');
await workbench.page.keyboard.type('Disallow: /blog/\n');
await shoot('draft', 'newly blocked');

await extension.close();
server.close();
