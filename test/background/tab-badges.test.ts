import { expect, test } from 'vitest';
import { createTabBadges } from '../../src/background/tab-badges';
import { DEFAULT_SETTINGS } from '../../src/core/settings/settings';
import { navigated, response } from '../core/pages';
import { found, ORIGIN, snapshotOf } from '../core/support';

const SNAPSHOT = snapshotOf(found('User-agent: *\nDisallow: /private/'));
const tabOn = (path) => ({ id: 1, url: ORIGIN + path, incognito: false });

function badgesOn({ snapshots, ...sources } = {}) {
  const painted = [];
  const badges = createTabBadges({
    snapshots: { warmUp: async () => {}, atHand: () => SNAPSHOT, ...snapshots },
    settings: async () => DEFAULT_SETTINGS,
    observePage: async () => ({}),
    paint: (_tabId, { text }) => painted.push(text),
    forgetPainted: () => {},
    ...sources,
  });
  return { badges, painted };
}

test('the verdict is painted first, and the page’s own answer only where it differs', async () => {
  const navigation = navigated({ url: `${ORIGIN}/gone`, response: response(404) });
  const { badges, painted } = badgesOn({
    observePage: async (_tabId, url) => (url === navigation.url ? { navigation } : {}),
  });
  for (const path of ['/', '/private/a', '/gone']) await badges.update(tabOn(path));
  expect(painted).toEqual(['✓', '✕', '✓', '!']);
});

test('a late answer paints nothing on the next page', async () => {
  let answer = () => {};
  const slow = new Promise((resolve) => {
    answer = resolve;
  });
  const copies = [undefined, SNAPSHOT];
  const { badges, painted } = badgesOn({ snapshots: { atHand: () => copies.shift(), renew: () => slow } });
  const first = badges.update(tabOn('/private/a'));
  await expect.poll(() => painted).toEqual(['']);
  await badges.update(tabOn('/'));
  answer(SNAPSHOT);
  await first;
  expect(painted).toEqual(['', '✓']);
});

test('a paused host is not looked up, so it cannot be renewed', async () => {
  const { badges, painted } = badgesOn({
    settings: async () => ({ ...DEFAULT_SETTINGS, pausedHosts: ['example.com'] }),
    snapshots: { atHand: () => expect.unreachable(), get: () => expect.unreachable() },
  });
  await badges.renewAfterReload(tabOn('/private/a'));
  await badges.update(tabOn('/private/a'));
  expect(painted).toEqual(['']);
});

test('an error shows as unknown', async () => {
  const { badges, painted } = badgesOn({ settings: () => Promise.reject(new Error('no storage')) });
  await badges.update(tabOn('/'));
  expect(painted).toEqual(['?']);
});
