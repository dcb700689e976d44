// Upgrades from the real released builds.
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { buildFolder } from '../../scripts/build';
import { startServer } from '../../scripts/demo/server';
import { capture } from '../e2e/setup';
import { startExtension } from '../harness/extension';
import { BROWSERS } from '../harness/prepare';
import { FORMATS, releasedBuild } from '../harness/releases';

const NOTICE = 'This version makes';

let server = null;
beforeAll(async () => {
  server = await startServer();
});
afterAll(() => server.close());

/** The release's frozen export. No site in it is ever checked, so its history stays as it is. */
function exportOf(release) {
  const data = JSON.parse(readFileSync(new URL(`../fixtures/export-format-${FORMATS[release]}.json`, import.meta.url)));
  const pausedHosts = data.watches.map(({ origin }) => new URL(origin).hostname);
  return { ...data, settings: { ...data.settings, pausedHosts } };
}

/** Installs a release in a profile that outlasts the browser, and has it import `data`. */
async function startReleased(name, release, data) {
  const home = mkdtempSync(join(tmpdir(), 'robots-inspector-'));
  const folder = join(home, 'extension');
  const prefs = {
    'extensions.webextensions.keepStorageOnUninstall': true,
    'extensions.webextensions.keepUuidOnUninstall': true,
  };
  let running = null;
  /** A release's build, or today's. */
  function put(from) {
    rmSync(folder, { recursive: true, force: true });
    cpSync(from ? releasedBuild(from, name) : buildFolder(name), folder, { recursive: true });
  }
  const quit = () => running?.browser.connected && running.quit();
  async function start(from) {
    await quit();
    put(from);
    running = await startExtension(name, { folder, prefs, userDataDir: join(home, 'profile'), keepsWelcome: true });
    return running;
  }
  onTestFinished(async () => {
    await quit();
    rmSync(home, { recursive: true, force: true });
  });
  const extension = await start(release);
  const options = await extension.openOwn('src/options/index.html');
  writeFileSync(join(home, 'export.json'), JSON.stringify(data));
  await (await options.page.waitForSelector('input[type=file]')).uploadFile(join(home, 'export.json'));
  await options.shows(/Added|Imported/, 'body', 90_000);
  const held = JSON.parse(await capture(options, 'Export'));
  // An update closes the extension's tabs, and Firefox quits with its last one.
  await extension.closeTabs();
  await extension.open();
  return { extension, held, start, putCurrent: () => put() };
}

/** Ids and fields have new names, and one note may now stand under several ids. */
function gistOf({ origin, audits, notes, leftOut }) {
  return {
    origin,
    audits: audits.map(({ at, findings, issues = findings }) => [at, issues.map(({ title }) => title)]),
    notes: new Set(notes.map(({ text }) => text)),
    leftOut: new Set(leftOut.map(({ harm, severity = harm }) => severity)),
  };
}

async function expectWhole(extension, { format: _format, events = [], audits = [], pages = [], drafts, ...held }) {
  const exported = JSON.parse(await capture(await extension.openOwn('src/options/index.html'), 'Export'));
  expect(exported).toMatchObject(held);
  expect(exported.drafts).toMatchObject(drafts.map(({ origin, text, savedAt }) => ({ origin, text, savedAt })));
  expect(exported.audits.map(gistOf)).toEqual(audits.map(gistOf));
  // Outages and the events of pages are now times at which an issue opened or closed.
  const issueEvents = exported.issues.flatMap(({ origin, issues }) =>
    issues.flatMap(({ spells }) => spells.flatMap(({ from, to }) => [from, to].map((at) => ({ origin, at })))),
  );
  const timesOf = (all) => all.map(({ origin, at }) => `${origin} ${at}`);
  expect(timesOf([...exported.events, ...issueEvents])).toEqual(expect.arrayContaining(timesOf(events)));
  for (const { origin, pages: own } of pages) {
    const { targets, issues } = exported.issues.find((each) => each.origin === origin);
    for (const { path, checkedAt, fault } of own) {
      expect(targets).toContainEqual(expect.objectContaining({ target: path, checkedAt }));
      const open = issues.filter(({ target, spells }) => target === path && spells.at(-1).to === undefined);
      expect(open).toHaveLength(fault ? 1 : 0);
    }
  }
}

describe.each(BROWSERS)('%s', (name) => {
  test.each(Object.keys(FORMATS))('an update from %s keeps all, opens no tab and tells once', async (release) => {
    const { extension, held, putCurrent } = await startReleased(name, release, exportOf(release));
    putCurrent();
    await extension.reinstall();
    await expectWhole(extension, held);
    const ownTabs = await extension.api((apis) =>
      apis.extension.getViews({ type: 'tab' }).map(({ location }) => location.pathname),
    );
    expect(new Set(ownTabs.filter((path) => path.endsWith('.html')))).toEqual(new Set(['/src/options/index.html']));
    const tab = await extension.open(server.site(''));
    await (await extension.popup(tab)).shows(NOTICE);
    expect(await (await extension.popup(tab)).shows('Copy report')).not.toContain(NOTICE);
  });

  test('a browser that is killed during the migration loses nothing', { timeout: 400_000 }, async () => {
    const origins = Array.from({ length: 60 }, (_, at) => `https://s${at}.example.com`);
    const rules = (step) => Array.from({ length: 300 }, (_, at) => `Disallow: /*${at}-${at % 9 ? 0 : step}/`);
    const versionsOf = (origin) =>
      Array.from({ length: 10 }, (_, step) => ({
        origin,
        firstSeen: 1000 + step,
        lastSeen: 1000 + step,
        outcome: {
          kind: 'found',
          status: 200,
          contentType: 'text/plain',
          bytes: btoa(`User-agent: *\n${rules(step).join('\n')}`),
        },
      }));
    const { extension, held, start, putCurrent } = await startReleased(name, 'f74a506', {
      ...exportOf('f74a506'),
      watches: origins.map((origin) => ({ origin, unseenChangeAt: 0 })),
      versions: origins.flatMap(versionsOf),
    });
    putCurrent();
    await extension.reinstall();
    // The worker may not have begun yet.
    const isHeldUp = (win) =>
      new Promise((resolve) => {
        win.indexedDB.open('user-data').onsuccess = ({ target }) => resolve(target.result.close());
        win.setTimeout(resolve, 500, true);
      });
    await expect.poll(() => extension.control().run(isHeldUp), { message: 'the migration is under way' }).toBe(true);
    const killed = new Promise((resolve) => extension.browser.once('disconnected', resolve));
    process.kill(-extension.browser.process().pid, 'SIGKILL');
    await killed;
    await expectWhole(await start(), held);
  });
});
