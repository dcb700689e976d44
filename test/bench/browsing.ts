// What the extension costs while browsing, beside an extension that does next to nothing.

import { rmSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { FIREFOX_EXTENSION, inFirefoxWindow } from '../../scripts/browser/firefox-window';
import { waitFor } from '../../scripts/browser/wait-for';
import { startExtension } from '../harness/extension';
import { madeUpRobots, RULES_IN_500_KIB } from '../harness/inputs';
import { median, medians, ms, SETTLE_MS, times, UNWATCHED } from './measure';
import { writeFixedBadge } from './stand-ins';

const ROUNDS = Number(process.env.ROUNDS ?? 21);

export async function navigationToBadge({ tabs, action }, tabId, url, wanted) {
  const start = performance.now();
  await tabs.update(tabId, { url });
  while ((await tabs.get(tabId)).url !== url || (await action.getBadgeText({ tabId })) !== wanted);
  return performance.now() - start;
}

const FRAME_MS = 17;

/** Call it once before `openingToWhole`. */
export async function notePopupShown({ name, browser }) {
  if (name !== 'firefox') return;
  await inFirefoxWindow(browser, "addEventListener('popupshown', () => { window.popupShownAt = Date.now() }, true)");
}

/**
 * Polling would slow the popup, so the times are read afterwards. Ours marks the render that holds all of it.
 * Only the first paint has a time, so a later render is given a whole frame.
 */
export async function openingToWhole(extension, isMarked) {
  const start = await extension.api(({ action }) => {
    const now = Date.now();
    void action.openPopup();
    return now;
  });
  await sleep(1000);
  const [paint, whole] = await extension.api(({ extension: { getViews } }) => {
    const { performance, document } = getViews({ type: 'popup' })[0];
    if (document.querySelector('h1').textContent !== 'Blocked') return [];
    return ['first-contentful-paint', 'whole']
      .flatMap((name) => performance.getEntriesByName(name))
      .map(({ startTime }) => performance.timeOrigin + startTime);
  });
  const painted = !isMarked || whole <= paint ? paint : whole + FRAME_MS;
  // Firefox paints a popup before it shows it.
  const shown = extension.name === 'firefox' ? await inFirefoxWindow(extension.browser, 'window.popupShownAt') : 0;
  return painted ? Math.max(painted, shown) - start : Number.POSITIVE_INFINITY;
}

export async function browsingRows(row, name, server) {
  const folder = writeFixedBadge(name);
  const pair = [
    await startExtension(name, UNWATCHED),
    await startExtension(name, { ...UNWATCHED, folder, keepsWelcome: true }),
  ];
  const site = server.site(madeUpRobots(2000));
  const tabs = [await pair[0].open(`${site}/`), await pair[1].open(`${site}/`)];
  const report = (what, [own, other], target) =>
    row(what, name, `${ms(own)} beside ${ms(other)}`, times(own / other), target);
  const beside = (sample, rounds = ROUNDS) =>
    medians(rounds, ...pair.map((extension, at) => (round) => sample(extension, tabs[at], round)));

  for (const [what, stops, target] of [
    ['Navigation to badge, cached, 2,000 rules', false, '1.05x'],
    ['The same, worker stopped', true, '1.25x'],
  ]) {
    const sample = async (extension, { tabId }, round) => {
      await sleep(SETTLE_MS);
      if (stops) await extension.stopWorker().then(() => sleep(SETTLE_MS));
      const [folder, badge] = round % 2 ? ['private', '✕'] : ['open', '✓'];
      return extension.api(navigationToBadge, tabId, `${site}/${folder}/${stops}${round}`, badge);
    };
    report(what, await beside(sample, 2 * ROUNDS), target);
  }

  for (const extension of pair) await notePopupShown(extension);
  for (const [size, rules] of [
    ['small', 20],
    ['500 KiB', RULES_IN_500_KIB],
  ]) {
    const url = `${server.site(madeUpRobots(rules))}/private/a`;
    for (const tab of tabs) await tab.goto(url);
    const sample = async (extension) => {
      await sleep(SETTLE_MS);
      const time = await openingToWhole(extension, extension === pair[0]);
      await extension.closePopup();
      return time;
    };
    report(`Opening to the whole popup, ${size} file`, await beside(sample), name === 'chrome' ? '1.1x' : '1.5x');
  }

  await Promise.all(pair.map((extension) => extension.close()));
  rmSync(folder, { recursive: true });
}

/** Both times come from one navigation. The panel's counts until the frame after its render. */
export async function sidePanelRow(row, name, server) {
  const extension = await startExtension(name, UNWATCHED);
  const site = server.site(madeUpRobots(2000));
  const tab = await extension.open(`${site}/`);
  await extension.sidePanel(tab);
  async function toBoth({ tabs, action, extension: { getViews } }, tabId, url, badge, headline) {
    const panel = getViews().find(({ location }) => location.hash === '#panel');
    const { document } = panel;
    const start = performance.now();
    const inPanel = new Promise((resolve) => {
      const observer = new panel.MutationObserver(() => {
        if (document.querySelector('.url')?.title !== url || document.querySelector('h1').textContent !== headline)
          return;
        observer.disconnect();
        panel.requestAnimationFrame(() => resolve(performance.now() - start));
      });
      observer.observe(document, { subtree: true, childList: true, characterData: true, attributes: true });
    });
    await tabs.update(tabId, { url });
    while ((await tabs.get(tabId)).url !== url || (await action.getBadgeText({ tabId })) !== badge);
    const onBadge = performance.now() - start;
    return [await inPanel, onBadge];
  }
  const samples = [];
  for (let round = 0; round <= ROUNDS; round++) {
    await sleep(SETTLE_MS);
    const [folder, ...told] = round % 2 ? ['private', '✕', 'Blocked'] : ['open', '✓', 'Allowed'];
    samples.push(await extension.api(toBoth, tab.tabId, `${site}/${folder}/${round}`, ...told));
  }
  const [panel, badge] = [0, 1].map((at) => median(samples.slice(1).map((sample) => sample[at])));
  row(
    'Navigation to the side panel’s verdict, beside the badge',
    name,
    `${ms(panel)} beside ${ms(badge)}`,
    times(panel / badge),
    '',
  );
  await extension.close();
}

export async function idleRow(row, name, server) {
  // A driver that is attached to the worker would keep it awake.
  const extension = await startExtension(
    name,
    name === 'chrome' ? { targetFilter: (target) => target.type() !== 'service_worker' } : {},
  );
  await waitFor((await extension.open(`${server.site(madeUpRobots(20))}/`)).badge);
  const start = Date.now();
  async function isAsleep() {
    await sleep(1000);
    if (name === 'firefox')
      return (await inFirefoxWindow(extension.browser, `${FIREFOX_EXTENSION}.backgroundState`)) === 'stopped';
    return extension.api(
      async ({ runtime }) => (await runtime.getContexts({ contextTypes: ['BACKGROUND'] })).length === 0,
    );
  }
  const result = await waitFor(isAsleep, 'sleep', 90_000).then(
    () => `after ${Math.round((Date.now() - start) / 1000)} s`,
    () => 'not within 90 s',
  );
  row('An idle worker sleeps', name, result, '', 'sleeps');
  await extension.close();
}
