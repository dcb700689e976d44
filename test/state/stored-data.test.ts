// The options' model of what is stored.
import { afterAll, expect, test } from 'vitest';
import { startServer } from '../../scripts/demo/server';
import { startNodeBrowser } from '../harness/node-browser';

const server = await startServer();
afterAll(() => server.close());

async function open(overrides = {}) {
  const browser = await startNodeBrowser(server);
  const { optionsIo } = await import('../../src/options/io');
  const { createStoredData } = await import('../../src/state/stored-data');
  const { draftStore } = await import('../../src/platform/store/drafts');
  await draftStore('https://example.com').save({ text: 'User-agent: *\nDisallow: /a', base: '' });
  const model = createStoredData({ ...optionsIo, ...overrides });
  await browser.until(() => model.usage.value.drafts.length === 1);
  return model;
}

test('the figures follow Clear everything, and an import brings the export back', async () => {
  const model = await open();
  const [exported] = await model.exportParts();
  await model.clearEverything();
  await expect.poll(() => model.usage.value.drafts).toEqual([]);
  await model.importFile(exported);
  await expect.poll(() => model.usage.value.drafts, { timeout: 5000 }).toHaveLength(1);
});

test('a store that cannot be read is reported, and the others are still counted', async () => {
  const model = await open({ historyUsage: () => Promise.reject(new Error('Damaged')) });
  expect(model.readError.value).toBe('Damaged');
  expect(model.usage.value.history).toEqual({ versions: 0, bytes: 0 });
});
