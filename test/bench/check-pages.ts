// Check pages, beside bare requests for the same URLs, four at a time, from a tab of the site.
import { html, status } from '../../scripts/demo/server';
import { MADE_UP_NAME } from '../../src/core/page/requests/missing-page';
import { asIfPublic } from '../harness/as-if-public';
import { startExtension } from '../harness/extension';
import { freshWorkbench, peakGrowth, stopwatch } from './in-page';
import { medians, ms, times, UNWATCHED } from './measure';

const HEAD =
  '<meta name="robots" content="index, follow"><link rel="canonical" href="#"><link rel="stylesheet" href="/a.css">';
const CARD =
  '<li class="card"><a href="/hats/felt"><img src="/felt.jpg" alt="A felt hat" loading="lazy"><h3>A felt hat</h3></a><p>Warm, light and made to last for many winters.</p></li>';

/** Each page links to ten further ones, so that an audit finds them all. */
function pageOf(kilobytes) {
  const cards = `<ul>${CARD.repeat((kilobytes * 1000) / CARD.length)}</ul>`;
  return (request, response) => {
    const number = Number(request.url.split('/hats/')[1] ?? 0);
    const links = Array.from({ length: 10 }, (_, at) => `<a href="/hats/${number * 10 + at + 1}">More</a>`);
    html(HEAD, `<h1>Hat ${number}</h1>${links.join('')}${cards}`)(request, response);
  };
}

async function requestBare(urls) {
  const start = performance.now();
  const queue = urls.values();
  await Promise.all(
    [1, 2, 3, 4].map(async () => {
      for (const url of queue) await (await fetch(url, { cache: 'no-store', credentials: 'omit' })).arrayBuffer();
    }),
  );
  return performance.now() - start;
}

export async function checkPagesRows(row, name, server) {
  const site = server.site('User-agent: *\nDisallow: /private/\n', 'shop.test');
  // A request to a private address takes a longer way through the guard than those to real sites do.
  const extension = await startExtension(name, { ...UNWATCHED, ...asIfPublic(name, new URL(site).port) });

  function serve(kilobytes, delay) {
    const page = pageOf(kilobytes);
    const route = (request, response) => (request.url.includes(MADE_UP_NAME) ? status(404) : page)(request, response);
    server.serve(site, '*', delay ? (...args) => setTimeout(route, delay, ...args) : route);
  }
  const urlsOf = (amount) => Array.from({ length: amount }, (_, at) => `${site}/hats/${at}`);

  async function emptyWorkbench(view) {
    await extension.closeTabs();
    await extension.inStore('user-data', 'audits', (records) => records.clear());
    for (const store of ['settings', 'sources', 'contents', 'pages'])
      await extension.inStore('workspaces', store, (records) => records.clear());
    return freshWorkbench(extension, site, view);
  }

  async function audited() {
    const view = await emptyWorkbench('#audit');
    await view.click('Run audit');
    return (await stopwatch(view, /500 of [\d,]+ URLs checked/, () => view.click('Start'))).time;
  }

  async function planned(urls) {
    const view = await emptyWorkbench();
    await view.click('Add data');
    await view.fill('textarea', urls.join('\n'));
    await view.click('Add URLs');
    await view.click('Check pages');
    await view.fill('[name=pageCount]', String(urls.length));
    await view.shows(`Request ${urls.length.toLocaleString('en')} pages`);
    const done = new RegExp(`· ${urls.length.toLocaleString('en')} checked`);
    return () => stopwatch(view, done, () => view.click('Request'), '.page-header', 3_600_000);
  }

  const checked = async (urls) => (await (await planned(urls))()).time;
  for (const [what, delay, run] of [
    ['Checking', 100, checked],
    ['An audit that finds by links', 100, audited],
    ['Checking', 0, checked],
  ].filter(() => !process.env.PAGES)) {
    serve(100, delay);
    const urls = urlsOf(500);
    const [ours, bare] = await medians(
      Number(process.env.ROUNDS ?? 3),
      () => run(urls),
      async () => (await extension.open(`${site}/robots.txt`)).page.evaluate(requestBare, urls),
    );
    const label = `${what} 500 pages of 100 KB that answer after ${delay} ms; bare requests`;
    row(label, name, `${ms(ours)}; ${ms(bare)}`, times(ours / bare), '1.2x');
  }

  const sizes = [
    [400, 50],
    [100, 500],
    [400, 500],
    [1600, 500],
  ];
  for (const [amount, kilobytes] of process.env.PAGES ? [[Number(process.env.PAGES), 30]] : sizes) {
    serve(kilobytes, 0);
    const run = await planned(urlsOf(amount));
    let result = null;
    const growth = await peakGrowth(extension.browser, async () => (result = await run()));
    const figures = `${ms(result.time)}; ${Math.round(growth / 1e6)} MB; ${ms(result.pause)}`;
    row(
      `Checking ${amount} pages of ${kilobytes} KB: time; peak memory; longest pause`,
      name,
      figures,
      '',
      'the same memory',
    );
  }
  await extension.close();
}
