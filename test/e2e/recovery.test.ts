// Damaged stores, and a worker that is stopped or updated in the middle of its work.
import { expect, test } from 'vitest';
import { madeUpRobots } from '../harness/inputs';
import { cachedOrigins, inFirstBrowser, RULES, snapshotRequest } from './setup';

const ask = (extension, message) =>
  extension.api(({ runtime }, sent) => runtime.sendMessage(sent).catch(() => null), message);

const cachedSize = async (extension, origin) =>
  (await extension.inStore('cache', 'snapshots', (records, key) => records.get(key), origin))?.outcome.bytes;

/** Keeps a write transaction open on a store. Gives the function that ends it. */
async function holdStore(extension, database, store) {
  await extension.control().run(
    (win, name, storeName) =>
      new Promise((held) => {
        win.isHolding = true;
        win.indexedDB.open(name).onsuccess = ({ target: { result } }) => {
          const records = result.transaction(storeName, 'readwrite').objectStore(storeName);
          const spin = () => {
            held();
            if (win.isHolding) records.count().onsuccess = spin;
            else result.close();
          };
          records.count().onsuccess = spin;
        };
      }),
    database,
    store,
  );
  return () => extension.control().run((win) => void Object.assign(win, { isHolding: false }));
}

inFirstBrowser((it) => {
  test('a damaged copy is fetched anew', async () => {
    const site = it.server.site(RULES);
    await it.extension.inStore(
      'cache',
      'snapshots',
      (records, origin) =>
        records.put({ origin, fetchedAt: Date.now(), redirects: [], outcome: { kind: 'found', bytes: 'junk' } }),
      site,
    );
    await expect.poll((await it.extension.open(`${site}/private/a`)).badge).toBe('✕');
  });

  test('a store that refuses every read and write still gives a verdict, and clearing mends it', async () => {
    await it.extension.api(
      () =>
        new Promise((done) =>
          Object.assign(indexedDB.open('cache', 99), { onsuccess: ({ target }) => done(target.result.close()) }),
        ),
    );
    const site = it.server.site(RULES);
    const tab = await it.extension.open(`${site}/private/a`);
    await expect.poll(tab.badge).toBe('✕');
    await (await it.extension.popup(tab)).shows('Blocked', 'h1');
    expect(await cachedOrigins(it.extension)).not.toContain(site);
    await ask(it.extension, { kind: 'clear-cache' });
    await ask(it.extension, snapshotRequest(site));
    await expect.poll(() => cachedOrigins(it.extension)).toEqual([site]);
  });

  test('stopping the worker in the middle of its writes loses no version that it had reported', async () => {
    const version = (number) => `# ${number}\n${madeUpRobots(1000 + number)}`;
    const site = it.server.site(version(0));
    const storedSizes = async () =>
      (await it.extension.inStore('user-data', 'versions', (records) => records.getAll()))
        .filter(({ origin }) => origin === site)
        .map(({ outcome }) => outcome.bytes);
    await ask(it.extension, { kind: 'watch', origin: site, turn: 'on' });
    const reported = [version(0).length];
    for (let number = 1; number <= 6; number++) {
      it.server.serve(site, '/robots.txt', version(number));
      // A transaction of our own keeps the worker's write waiting, so that the stop falls in the middle of it.
      const release = number % 2 ? await holdStore(it.extension, 'user-data', 'versions') : undefined;
      const answer = ask(it.extension, snapshotRequest(site, 0));
      if (release) await expect.poll(() => cachedSize(it.extension, site)).toBe(version(number).length);
      else reported.push(Buffer.from((await answer).outcome.bytes, 'base64').length);
      await it.extension.stopWorker();
      await release?.();
      expect(await storedSizes()).toEqual(expect.arrayContaining(reported));
    }
    expect(reported).toEqual([0, 2, 4, 6].map((number) => version(number).length));
    expect(Array.from({ length: 7 }, (_, number) => version(number).length)).toEqual(
      expect.arrayContaining(await storedSizes()),
    );
  });

  test('an update with tabs open keeps drafts and history, and the badges go on', async () => {
    const site = it.server.site(RULES);
    const tab = await it.extension.open(`${site}/`);
    await ask(it.extension, { kind: 'watch', origin: site, turn: 'on' });
    await it.extension.inStore(
      'user-data',
      'drafts',
      (records, origin) => records.put({ origin, text: '# kept', savedAt: 1 }),
      site,
    );
    const stored = () =>
      Promise.all(
        ['versions', 'drafts'].map((store) =>
          it.extension.inStore('user-data', store, (records) => records.getAllKeys()),
        ),
      );
    const before = await stored();
    await it.extension.reinstall();
    expect(await stored()).toEqual(before);
    await expect.poll(tab.badge).toBe('✓');
    await tab.page.evaluate(`document.head.insertAdjacentHTML('beforeend', '<meta name="robots" content="noindex">')`);
    await expect.poll(tab.badge).toBe('!');
  });
});
