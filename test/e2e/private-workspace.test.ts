import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { viewOf } from '../../scripts/browser/view';
import { waitFor } from '../../scripts/browser/wait-for';
import { startExtension } from '../harness/extension';
import { inEachBrowser, RULES } from './setup';

inEachBrowser((it) => {
  test('a private window’s workspace outlasts a reload, and never reaches the disk', async () => {
    const userDataDir = join(it.folder, 'profile');
    const site = it.server.site(RULES);
    const extension = await startExtension(it.name, { userDataDir });
    async function addAndReload(view, word) {
      await view.fill('textarea', `/private/${word}`);
      await view.click('Test URLs');
      await view.shows(/1 blocked.*Added/);
      await view.click('Check pages');
      await view.click('Request 1 page');
      await view.shows('1 of 1 page checked');
      await view.run((win) => {
        win.document.body.replaceChildren();
        win.setTimeout(() => win.location.reload());
      });
      await waitFor(
        () =>
          view.text('tbody').then(
            (text) => text.includes(word) && text.includes('Non-indexable'),
            () => false,
          ),
        word,
      );
      await view.click('Audit');
      await view.click('Run the audit');
      await view.click('Add a note for the client');
      await view.fill('.note-editor textarea', word);
      await view.shows(`Our note: ${word}`);
    }
    try {
      await extension.allowInPrivateWindows();
      await addAndReload(await extension.workbench(site), 'plainword');
      const before = new Set(await extension.browser.pages());
      await extension.api(({ windows }, url) => windows.create({ url, incognito: true }), `${site}/`);
      const page = await waitFor(
        async () => (await extension.browser.pages()).find((each) => !before.has(each)),
        'the private tab',
      );
      page.goto(`${extension.base}src/workbench/index.html?origin=${site}`).catch(() => {});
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
