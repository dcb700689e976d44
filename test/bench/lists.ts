// Exports and sitemaps, from the click to the table.
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import writeWorkbook from 'write-excel-file/node';
import { hasCorpus, readSite } from '../harness/corpus';
import { startExtension } from '../harness/extension';
import { madeUpRobots, pathsFor, seededRandom } from '../harness/inputs';
import { choose, freshWorkbench, peakGrowth, stopwatch, TABLE_READY } from './in-page';
import { median, ms, UNWATCHED } from './measure';

export const ROBOTS = hasCorpus ? new TextDecoder().decode(readSite('www.eventbrite.com.txt')) : madeUpRobots(900);
const HOST = 'lists.localhost';

function exportRows(site, amount) {
  const { below } = seededRandom(3);
  const rows = pathsFor(ROBOTS, amount).map((path) => [
    site + path,
    Math.floor(5000 / (1 + below(5000))),
    below(90_000),
    `${below(2000) / 100}%`,
    below(5000) / 100,
  ]);
  return [['Top pages', 'Clicks', 'Impressions', 'CTR', 'Position'], ...rows];
}

const csvOf = (rows) => rows.map(([url, ...rest]) => [url.includes(',') ? `"${url}"` : url, ...rest].join()).join('\n');

function sitemapOf(site, megabytes) {
  const languages = ['de', 'fr', 'es', 'it', 'nl', 'pl', 'sv', 'da', 'fi'];
  const pageAt = (at, language) => `${site}/${language}/some-product-name-${Math.floor(at / languages.length)}`;
  const entries = Array.from({ length: megabytes * 1000 }, (_, at) => {
    const alternates = languages.map(
      (language) => `<xhtml:link rel="alternate" hreflang="${language}" href="${pageAt(at, language)}"/>`,
    );
    return `<url><loc>${pageAt(at, languages[at % languages.length])}</loc><lastmod>2026-01-01</lastmod>${alternates.join('')}</url>`;
  });
  const fitting = Math.floor((megabytes * 1e6) / entries.at(-1).length);
  return Buffer.from(`<urlset>${entries.slice(0, fitting).join('')}</urlset>`);
}

let inputs: Promise<string> | undefined;

/** Written once, for both browsers. */
async function writeInputs(site) {
  const folder = mkdtempSync(join(tmpdir(), 'robots-inspector-'));
  process.once('exit', () => rmSync(folder, { recursive: true }));
  const write = (name, content) => writeFileSync(join(folder, name), content);
  const rows = exportRows(site, 1_000_000);
  write('usual.csv', csvOf(rows.slice(0, 50_001)));
  write('usual.xlsx', await writeWorkbook(rows.slice(0, 50_001)).toBuffer());
  write('huge.txt', rows.map(([url]) => url).join('\n'));
  write('huge.csv', csvOf(rows));
  return folder;
}

async function emptyWorkspaces(extension) {
  await extension.closeTabs();
  for (const store of ['settings', 'sources', 'contents'])
    await extension.inStore('workspaces', store, (records) => records.clear());
}

/** Runs in the page: from an action until the frame after the table, or the drawer, has changed. */
function timeAction(win, selector, label, typed, watched) {
  const { document, performance } = win;
  const textNow = () => document.querySelector(watched)?.textContent;
  const before = textNow();
  const control = [...document.querySelectorAll(selector)].find((each) => each.textContent.trim().startsWith(label));
  const start = performance.now();
  if (typed === null) control.click();
  else Object.assign(control, { value: typed }).dispatchEvent(new win.Event('input', { bubbles: true }));
  return new Promise((resolve) => {
    const observer = new win.MutationObserver(() => {
      if (textNow() === before || !textNow()) return;
      observer.disconnect();
      win.requestAnimationFrame(() => resolve(performance.now() - start));
    });
    observer.observe(document, { subtree: true, childList: true, characterData: true });
  });
}

/** The median of five for each thing that a user does to the table. Each is undone before the next. */
async function timeTable(view) {
  const act = async (selector, label, typed = null, watched = '.table') => {
    const time = await view.run(timeAction, selector, label, typed, watched);
    await sleep(300);
    return time;
  };
  const grouping = (menu, item) => view.click(menu).then(() => act('[role^=menuitem]', item));
  const cases = {
    'A chip': [() => act('.chip', 'Blocked'), () => act('.chip', 'All')],
    'Filtering by text': [() => act('[type=search]', '', '12'), () => act('[type=search]', '', '')],
    'Sorting by URL': [() => act('th button', 'URL'), () => act('th button', 'Clicks')],
    'Group by folder': [() => grouping('Group by', 'Folder'), () => grouping('By folder', 'No grouping')],
    'Opening the drawer': [() => act('.row-button', '', null, '.drawer .verdict'), () => view.click('Close')],
  };
  const rows = [];
  for (const [what, [timed, undo]] of Object.entries(cases)) {
    const samples = [];
    while (samples.length < 5) {
      samples.push(await timed());
      await undo();
    }
    rows.push([what, median(samples)]);
  }
  return rows;
}

/** Adds a source to an empty workspace. */
export async function sample(extension, site, act, ready = TABLE_READY) {
  await emptyWorkspaces(extension);
  const view = await freshWorkbench(extension, site);
  await view.click('Add data');
  let result = {};
  const growth = await peakGrowth(extension.browser, async () => {
    result = await stopwatch(view, ready, () => act(view));
  });
  return { ...result, growth };
}

export function figuresOf(samples) {
  const all = (key) => samples.map((each) => each[key]);
  const memory = `${Math.round(Math.max(...all('growth')) / 1e6)} MB`;
  return [ms(median(all('time'))), ms(Math.max(...all('pause'))), memory].join('; ');
}

export async function listRows(row, name, server) {
  const site = server.site({ '/robots.txt': ROBOTS }, HOST);
  server.serve(site, '/sitemap.xml', sitemapOf(site, 50));
  inputs ??= writeInputs(site);
  const folder = await inputs;
  const extension = await startExtension(name, UNWATCHED);

  const file = (fileName) => (view) => choose(view, join(folder, fileName));
  async function sitemap(view) {
    await view.fill('[aria-label="Sitemap URL"]', '/sitemap.xml');
    await view.click('Read sitemap');
  }

  for (const [what, act, rounds, goal] of [
    ['50,000 rows of five columns', file('usual.csv'), 5, '0.5 s'],
    ['The same from .xlsx', file('usual.xlsx'), 3, '1.5 s'],
    ['1,000,000 URLs', file('huge.txt'), 1, '3 s; 100 ms; 1 GB'],
    ['1,000,000 rows of five columns', file('huge.csv'), 1, ''],
    ['A sitemap of 50 MB, with alternates', sitemap, 1, '3 s'],
  ]) {
    const samples = [];
    for (let round = 0; round < rounds; round++) samples.push(await sample(extension, site, act));
    row(`${what}: to table; longest pause; peak memory`, name, figuresOf(samples), '', goal);
  }
  for (const [size, fileName, goal] of [
    ['50,000', 'usual.csv', '100 ms'],
    ['1,000,000', 'huge.csv', ''],
  ]) {
    await emptyWorkspaces(extension);
    const view = await freshWorkbench(extension, site);
    await view.click('Add data');
    await stopwatch(view, TABLE_READY, () => choose(view, join(folder, fileName)));
    await sleep(2000);
    for (const [what, time] of await timeTable(view)) row(`${what}, ${size} URLs`, name, ms(time), '', goal);
  }
  await extension.close();
}
