import { afterAll, expect, test } from 'vitest';
import { html, startServer } from '../../scripts/demo/server';
import { startNodeBrowser } from '../harness/node-browser';
import { showPopup } from '../harness/node-views';

const server = await startServer();
afterAll(() => server.close());

/** Some words on the requests that each major version added. */
const ADDED_IN = { 2: 'runs hourly', 3: 'home pages and key URLs', 4: 'one made-up URL' };

async function updateFrom(versions, stored = {}) {
  const browser = await startNodeBrowser(server);
  const { runtime, storage } = await import('webextension-polyfill');
  await storage.local.set(stored);
  for (const previousVersion of versions)
    await Promise.all(runtime.onInstalled.fire({ reason: 'update', previousVersion }));
  return browser.openPopup(await browser.visit(`${server.site({ '/': html('', 'Hats') })}/`));
}

test.each([
  [['3.0.0'], {}, ['4']],
  [['2.0.0'], {}, ['3', '4']],
  [['1.0.0'], {}, ['2', '3', '4']],
  [['2.0.0', '4.0.0'], {}, ['3', '4']],
  [['3.0.0'], { owesUpdateNotice: true }, ['2', '3', '4']],
])('after updates from %j with %j stored, the popup names once what %j added', async (versions, stored, expected) => {
  const page = await updateFrom(versions, stored);
  const text = await (await showPopup(page)).shows('This version makes new requests');
  expect(Object.keys(ADDED_IN).filter((major) => text.includes(ADDED_IN[major]))).toEqual(expected);
  expect(await page.takeUpdateNotice()).toBeUndefined();
});

test('an update within version 4 owes no notice', async () => {
  expect(await (await updateFrom(['4.0.0'])).takeUpdateNotice()).toBeUndefined();
});
