// What the extension adds to a page's load. One browser serves all sides, since two browsers differ by more than that.
import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { madeUpRobots } from '../harness/inputs';
import { launchBrowser, waitFor } from '../harness/launch';
import { ROOT } from '../harness/prepare';
import { html, text } from '../harness/server';
import { median, ms, times, UNWATCHED } from './measure';
import { writeBarePermission } from './stand-ins';

const TURNS = 14;
const SETTLE_MS = 400;
/** How long the server holds each response, and how many loads a turn has. Short loads vary the most. */
const NETWORKS = [
  { waitMs: 150, loads: 1 },
  { waitMs: 40, loads: 2 },
  { waitMs: 0, loads: 3 },
];

/** A page of 3,000 elements, 10 scripts, 5 style sheets and 35 images. */
function ordinarySite(waitMs) {
  const repeat = (amount, make) => Array.from({ length: amount }, (_, at) => make(at)).join('');
  const head = `<link rel="canonical" href="/page">${repeat(20, (at) => `<meta name="m${at}" content="x">`)}${repeat(5, (at) => `<link rel="stylesheet" href="/a.css?${at}">`)}${repeat(10, (at) => `<script src="/a.js?${at}"></script>`)}`;
  const body =
    repeat(35, (at) => `<img src="/a.png?${at}">`) +
    repeat(1000, (at) => `<p>Text <a href="/${at}">link</a> <b>${at}</b></p>`);
  const held =
    (route) =>
    (...exchange) =>
      waitMs ? setTimeout(route, waitMs, ...exchange) : route(...exchange);
  return {
    '/robots.txt': madeUpRobots(2000),
    '/page': held(html(head, body)),
    '/a.css': held(text('p{margin:2px}', { 'content-type': 'text/css' })),
    '/a.js': held(text('window.n=(window.n||0)+1', { 'content-type': 'text/javascript' })),
    '/a.png': held(text(readFileSync(join(ROOT, 'icons/96.png')), { 'content-type': 'image/png' })),
  };
}

export async function pageLoadRows(row, name, server) {
  const browser = await launchBrowser(name, UNWATCHED);
  const page = await browser.newPage();
  const site = server.site({});
  let visits = 0;
  async function load(waitMs) {
    for (const [path, route] of Object.entries(ordinarySite(waitMs))) server.serve(site, path, route);
    await sleep(SETTLE_MS);
    await page.goto(`${site}/page?${visits++}`);
    return waitFor(() => page.evaluate("performance.getEntriesByType('navigation')[0].loadEventEnd"));
  }

  const sides = [undefined, join(ROOT, 'dist', name), writeBarePermission()].map((folder) => ({
    folder,
    samples: NETWORKS.map(() => []),
  }));
  for (let warmUp = 0; warmUp < 10; warmUp++) await load(0);
  for (let turn = 0; turn < TURNS; turn++) {
    for (const { folder, samples } of turn % 2 ? sides.toReversed() : sides) {
      const id = folder && (await browser.installExtension(folder));
      for (let warmUp = 0; warmUp < 2; warmUp++) await load(0);
      for (const [at, { waitMs, loads }] of NETWORKS.entries()) {
        for (let done = 0; done < loads; done++) samples[at].push(await load(waitMs));
      }
      if (id) await browser.uninstallExtension(id);
    }
  }
  await browser.close();
  rmSync(sides[2].folder, { recursive: true });

  for (const [at, { waitMs }] of NETWORKS.entries()) {
    const [none, own, bare] = sides.map(({ samples }) => median(samples[at]));
    row(
      `Page load, ${waitMs} ms a response`,
      name,
      `${ms(own)} beside ${ms(none)}; bare permission ${times(bare / none)}`,
      times(own / none),
      '1.03x; 1x',
    );
  }
}
