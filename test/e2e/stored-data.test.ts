import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { buildFolder } from '../../scripts/build';
import { startExtension } from '../harness/extension';
import { capture, inFirstBrowser } from './setup';

const released = readFileSync(new URL('../fixtures/export-format-1.json', import.meta.url), 'utf8');

/** A watched site is checked at once, so it is moved to our server, which still has its last file. */
function fixtureOn(server) {
  const { versions } = JSON.parse(released);
  const site = server.site(Buffer.from(versions.at(-1).outcome.bytes, 'base64').toString());
  return released.replaceAll('"https://example.com"', `"${site}"`);
}

async function expectWholeExport(view, fixture) {
  const { format: _format, ...held } = JSON.parse(fixture);
  const exported = JSON.parse(await capture(view, 'Export'));
  // That check adds a version, or sees the last one again.
  const versions = exported.versions.slice(0, held.versions.length);
  const { lastSeen } = held.versions.at(-1);
  expect(versions.at(-1).lastSeen).toBeGreaterThanOrEqual(lastSeen);
  versions.at(-1).lastSeen = lastSeen;
  expect({ ...exported, versions }).toMatchObject(held);
}

/** Writes the storage as the release with format 1 left it. This is a record of that release, so never edit it. */
async function writeFormat1({ indexedDB, chrome: { storage } }, { settings, watches, versions, drafts }) {
  const done = (request, event = 'onsuccess') =>
    new Promise((resolve, reject) => Object.assign(request, { [event]: resolve, onerror: reject }));
  const opening = indexedDB.open('user-data', 1);
  opening.onupgradeneeded = () => {
    const fill = (name, keyPath, records) => {
      const store = opening.result.createObjectStore(name, { keyPath });
      for (const record of records) store.put(record);
    };
    for (const { outcome } of versions) if (outcome.bytes) outcome.bytes = Uint8Array.fromBase64(outcome.bytes);
    fill('watches', 'origin', watches);
    fill('versions', ['origin', 'firstSeen'], versions);
    fill('drafts', 'origin', drafts);
  };
  await done(opening);
  opening.result.close();
  const { pausedHosts, hintSeen, ...synced } = settings;
  await storage.sync.set({ ...synced, format: 1 });
  await storage.local.set({ pausedHosts, hintSeen, format: 1 });
}

inFirstBrowser((it) => {
  test('a format 1 database opens whole after an update', async () => {
    const fixture = fixtureOn(it.server);
    // None of our code may run yet, or it would open the database in today's format while the fixture is written.
    const folder = join(it.folder, 'updated');
    cpSync(buildFolder(it.name), folder, { recursive: true });
    writeFileSync(join(folder, 'worker.js'), 'chrome.storage.session.set({ started: true });');
    const extension = await startExtension(it.name, { folder, keepsWelcome: true });
    onTestFinished(extension.close);
    await extension.control().run(writeFormat1, JSON.parse(fixture));
    cpSync(buildFolder(it.name), folder, { recursive: true });
    await extension.reinstall();
    await expectWholeExport(await extension.openOwn('src/options/index.html'), fixture);
  });

  test('the format 1 fixture opens whole, exports the same, and can be cleared', async () => {
    const fixture = fixtureOn(it.server);
    const view = await it.extension.openOwn('src/options/index.html');
    async function clear() {
      await view.click('Clear everything');
      await view.click('Delete settings');
      await view.shows(/0 sites, 0 B.*0 versions.*0 drafts.*Everything was deleted/);
    }
    await clear();
    for (const [bad, told] of [
      [fixture.slice(0, 200), 'not JSON'],
      ['{}', 'not a Robots Inspector export'],
      [fixture.replace('"format": 1', '"format": 99'), 'newer format'],
      [Buffer.from(fixture, 'latin1'), 'not UTF-8.*Windows-1252'],
      [fixture.replace('Lw0K', 'L'), 'damaged at versions.4.outcome.bytes: its base64 is cut off'],
      [fixture.replace('"savedAt"', '"x"'), 'damaged at drafts.0.savedAt'],
    ]) {
      await it.choose(view, bad, 'export.json');
      await view.shows(new RegExp(`0 versions.*0 drafts.*${told}`));
    }
    await it.choose(view, `\ufeff${fixture}`, 'export.json');
    await view.shows(/MyBot.*intranet\.example.*[56] versions.*Added 1 watched site, 5 versions, 1 draft/);
    await expectWholeExport(view, fixture);
    await it.choose(view, fixture.replace('# a draft', '# another'), 'export.json');
    await view.shows('your current draft was kept');
    await clear();
  });

  test('own tokens and paused sites are saved, the sites only on this machine', async () => {
    const view = await it.extension.openOwn('src/options/index.html');
    for (const [field, typed, button] of [
      ['Your own token', ' MyBot ', 'Add token'],
      ['Site never to check automatically', 'HTTPS://Intranet.Example/wiki', 'Add site'],
    ]) {
      await view.fill(`[aria-label="${field}"]`, typed);
      await view.click(button);
    }
    await expect
      .poll(() => it.extension.api(({ storage }) => Promise.all([storage.sync.get(null), storage.local.get(null)])))
      .toEqual([
        { format: 1, ownTokens: ['MyBot'] },
        { format: 1, pausedHosts: ['intranet.example'] },
      ]);
  });
});
