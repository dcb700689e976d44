import { expect, test, vi } from 'vitest';
import { DEFAULT_SETTINGS } from '../../src/core/settings/settings';
import { navigated, response } from '../core/pages';
import { found, ORIGIN, snapshotOf } from '../core/support';

const SNAPSHOT = snapshotOf(found('User-agent: *\nDisallow: /private/'));
const tabOn = (path) => ({ id: 1, url: ORIGIN + path, incognito: false });

async function badgesOn({ snapshots, settings = async () => DEFAULT_SETTINGS, observePage = async () => ({}) }) {
  const painted = [];
  vi.resetModules();
  vi.doMock('webextension-polyfill', () => ({}));
  vi.doMock('../../src/background/head-start', () => ({ currentSettings: settings }));
  vi.doMock('../../src/background/snapshots', () => ({
    snapshots: { warmUp() {}, atHand: () => SNAPSHOT, ...snapshots },
  }));
  vi.doMock('../../src/background/toolbar', () => ({
    paint: (_id, { text }) => painted.push(text),
    forgetPainted() {},
  }));
  vi.doMock('../../src/platform/page-tags', () => ({ observePage }));
  vi.doMock('../../src/platform/store/tab-records', () => ({}));
  vi.doMock('../../src/platform/tabs', () => ({ findTab: async () => tabOn('/private/a') }));
  return { badges: await import('../../src/background/badges'), painted };
}

test('the verdict is painted first, and the page’s own answer only where it differs', async () => {
  const navigation = navigated({ url: `${ORIGIN}/gone`, response: response(404) });
  const { badges, painted } = await badgesOn({
    observePage: async (_tabId, url) => (url === navigation.url ? { navigation } : {}),
  });
  for (const path of ['/', '/private/a', '/gone']) await badges.updateBadge(tabOn(path));
  expect(painted).toEqual(['✓', '✕', '✓', '!']);
});

test('a late answer paints nothing on the next page', async () => {
  let answer = () => {};
  const slow = new Promise((resolve) => {
    answer = resolve;
  });
  const copies = [undefined, SNAPSHOT];
  const { badges, painted } = await badgesOn({ snapshots: { atHand: () => copies.shift(), renew: () => slow } });
  const first = badges.updateBadge(tabOn('/private/a'));
  await expect.poll(() => painted).toEqual(['']);
  await badges.updateBadge(tabOn('/'));
  answer(SNAPSHOT);
  await first;
  expect(painted).toEqual(['', '✓']);
});

test('a paused host is not looked up, so it cannot be renewed', async () => {
  const { badges, painted } = await badgesOn({
    settings: async () => ({ ...DEFAULT_SETTINGS, pausedHosts: ['example.com'] }),
    snapshots: { atHand: () => expect.unreachable(), get: () => expect.unreachable() },
  });
  await badges.renewAfterReload(1);
  await badges.updateBadge(tabOn('/private/a'));
  expect(painted).toEqual(['']);
});

test('an error shows as unknown', async () => {
  const { badges, painted } = await badgesOn({ settings: () => Promise.reject(new Error('no storage')) });
  await badges.updateBadge(tabOn('/'));
  expect(painted).toEqual(['?']);
});
