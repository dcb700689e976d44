// Rounds of checks, with a browser, a clock and a connection that fail.
import { describe, expect, test, vi } from 'vitest';
import { DAY, HOUR, MINUTE } from './fake-browser';
import { blocking, CLOSED, inTurn, OPEN, originsOf, SILENT, SITE, watchingFile } from './watching';

const titlesOf = (it) => it.told.map(({ title }) => title);
const silenceErrors = () => ['error', 'warn'].map((level) => vi.spyOn(console, level).mockImplementation(() => {}));

describe('a step that throws', () => {
  test.each([
    'notifications.create',
    'permissions.contains',
    'action.setIcon',
    'alarms.create',
    'session.get',
    'session.set',
    'sync.get',
  ])('%s stops no later check, and loses no news', async (step) => {
    silenceErrors();
    const it = await watchingFile();
    it.asked();
    it.broken.add(step);
    await it.serveFor(6 * HOUR, CLOSED);
    expect(it.asked()).toSatisfy((asked) => asked <= 7 && (step === 'sync.get' || asked >= 5));
    it.broken.clear();
    await it.wait(20 * MINUTE);
    expect([it.news(), it.icon]).toEqual([['+site-blocked'], '/icons/16-marked.png']);
    await it.serveFor(2 * HOUR, 503);
    expect(it.news()).toEqual(['+robots-unreachable']);
  });

  function failWrites(isRefused) {
    silenceErrors();
    const { put } = IDBObjectStore.prototype;
    return vi.spyOn(IDBObjectStore.prototype, 'put').mockImplementation(function failing(record) {
      const request = put.call(this, record);
      if (this.transaction.db.name === 'user-data' && isRefused(this.name, record))
        queueMicrotask(() => this.transaction._state === 'active' && this.transaction._abort('QuotaExceededError'));
      return request;
    });
  }

  test('a site that cannot be stored says so on the board, and holds up no other', async () => {
    const it = await watchingFile(OPEN, [SITE, 'https://zoo.example']);
    const writes = failWrites((store, { origin }) => store === 'versions' && origin === SITE);
    it.serveAll(CLOSED);
    it.asked();
    await it.wait(5 * HOUR);
    expect([it.asked(), it.news(), (await it.rows())[1]]).toEqual([
      11,
      ['+site-blocked'],
      expect.stringMatching(/^Unknown: The last check failed in this browser/),
    ]);
    writes.mockRestore();
    await it.wait(HOUR);
    expect(it.news()).toEqual(['+site-blocked']);
  });

  test('a database that takes no write brings no storm of requests', async () => {
    const it = await watchingFile();
    const writes = failWrites(() => true);
    it.asked();
    await it.serveFor(6 * HOUR, CLOSED);
    expect(it.asked()).toBeLessThanOrEqual(24);
    writes.mockRestore();
    await it.wait(20 * MINUTE);
    expect(it.news()).toEqual(['+site-blocked']);
  });

  test('news that cannot be marked as told is not told again', async () => {
    const it = await watchingFile();
    failWrites((store, { issues }) => store === 'issues' && issues.some(({ notifiedAt }) => notifiedAt));
    await it.serveFor(6 * HOUR, CLOSED);
    expect(it.news()).toEqual(['+site-blocked']);
  });
});

describe('the clock', () => {
  test.each([30 * DAY, 400 * DAY, 5 * HOUR, -5 * HOUR, -30 * DAY])('is off by %i ms and corrected', async (error) => {
    const it = await watchingFile();
    for (const [at, jump] of [error, -error].entries()) {
      it.jump(jump);
      await it.startWorker();
      await it.loadPage();
      it.asked();
      await it.serveFor(5 * HOUR, blocking(`/v${at}`), 503, blocking(`/v${at}`));
      await it.wait(2 * DAY);
      expect(it.news()).toEqual([
        expect.stringMatching(/^Some URLs are newly blocked/),
        '+robots-unreachable',
        '-robots-unreachable',
      ]);
      expect(it.asked()).toBeLessThanOrEqual(66);
    }
    expect([...new Set((await it.history(SITE)).files)]).toEqual([OPEN, blocking('/v0'), blocking('/v1')]);
  });

  test('that is set back changes no date in the history', async () => {
    const it = await watchingFile();
    await it.serveFor(DAY, CLOSED);
    const starts = async () => (await it.product().readSite(SITE)).versions.map(({ firstSeen }) => firstSeen);
    const before = await starts();
    it.jump(-300 * DAY);
    await it.loadPage();
    await it.wait(3 * HOUR);
    expect(await starts()).toEqual(before);
  });

  test('that is set back while a site is silent leaves it checked, and proves no connection', async () => {
    const it = await watchingFile();
    await it.loadPage();
    await it.serveFor(HOUR, SILENT);
    it.jump(-30 * DAY);
    await it.set({ checkFrequency: 'hourly' });
    await it.wait(10 * MINUTE);
    expect(await it.state()).toEqual(['unknown']);
    await it.serveFor(10 * MINUTE, CLOSED);
    expect(it.news()).toEqual(['+site-blocked']);
  });

  test('that is set back does not keep copies of files for longer', async () => {
    const it = await watchingFile();
    await it.refresh(SITE);
    it.jump(-30 * DAY);
    await it.refresh(SITE);
    expect(it.alarms.get('expiry').scheduledTime - Date.now()).toBeLessThanOrEqual(DAY);
  });
});

describe('a round', () => {
  test('takes 200 sites a few at a time, and tells of many at once', async () => {
    const it = await watchingFile(OPEN, originsOf(200));
    for (const origin of originsOf(7)) it.serve(origin, CLOSED);
    it.asked();
    await it.wait(HOUR);
    expect([it.asked(), it.mostInFlight, titlesOf(it)]).toEqual([207, 4, ['7 watched sites need a look']]);
  });

  test.each([0, 10])('takes a connection that goes after %i answers for no outage', async (answers) => {
    const it = await watchingFile(OPEN, originsOf(30));
    it.asked();
    it.serveAll(() => (it.requests.length > answers ? SILENT : OPEN));
    await it.wait(HOUR + 5 * MINUTE);
    expect([it.news(), (await it.rows()).filter((row) => !/^(Unknown|OK)/.test(row))]).toEqual([[], []]);
    it.serveAll(OPEN);
    it.serve('https://site29.example', SILENT);
    await it.wait(HOUR);
    expect(titlesOf(it)).toEqual(['site29.example: robots.txt unreachable: no response']);
  });

  test('takes neither a local site nor an earlier answer for a sign of being online', async () => {
    const it = await watchingFile(OPEN, [...originsOf(6), 'http://dev.localhost']);
    for (const origin of originsOf(6)) it.serve(origin, SILENT);
    await it.wait(58.5 * MINUTE);
    await it.loadPage();
    await it.wait(2 * MINUTE);
    await it.loadPage('http://dev.localhost');
    expect(it.news()).toEqual([]);
    await it.loadPage();
    expect(titlesOf(it)).toEqual(['6 watched sites need a look']);
  });

  test.each([1, 30])('takes %i silent sites for unknown, and for an outage once a page has loaded', async (amount) => {
    const it = await watchingFile(OPEN, originsOf(amount));
    it.serveAll(SILENT);
    await it.wait(5 * HOUR);
    expect([it.news(), await it.row()]).toEqual([[], 'Unknown: No response, and this computer may be offline']);
    await it.loadPage();
    await it.wait(5 * HOUR);
    expect([it.told.length, await it.state()]).toEqual([1, ['critical', 'robots-unreachable']]);
  });

  test('a tab that cannot reach a site proves nothing about it', async () => {
    const it = await watchingFile();
    for (let time = 0; time < 6; time++) {
      it.serve(SITE, inTurn(SILENT, ...Array(99).fill(OPEN)));
      await it.refresh(SITE);
      await it.wait(10 * MINUTE);
    }
    expect([it.news(), await it.state()]).toEqual([[], ['ok']]);
  });

  test('says and asks nothing while the browser knows that it is offline', async () => {
    const it = await watchingFile();
    it.asked();
    navigator.onLine = false;
    await it.wait(6 * HOUR);
    expect([it.news(), it.asked()]).toEqual([[], 0]);
  });

  test('takes the silence of a lone local site for an outage', async () => {
    const it = await watchingFile(OPEN, ['http://dev.localhost']);
    await it.serveFor(HOUR, SILENT);
    expect(it.news()).toEqual(['+robots-unreachable']);
  });

  test('goes on where it was stopped', async () => {
    const it = await watchingFile(OPEN, originsOf(20));
    it.serveAll(inTurn(...Array(8).fill(CLOSED), ...Array(4).fill(new Promise(() => {}))));
    await it.wait(HOUR);
    await it.startWorker();
    it.serveAll(CLOSED);
    it.asked();
    await it.wait(15 * MINUTE);
    expect([it.asked(), titlesOf(it)]).toEqual([32, ['20 watched sites need a look']]);
  });

  test.each([
    ['15-minutes', 96],
    ['daily', 1],
    ['never', 0],
  ])('checked %s, a site gets %i requests a day', async (checkFrequency, requests) => {
    const it = await watchingFile();
    await it.set({ checkFrequency });
    it.asked();
    await it.wait(DAY);
    expect(it.asked()).toBe(requests);
  });
});
