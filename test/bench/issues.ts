// Deriving the issues of many checked pages, in Node and through the workbench.
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { NO_INTENT } from '../../src/core/issues/intended';
import { listIssues } from '../../src/core/list/list-issues';
import { pageSummary } from '../../src/core/list/page-results';
import { pageRecord } from '../../src/core/page/stored-page';
import { page } from '../core/audit-support';
import { judged } from '../core/list-support';
import { canonical, hop, meta } from '../core/pages';
import { found, ORIGIN, snapshotOf, unhurried } from '../core/support';
import { startExtension } from '../harness/extension';
import { choose, freshWorkbench, stopwatch, TABLE_READY } from './in-page';
import { median, medians, ms, timed, times, UNWATCHED } from './measure';

const PAGES = 50_000;
const BATCH = 2000;
const LANGUAGES = ['en', 'de', 'fr'];
const RULES = ['/cart', '/*?sort=', '/search', '/hats/*/reviews', '/assets/old/', '/*/hats/77'];
const ROBOTS = `User-agent: *\n${RULES.map((rule) => `Disallow: ${rule}\n`).join('')}`;

/** Each page has a canonical, three hreflang links and eight scripts and styles. A fifth have an issue of their own. */
function shop(origin) {
  const urlAt = (at) => `${origin}/${LANGUAGES[at % 3]}/hats/${Math.floor(at / 3)}-felt-hat`;
  const urls = Array.from({ length: PAGES }, (_, at) => urlAt(at));
  const resources = Array.from({ length: 8 }, (_, at) => ({
    url: `${origin}/assets/${at}.${at < 3 ? 'css' : 'js'}`,
    kind: at < 3 ? 'style' : 'script',
  }));
  const records = urls.map((url, at) => {
    const alternates = LANGUAGES.map((language, nth) => ({
      kind: 'hreflang',
      language,
      value: urlAt(at - (at % 3) + nth),
      index: 'head',
    }));
    const unusual = [
      { status: 404 },
      { tags: [meta('robots', 'noindex')] },
      { tags: [canonical(urls.at(at - 2))] },
      { url: urls.at(at - 4), hops: [hop(url)] },
    ][at % 20];
    const tags = [meta('robots', 'index, follow'), canonical(url), ...alternates];
    return pageRecord(page(url, { tags, resources, ...unusual }));
  });
  return { records, clicks: `URL,Clicks\n${urls.map((url, at) => `${url},${at % 50}`).join('\n')}` };
}

export async function issuesEngineRow(row) {
  const { records, clicks } = shop(ORIGIN);
  const files = new Map([[ORIGIN, snapshotOf(found(ROBOTS))]]);
  const { results } = await judged([clicks], files);
  const [verdicts] = results.verdicts;
  let pages = new Map();
  async function derive() {
    const evidence = { site: ORIGIN, listing: results, verdicts, files, pages, keyUrls: new Map(), intent: NO_INTENT };
    pageSummary({ ...results, pages: { ...evidence, ...(await listIssues(evidence, unhurried)) } });
  }
  const [reading, first, again] = await medians(
    5,
    () =>
      timed(() => {
        pages = new Map(records.map(({ url, json }) => [url, JSON.parse(json)]));
      }),
    () => timed(derive),
    () => timed(derive),
  );
  const what = 'The issues of 50,000 checked pages; once more; parsing their JSON';
  row(what, 'Node', [first, again, reading].map(ms).join('; '), times(first / reading), '1,000 ms');
}

export async function issuesRow(row, name, server) {
  const site = server.site(ROBOTS);
  const { records, clicks } = shop(site);
  const extension = await startExtension(name, UNWATCHED);
  const path = join(mkdtempSync(join(tmpdir(), 'robots-inspector-')), 'clicks.csv');
  writeFileSync(path, clicks);
  const view = await freshWorkbench(extension, site);
  await view.click('Add data');
  await choose(view, path);
  await view.shows(TABLE_READY);
  rmSync(dirname(path), { recursive: true });
  for (let start = 0; start < PAGES; start += BATCH) {
    const batch = records.slice(start, start + BATCH).map((record) => ({ ...record, site }));
    await extension.inStore('workspaces', 'pages', (store, all) => all.map((each) => store.put(each)).at(-1), batch);
  }

  // Another bot has every page judged anew.
  const samples = [];
  const opened = await freshWorkbench(extension, site);
  await opened.shows('50,000 checked');
  await opened.click('More', 'main button');
  await opened.click('Columns and bots');
  await opened.click('Add a bot');
  await opened.click('Bingbot', '[role=option]');
  await opened.click('Done');
  await opened.shows('Bingbot', '.results[aria-busy=false] thead');
  for (const bot of ['Bingbot', 'Googlebot', 'Bingbot', 'Googlebot', 'Bingbot']) {
    await opened.click('For ');
    const choice = () => opened.click(bot, '[role^=menuitem]');
    samples.push(await stopwatch(opened, new RegExp(`Issue for ${bot}`), choice, 'thead'));
  }
  row(
    'Another bot’s issues of 50,000 checked pages',
    name,
    ms(median(samples.map(({ time }) => time))),
    '',
    '1,000 ms',
  );
  await extension.close();
}
