import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { viewOf } from '../../scripts/browser/view';
import { waitFor } from '../../scripts/browser/wait-for';
import { startExtension } from '../harness/extension';
import { capture, inFirstBrowser, RULES, runFirstAudit } from './setup';

inFirstBrowser((it) => {
  test('a private window’s workspace outlasts a reload, and never reaches the disk', async () => {
    const userDataDir = join(it.folder, 'profile');
    const site = it.server.site(RULES);
    const extension = await startExtension(it.name, { userDataDir });
    async function addAndReload(view, word) {
      await view.click('Add data');
      await view.fill('textarea', `/private/${word}`);
      await view.click('Add URLs');
      await view.shows('1 blocked');
      await view.click('Check pages');
      await view.click('Request 1 page');
      await view.shows('1 checked today');
      await view.run((win) => {
        win.document.body.replaceChildren();
        win.setTimeout(() => win.location.reload());
      });
      await waitFor(
        () =>
          view.text('tbody').then(
            (text) => text.includes(word) && text.includes('200'),
            () => false,
          ),
        word,
      );
      await view.click('Audit');
      await runFirstAudit(view);
      await view.click('Export report');
      await view.fill('dialog textarea', word);
      await expect.poll(() => capture(view, 'Export Markdown')).toContain(`Our note:** ${word}`);
    }
    try {
      await extension.allowInPrivateWindows();
      await addAndReload(await extension.workbench(site, '#urls'), 'plainword');
      const before = new Set(await extension.browser.pages());
      await extension.api(({ windows }, url) => windows.create({ url, incognito: true }), `${site}/`);
      const page = await waitFor(
        async () => (await extension.browser.pages()).find((each) => !before.has(each)),
        'the private tab',
      );
      page.goto(`${extension.base}src/workbench/index.html?origin=${site}#urls`).catch(() => {});
      const view = viewOf(page);
      await waitFor(
        () =>
          view.text().then(
            (text) => text.includes('Load an example'),
            () => false,
          ),
        'an empty workspace',
      );
      await addAndReload(view, 'hushedword');
    } finally {
      await extension.close();
    }
    const files = readdirSync(userDataDir, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
    const contents = files.map((entry) => readFileSync(join(entry.parentPath, entry.name)));
    const isOnDisk = (word) =>
      contents.some((content) => content.includes(word) || content.includes(word, 0, 'utf16le'));
    expect([isOnDisk('plainword'), isOnDisk('hushedword')]).toEqual([true, false]);
  });
});
