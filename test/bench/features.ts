// Each feature through the interface that users touch, at a usual size and at ten times that.
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { html } from '../../scripts/demo/server';
import { startExtension } from '../harness/extension';
import { LONG_PATH, madeUpRobots, pathsFor, RULES_IN_500_KIB, slowFiles } from '../harness/inputs';
import { choose, freshWorkbench, stopwatch, TABLE_READY } from './in-page';
import { medians, ms, times } from './measure';

const ROUNDS = 3;
const isWanted = (what) => new RegExp(process.env.FEATURE ?? '').test(what);
const RULES = [RULES_IN_500_KIB / 10, RULES_IN_500_KIB];

function toolsFor(extension, server, folder) {
  async function popupOn(routes, path = '/private/a') {
    await extension.closeTabs();
    const popup = await extension.popup(await extension.open(server.site(routes) + path));
    // It is enabled once the file has been checked, and the web worker is free.
    await popup.shows('Copy report', 'button:enabled[title^="Copy a Markdown"]');
    return popup;
  }
  const workbenchOn = (site, view = undefined) => freshWorkbench(extension, site, view);
  function listFile(site, robots, amount) {
    const path = join(folder, `${amount}.csv`);
    writeFileSync(
      path,
      `Address,Status,Clicks\n${pathsFor(robots, amount)
        .map((each, at) => `"${site}${each}",200,${at % 97}`)
        .join('\n')}`,
    );
    return path;
  }
  async function draftWithList(rules) {
    const robots = madeUpRobots(rules);
    const site = server.site(robots);
    const view = await workbenchOn(site);
    await view.click('Add data');
    await stopwatch(view, TABLE_READY, () => choose(view, listFile(site, robots, 50_000)));
    await view.click('Draft');
    await view.shows('Proved: no URL changes', '.flips');
    await view.page.click('.cm-line');
    await view.page.keyboard.press('End');
    await view.page.keyboard.press('Enter');
    await sleep(1500);
    return view;
  }
  return { popupOn, workbenchOn, draftWithList };
}

function scalingCases(server, { popupOn, workbenchOn, draftWithList }) {
  const tabOf = (label, sign) => async (rules) => {
    const popup = await popupOn(madeUpRobots(rules));
    const measured = await stopwatch(popup, sign, () => popup.click(label), '.panel');
    // The next popup opens on the tab that was last used, which must not be the one that is timed.
    await popup.click('Page');
    return measured;
  };
  const scanOf = (label, sign, element) => async (amount) => {
    const body = Array.from({ length: amount }, (_, at) => element(`/${at % 5 ? 'ok' : 'private'}/${at}`)).join('');
    const popup = await popupOn({ '/robots.txt': madeUpRobots(1500), '/page': html('', body) }, '/page');
    await popup.click('Page');
    await popup.click('Resources');
    return stopwatch(popup, sign, () => popup.click(label));
  };
  async function lint(rules) {
    const routes = { '/robots.txt': 'User-agent: *' };
    const popup = await popupOn(routes);
    await popup.click('File');
    routes['/robots.txt'] = `${madeUpRobots(rules)}Disallow: oops`;
    return stopwatch(popup, /can never match/, () => popup.click('Refresh'));
  }
  async function draft(rules) {
    const view = await draftWithList(rules);
    await view.page.keyboard.type('Disallow: /shop/!');
    await sleep(1500);
    return stopwatch(view, /would block [\d,]+ URLs/, () => view.page.keyboard.press('Backspace'), '.flips');
  }
  async function diff(rules) {
    const robots = madeUpRobots(rules);
    const other = server.site(
      robots
        .split('\n')
        .filter((_, at) => at % 50 !== 7)
        .join('\n'),
    );
    const view = await workbenchOn(server.site(robots), '#changes');
    await view.click('Compare with');
    await view.fill('[aria-label="The other site"]', other);
    return stopwatch(view, /(would be|some) allowed.*removed/, () => view.click('Compare', 'dialog button'));
  }
  /** A draft with one more rule, beside a live file that has since gained another. */
  async function behindLive(rules) {
    const routes = { '/robots.txt': madeUpRobots(rules) };
    const view = await workbenchOn(server.site(routes), '#draft');
    await (await view.page.waitForSelector('.cm-line')).click();
    await view.page.keyboard.press('End');
    await view.page.keyboard.type('\nDisallow: /mine/');
    routes['/robots.txt'] += 'Disallow: /theirs/\n';
    await view.click('Refresh');
    await view.shows('The live file has changed');
    await sleep(1500);
    return view;
  }
  async function merge(rules) {
    const view = await behindLive(rules);
    return stopwatch(view, /Merged with/, () => view.click('Bring the change in'));
  }
  async function ticket(rules) {
    const view = await behindLive(rules);
    await view.run((win) => {
      win.navigator.clipboard.writeText = async () => {};
    });
    return stopwatch(view, /Copied/, () => view.click('Copy ticket'));
  }
  async function grid(amount) {
    const sites = Array.from({ length: amount }, (_, at) => server.site(madeUpRobots(60, at)));
    const view = await workbenchOn(server.site(''), '#compare');
    await view.click('Choose sites');
    await view.fill('dialog textarea', sites.join('\n'));
    return stopwatch(view, new RegExp(`${amount} sites ·(?!.*Cancel)`), () => view.click('Compare these sites'));
  }
  async function testUserAgents(rules) {
    const popup = await popupOn(madeUpRobots(rules), '/page');
    await popup.click('All bots');
    await popup.shows('Test user agents');
    const measured = await stopwatch(
      popup,
      /PerplexityBot.*200/,
      () => popup.click('Test user agents'),
      '[aria-label="Test user agents"]',
    );
    await popup.click('Page');
    return measured;
  }
  const tool = (name, button, sign, prepare) => async (size) => {
    const view = await workbenchOn(server.site(madeUpRobots(prepare ? 100 : size)), '#draft');
    await view.shows(/\d issue|No issues found/);
    await view.click('Tools');
    if (button) await view.click(name);
    await prepare?.(view, size);
    await sleep(500);
    return stopwatch(view, sign, () => view.click(button ?? name), '.tool');
  };
  async function markExamples(view, amount) {
    const paths = [...new Set(pathsFor('', amount))];
    const isUnwanted = (path) => /^\/(cart|tag)\/|page=/.test(path);
    await view.fill('.examples label:first-child textarea', paths.filter(isUnwanted).join('\n'));
    await view.fill('.examples label:last-child textarea', paths.filter((path) => !isUnwanted(path)).join('\n'));
  }
  async function audit(amount) {
    const robots = madeUpRobots(RULES[0]);
    const site = server.site('');
    server.serve(site, '/robots.txt', `${robots}Sitemap: ${site}/s.txt`);
    server.serve(
      site,
      '/s.txt',
      pathsFor(robots, amount)
        .map((path) => site + path)
        .join('\n'),
    );
    const view = await workbenchOn(site, '#audit');
    await view.click('Run audit');
    return stopwatch(view, /AuditToday/, () => view.click('Start'));
  }
  return [
    ['AI policy', 'rules', RULES, tool('AI policy', 'Block AI training', /Written/)],
    ['Rules from examples', 'examples', [500, 5000], tool('Rules from', 'Write the rules', /Written/, markExamples)],
    ['Tidy', 'rules', RULES, tool('Tidy', undefined, /can go/)],
    ['Audit', 'URLs in the sitemap', [5000, 50_000], audit],
    ['All bots', 'rules', RULES, tabOf('All bots', /Archives|for every bot/)],
    ['Why', 'rules', RULES, tabOf('Why', /Apply to draft/)],
    ['Refresh to issues', 'rules', RULES, lint],
    ['Resources', 'images', [100, 1000], scanOf('Check scripts', /resources:/, (path) => `<img src="${path}">`)],
    ['Links', 'links', [1000, 10_000], scanOf('Check links', /Links to/, (path) => `<a href="${path}">a link</a> `)],
    ['Keystroke in Draft to its effect, 50,000 URLs', 'rules', RULES, draft],
    ['Comparing two sites', 'rules', RULES, diff],
    ['Bring the change in', 'rules', RULES, merge],
    ['Copy ticket', 'rules', RULES, ticket],
    ['Compare sites', 'sites', [10, 100], grid],
    ['Test user agents', 'rules', RULES, testUserAgents],
  ];
}

export async function featureRows(row, name, server) {
  const folder = mkdtempSync(join(tmpdir(), 'robots-inspector-'));
  const extension = await startExtension(name);
  const tools = toolsFor(extension, server, folder);

  for (const [what, unit, sizes, sample] of scalingCases(server, tools).filter(([what]) => isWanted(what))) {
    const [usual, large] = await medians(ROUNDS, ...sizes.map((size) => async () => (await sample(size)).time));
    row(
      `${what}, ${sizes.map((size) => size.toLocaleString('en')).join(' and ')} ${unit}`,
      name,
      `${ms(usual)} and ${ms(large)}`,
      times(large / usual),
      '',
    );
  }

  if (isWanted('Pauses')) await pauseRows(row, name, server, tools);
  await extension.close();
  rmSync(folder, { recursive: true });
}

async function pauseRows(row, name, server, tools) {
  const editor = await tools.draftWithList(RULES_IN_500_KIB);
  const typing = await stopwatch(
    editor,
    /# done/,
    () => editor.page.keyboard.type('Disallow: /shop/hats\nAllow: /shop/hats/felt # done', { delay: 170 }),
    '[aria-label="Line diff"]',
  );
  row('Typing in a 500 KiB draft with 50,000 URLs: longest pause', name, ms(typing.pause), '', '100 ms');

  const pauses = [];
  for (const [kind, content] of Object.entries(slowFiles())) {
    const routes = { '/robots.txt': 'User-agent: *' };
    const popup = await tools.popupOn(routes, LONG_PATH);
    await popup.click('File');
    routes['/robots.txt'] = `Alow: /\n${content}`;
    for (const [label, sign] of [
      ['Refresh', /Alow/],
      ['Why', /follows the/],
      ['All bots', /Archives|for every bot/],
      ['File', /lines?, /],
    ]) {
      pauses.push([(await stopwatch(popup, sign, () => popup.click(label), '.panel')).pause, `${kind}, ${label}`]);
    }
    const view = await tools.workbenchOn(server.site(routes['/robots.txt']));
    pauses.push([(await stopwatch(view, /Alow.*issues?/s, () => view.click('Draft'))).pause, `${kind}, Draft`]);
  }
  const [worst, where] = pauses.sort((a, b) => b[0] - a[0])[0];
  row(
    'Files built to be slow, 8 KB URL: longest pause in the popup and in Draft',
    name,
    `${ms(worst)} (${where})`,
    '',
    '100 ms',
  );
}
