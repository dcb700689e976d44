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

const pageOf = (kilobytes) => html(HEAD, `<ul>${CARD.repeat((kilobytes * 1000) / CARD.length)}</ul>`);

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

  async function planned(urls) {
    await extension.closeTabs();
    for (const store of ['settings', 'sources', 'contents', 'pages'])
      await extension.inStore('workspaces', store, (records) => records.clear());
    const view = await freshWorkbench(extension, site);
    await view.fill('textarea', urls.join('\n'));
    await view.click('Test URLs');
    await view.click('Check pages');
    await view.fill('[name=pageCount]', String(urls.length));
    await view.shows(`Request ${urls.length.toLocaleString('en')} pages`);
    const done = new RegExp(`checked pages · ${urls.length.toLocaleString('en')} of`);
    return () => stopwatch(view, done, () => view.click('Request'), '.page-totals');
  }

  for (const [amount, delay] of [
    [500, 100],
    [500, 0],
  ]) {
    serve(100, delay);
    const urls = urlsOf(amount);
    const [ours, bare] = await medians(
      Number(process.env.ROUNDS ?? 3),
      async () => (await (await planned(urls))()).time,
      async () => (await extension.open(`${site}/robots.txt`)).page.evaluate(requestBare, urls),
    );
    const what = `Checking ${amount} pages of 100 KB that answer after ${delay} ms; bare requests`;
    row(what, name, `${ms(ours)}; ${ms(bare)}`, times(ours / bare), '1.2x');
  }

  serve(500, 0);
  for (const amount of [100, 400]) {
    const run = await planned(urlsOf(amount));
    let pause = 0;
    const growth = await peakGrowth(extension.browser, async () => ({ pause } = await run()));
    const figures = `${Math.round(growth / 1e6)} MB; ${ms(pause)}`;
    row(`Checking ${amount} pages of 500 KB: peak memory; longest pause`, name, figures, '', 'the same memory');
  }
  await extension.close();
}
