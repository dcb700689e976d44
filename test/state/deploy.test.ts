import { afterAll, beforeAll, expect, test } from 'vitest';
import { startServer } from '../../scripts/demo/server';
import { newHandover, stageOf } from '../../src/core/draft/handover/draft';
import { startNodeBrowser } from '../harness/node-browser';

const LIVE = 'User-agent: *\nDisallow: /a\n';

let server = null;
beforeAll(async () => {
  server = await startServer();
});
afterAll(() => server.close());

test('a background check notices a deploy, with no Draft open, and Sites shows it', async () => {
  const browser = await startNodeBrowser(server);
  const origin = server.site(LIVE);
  const { draftStore } = await import('../../src/platform/store/drafts');
  const { startWatching } = await import('../../src/platform/store/watches');
  const draft = `${LIVE}Disallow: /b\nDisallow: /c\n`;
  await draftStore(origin).save({ text: draft, base: LIVE, handover: newHandover(LIVE, draft, Date.now()) });
  await startWatching([origin]);
  const { board } = await browser.openWorkbench(undefined, 'sites');
  const shown = () => board.otherWork.value?.drafts.map((each) => [stageOf(each), each.handover.missing]);
  async function deploy(text) {
    server.serve(origin, '/robots.txt', text);
    browser.pass(2 * 86_400_000);
    await browser.runDueChecks();
  }
  await deploy(LIVE);
  await expect.poll(shown).toEqual([['waiting', []]]);
  await deploy(`${LIVE}Disallow: /b\n`);
  await expect.poll(shown).toEqual([['partly-shipped', ['add “Disallow: /c” for *']]]);
  await deploy(`# Deployed\r\n${LIVE}Disallow: /c\r\nDisallow: /b`);
  await expect.poll(shown).toEqual([['shipped', []]]);
  expect(Date.now() - board.otherWork.value.drafts[0].handover.since).toBeLessThan(86_400_000);
  await deploy(`${LIVE}Disallow: /c\n`);
  await expect.poll(shown).toEqual([['rolled-back', ['add “Disallow: /b” for *']]]);
});
