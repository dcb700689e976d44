// Each view beside the same view of the last release's own build, at a usual size and at ten times that.
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { html, status } from '../../scripts/demo/server';
import { startExtension } from '../harness/extension';
import { madeUpPage, madeUpRobots, pathsFor } from '../harness/inputs';
import { releasedBuild } from '../harness/releases';
import { navigationToBadge, notePopupShown, openingToWhole } from './browsing';
import { stopwatch, TABLE_READY } from './in-page';
import { logOf } from './logs';
import { medians, ms, SETTLE_MS, timed, times, UNWATCHED } from './measure';

/** No other benchmark uses it, so nothing was tuned to these inputs. */
const SEED = 400;
const RULES = [1500, 15_000];

/** What the two builds call the same things. A list is several clicks. */
const TODAY = {
  loaded: 'robots.txt 200',
  urls: '#urls',
  toAddData: ['Add data'],
  addUrls: 'Add URLs',
  logRead: /Claimed hits/,
  checked: (amount) => new RegExp(`· ${amount} checked`),
  toCompareWith: ['Compare with'],
  compare: 'dialog button',
  grid: '#compare',
  toChooseSites: ['Choose sites'],
  gridSites: 'dialog textarea',
  compared: (amount) => new RegExp(`${amount} sites ·(?!.*Cancel)`),
  toAddSites: ['Add sites'],
  toRunAudit: ['Run audit'],
  runAudit: 'Start',
  audited: /AuditToday/,
};
const RELEASED = {
  loaded: 'HTTP 200',
  urls: '',
  toAddData: [],
  addUrls: 'Test URLs',
  logRead: TABLE_READY,
  checked: (amount) => new RegExp(`to fix · ${amount} of`),
  toCompareWith: [],
  compare: 'button',
  grid: '#sites',
  toChooseSites: [],
  gridSites: '[aria-label="Sites to compare"]',
  compared: (amount) => new RegExp(`rules of ${amount} of`),
  toAddSites: [],
  toRunAudit: [],
  runAudit: 'Run the audit',
  audited: /Not checked/,
};

/** Each sets a view up at one size, and gives a function that times it once. */
function viewsOf(extension, words, server, folder) {
  const robotsOf = (rules) => madeUpRobots(rules, SEED);
  const timeOf = async (...args) => (await stopwatch(...args)).time;

  async function workbench(site, place, clicks = []) {
    await extension.closeTabs();
    const view = await extension.workbench(site, place);
    await view.shows(words.loaded);
    for (const label of clicks) await view.click(label);
    await sleep(SETTLE_MS);
    return view;
  }
  async function addFile(site, content, ready) {
    const path = join(folder, 'data.txt');
    writeFileSync(path, content);
    const view = await workbench(site, words.urls, words.toAddData);
    const time = await timeOf(view, ready, async () => (await view.page.$('input[type=file]')).uploadFile(path));
    return { view, time };
  }
  const exportOf = (site, robots, amount) =>
    ['Top pages,Clicks', ...pathsFor(robots, amount, SEED).map((path, at) => `"${site}${path}",${at % 97}`)].join('\n');
  function siteWithPages(amount) {
    const page = html('', madeUpPage(SEED).replaceAll('href', 'title'));
    const isPage = ({ url }) => url === '/' || url.startsWith('/hats/');
    const slowly = (...exchange) => setTimeout(isPage(exchange[0]) ? page : status(404), 100, ...exchange);
    const site = server.site({ '/robots.txt': robotsOf(100), '*': slowly });
    const paths = Array.from({ length: amount }, (_, at) => `/hats/${at}`);
    return { site, paths };
  }
  async function tabOn(rules) {
    await extension.closeTabs();
    const site = server.site(robotsOf(rules));
    return { site, tab: await extension.open(`${site}/private/a`) };
  }

  const badge = (stopsWorker) => async (rules) => {
    const { site, tab } = await tabOn(rules);
    return async (round) => {
      await sleep(SETTLE_MS);
      if (stopsWorker) await extension.stopWorker().then(() => sleep(SETTLE_MS));
      const [path, wanted] = round % 2 ? ['private', '✕'] : ['open', '✓'];
      return extension.api(navigationToBadge, tab.tabId, `${site}/${path}/${round}`, wanted);
    };
  };
  async function popup(rules) {
    await tabOn(rules);
    return async () => {
      await sleep(SETTLE_MS);
      return openingToWhole(extension, true).finally(extension.closePopup);
    };
  }
  const popupTab = (label, sign) => async (rules) => {
    const { tab } = await tabOn(rules);
    return async () => {
      const view = await extension.popup(tab);
      await sleep(1000);
      const time = await timeOf(view, sign, () => view.click(label), '.panel');
      await view.click('Page');
      return time;
    };
  };
  const urls = (amount) => async () => {
    const site = server.site(robotsOf(900));
    return (await addFile(site, exportOf(site, robotsOf(900), amount), TABLE_READY)).time;
  };
  function logs(lines) {
    const log = logOf(lines, lines / 20, SEED);
    return async () => (await addFile(server.site(robotsOf(900)), log, words.logRead)).time;
  }
  const checkPages = (amount) => async () => {
    const { site, paths } = siteWithPages(amount);
    const view = await workbench(site, words.urls, words.toAddData);
    await view.fill('textarea', paths.join('\n'));
    await view.click(words.addUrls);
    await view.click('Check pages');
    await view.shows(`Request ${amount} pages`);
    return timeOf(view, words.checked(amount), () => view.click('Request'));
  };
  /** The release checks 100 pages, so today's build is set to as many. */
  const audit = (amount) => async () => {
    const { site, paths } = siteWithPages(amount);
    server.serve(site, '/robots.txt', `${robotsOf(900)}Sitemap: ${site}/s.txt`);
    server.serve(site, '/s.txt', paths.map((path) => site + path).join('\n'));
    const view = await workbench(site, '#audit', words.toRunAudit);
    if (words === TODAY) await view.fill('[name=pageCount]', '100');
    return timeOf(view, words.audited, () => view.click(words.runAudit));
  };
  async function keystroke(rules) {
    const site = server.site(robotsOf(rules));
    const { view } = await addFile(site, exportOf(site, robotsOf(rules), 50_000), TABLE_READY);
    await view.click('Draft');
    await view.shows('Proved: no URL changes', '.flips');
    await view.page.click('.cm-line');
    await view.page.keyboard.press('End');
    await view.page.keyboard.type('\nDisallow: /shop/');
    return async () => {
      await view.page.keyboard.type('!');
      await sleep(1200);
      return timeOf(view, /would block [\d,]+ URLs/, () => view.page.keyboard.press('Backspace'), '.flips');
    };
  }
  const changes = (rules) => async () => {
    const lines = robotsOf(rules).split('\n');
    const other = server.site(lines.filter((_, at) => at % 50 !== 7).join('\n'));
    const view = await workbench(server.site(robotsOf(rules)), '#changes', words.toCompareWith);
    await view.fill('[aria-label="The other site"]', other);
    return timeOf(view, /(would be|some|newly) allowed.*removed/, () => view.click('Compare', words.compare));
  };
  const sitesOf = (amount) => Array.from({ length: amount }, (_, at) => server.site(madeUpRobots(60, SEED + at)));
  const compareSites = (amount) => async () => {
    const view = await workbench(server.site(''), words.grid, words.toChooseSites);
    await view.fill(words.gridSites, sitesOf(amount).join('\n'));
    return timeOf(view, words.compared(amount), () => view.click('Compare these sites'));
  };
  let watched = 0;
  async function round(amount) {
    const view = await workbench(server.site(''), '#sites', words.toAddSites);
    await view.fill('[aria-label="Sites to watch"]', sitesOf(amount - watched).join('\n'));
    await view.click('Watch these');
    watched = amount;
    const rests = () => view.shows(new RegExp(`${amount} watched(?!.*Checking)`), 'main', 120_000);
    return async () => {
      await sleep(1000).then(rests);
      const before = server.requests.length;
      await view.click('Check all now');
      await view.shows('Checking');
      // The release stops saying "Checking" before it requests the home pages.
      return timed(async () => {
        await rests();
        while (server.requests.length < before + 2 * amount) await sleep(10);
      });
    };
  }

  return [
    ['Badge', 'rules', RULES, 15, badge(false)],
    ['Badge, worker stopped', 'rules', RULES, 9, badge(true)],
    ['Popup', 'rules', RULES, 7, popup],
    ['Why', 'rules', RULES, 3, popupTab('Why', /Apply to draft/)],
    ['All bots', 'rules', RULES, 3, popupTab('All bots', /Archives|for every bot/)],
    ['URLs', 'rows', [10_000, 100_000], 3, urls],
    ['Logs', 'lines', [20_000, 200_000], 3, logs],
    ['Check pages', 'pages', [10, 100], 2, checkPages],
    ['Audit', 'URLs in the sitemap', [4000, 40_000], 2, audit],
    ['Keystroke in Draft', 'rules', RULES, 5, keystroke],
    ['Changes, beside another site', 'rules', RULES, 3, changes],
    ['Compare sites', 'sites', [10, 100], 3, compareSites],
    ['Sites, a round of checks', 'sites', [10, 100], 2, round],
  ];
}

export async function lastReleaseRows(row, name, server) {
  const folder = mkdtempSync(join(tmpdir(), 'robots-inspector-'));
  const today = await startExtension(name, UNWATCHED);
  const released = await startExtension(name, { ...UNWATCHED, folder: releasedBuild('6452c04', name) });
  for (const extension of [today, released]) await notePopupShown(extension);
  const releasedViews = viewsOf(released, RELEASED, server, folder);

  for (const [at, [what, unit, sizes, rounds, setUp]] of viewsOf(today, TODAY, server, folder).entries()) {
    if (!new RegExp(process.env.FEATURE ?? '').test(what)) continue;
    for (const size of sizes) {
      const [now, then] = await medians(rounds, await setUp(size), await releasedViews[at].at(-1)(size));
      const label = `${what}, ${size.toLocaleString('en')} ${unit}, beside 3.0.0`;
      row(label, name, `${ms(now)} beside ${ms(then)}`, times(now / then), '1x');
    }
  }
  await Promise.all([today.close(), released.close()]);
  rmSync(folder, { recursive: true });
}
