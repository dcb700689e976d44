// Builds the extension and shows it at work: on the demo sites, or on the URL given.
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { readTypedUrl } from '../src/core/urls/typed-url';
import { launchExtension } from './browser/extension';
import { installedBrowser } from './browser/find-browser';
import { waitFor } from './browser/wait-for';
import { buildExtension } from './build';
import { addDemoSite } from './demo/demo-site';
import { startServer } from './demo/server';
import { addSites } from './demo/sites/add-sites';
import { addIndexPage } from './demo/sites/index-page';

const { positionals, values } = parseArgs({ allowPositionals: true, options: { firefox: { type: 'boolean' } } });
const url = positionals[0] && readTypedUrl(positionals[0])?.href;
if (positionals[0] && !url) {
  console.error(`"${positionals[0]}" is not an http(s) address. Usage: npm start -- [--firefox] [URL]`);
  process.exit(2);
}

const name = values.firefox || (!installedBrowser('chrome') && installedBrowser('firefox')) ? 'firefox' : 'chrome';
const hasDisplay = process.platform !== 'linux' || Boolean(process.env.DISPLAY || process.env.WAYLAND_DISPLAY);

buildExtension(name);
const server = await startServer();
const pages = url ? [{ title: '', url }] : addDemoSite(server).pages;
const firstUrl = url || addIndexPage(server, Object.values(addSites(server)), pages[0]!.url);
const extension = await launchExtension(name, { headless: !hasDisplay, offline: !url });
const tab = await extension.open();

if (hasDisplay) {
  await tab.goto(firstUrl);
  console.log(`Opened ${firstUrl}. Close the browser to stop.`);
  await new Promise((closed) => extension.browser.once('disconnected', closed));
} else {
  for (const page of pages) {
    await tab.goto(page.url);
    await waitFor(tab.badge, 'a badge').catch(() => {});
    // The page's own tags arrive just after the robots.txt verdict.
    await sleep(400);
    const lines = [page.title, ...(await tab.title()).split('\n')].filter(Boolean);
    console.log(
      `${((await tab.badge()) || 'none').padEnd(4)}${page.url}\n${lines.map((line) => `    ${line}\n`).join('')}`,
    );
  }
  await extension.close();
}
server.close();
