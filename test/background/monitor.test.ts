import { readFileSync } from 'node:fs';
import { signal } from '@preact/signals';
import fc from 'fast-check';
import { openDB } from 'idb';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { until } from '../../src/state/reactive';
import { createBoard } from '../../src/state/watch/board';
import { found, runs } from '../core/support';
import { DAY, HOUR, MINUTE, startBrowser } from './fake-browser';

const SITE = 'https://shop.example';
const OPEN = 'User-agent: *\nDisallow: /cart\n';
const CLOSED = 'User-agent: *\nDisallow: /\n';
const PAGE = '<!doctype html><html>';
const SILENT = { failure: 'dns' };
const NOW_CLOSED = 'The whole site is now blocked for Googlebot';
const FIXED_503 = 'Fixed: robots.txt returned 503, and can be read again';
const FIXED_401 = 'Fixed: robots.txt was behind a login (401), and can be read again';
const SWITCHING = 'robots.txt keeps switching between 2 files: at times the whole site is blocked for Googlebot';

const blocking = (path) => `${OPEN}Disallow: /${path}\n`;
const originsOf = (amount) => Array.from({ length: amount }, (_, at) => `https://site${at}.example`);

function inTurn(...answers) {
  let turn = 0;
  return () => answers[turn++ % answers.length];
}

function atRandom(seed, ...answers) {
  const picks = fc.sample(fc.noBias(fc.nat(answers.length - 1)), { seed, numRuns: 2000 });
  return inTurn(...picks.map((pick) => answers[pick]));
}

/** A browser that has watched these sites for two hours. Their pages take much of a round, and have tests of their own. */
async function watching(first = OPEN, origins = [SITE], options = { skipsPages: true }) {
  const browser = await startBrowser();
  const serveAll = (serves) => origins.map((origin) => browser.serve(origin, serves));
  serveAll(first);
  await browser.product().startWatching(origins);
  await browser.product().setWatchOptions(origins, options);
  await browser.watch([]);
  await browser.wait(2 * HOUR + MINUTE);
  return Object.assign(browser, {
    serveAll,
    async serveFor(ms, ...answers) {
      for (const answer of answers) {
        browser.serve(origins[0], answer);
        await browser.wait(ms);
      }
    },
    /** The notifications since it was last asked. */
    news: () => browser.told.splice(0).map((title) => title.replace('shop.example: ', '')),
    asked: () => browser.requests.splice(0).length,
  });
}

const silenceErrors = () => ['error', 'warn'].map((level) => vi.spyOn(console, level).mockImplementation(() => {}));

afterEach(() => {
  vi.useRealTimers();
  vi.restoreAllMocks();
});

describe('alerts', () => {
  test.each([
    [CLOSED, NOW_CLOSED],
    [`${OPEN}Disallow: /$`, '1 key URL is blocked'],
    [`${OPEN}User-agent: GPTBot\nDisallow: /`, 'The whole site is now blocked for GPTBot'],
    [`${OPEN}Sitemap: /s.xml`, 'Sitemap lines changed'],
    [503, 'robots.txt returns 503'],
    [403, 'robots.txt returns 403'],
    [PAGE, 'robots.txt is a web page'],
    [{ failure: 'refused' }, 'robots.txt is unreachable'],
    [404, 'robots.txt is gone (404), so nothing is blocked'],
  ])('%j is told once', async (answer, told) => {
    const it = await watching();
    await it.serveFor(30 * HOUR, answer);
    expect([it.news(), it.icon]).toEqual([[told], '/icons/16-marked.png']);
  });

  test('what only may be blocked is not told as certain', async () => {
    const file = (forOne, forOther) => `User-agent: GPTBot\n${forOne}\nUser-agent: CCBot\nAllow: /x\n${forOther}`;
    const it = await watching(file('Disallow: /a', ''));
    await it.serveFor(HOUR, file('Disallow:', 'Disalow: /b'));
    expect(it.news()).toEqual(['Some URLs are newly allowed for GPTBot']);
  });

  test('a time stamp in a comment and a needless rule are not told, and push no version out', async () => {
    const it = await watching();
    const stamped = (text) => () => `# generated ${Date.now()}\n${text}`;
    await it.serveFor(30 * HOUR, stamped(OPEN), `${OPEN}Disallow: /cart/x`, CLOSED, stamped(CLOSED));
    const { files } = await it.history(SITE);
    expect([it.news(), files.slice(0, 2), files.length]).toEqual([[NOW_CLOSED], [OPEN, CLOSED], 27]);
  });

  test('a file that stays gone for a day was removed, and its return is a change', async () => {
    const it = await watching();
    await it.serveFor(2 * HOUR, 404);
    expect(await it.rows()).toEqual([expect.stringMatching(/^Outage: robots.txt is gone/)]);
    await it.look(SITE);
    await it.wait(2 * DAY);
    expect([await it.rows(), (await it.history(SITE)).events]).toEqual([
      ['No robots.txt: HTTP 404'],
      ['robots.txt was removed, so nothing is blocked'],
    ]);
    await it.serveFor(HOUR, OPEN);
    expect(it.news()).toEqual([
      expect.stringContaining('is gone'),
      expect.stringMatching(/^Some URLs are newly blocked/),
    ]);
  });

  test('an outage names its present cause', async () => {
    const it = await watching();
    await it.serveFor(4 * HOUR, 503, 500);
    expect([it.news().length, await it.rows()]).toEqual([1, ['Outage: robots.txt returns 500']]);
  });

  test('a site that comes out of an outage closed is told, though we had seen no file', async () => {
    const it = await watching(503);
    await it.serveFor(4 * HOUR, CLOSED);
    expect(it.news()).toEqual([
      'robots.txt returns 503',
      'robots.txt can now be read: it blocks the whole site for Googlebot; the outage is over',
    ]);
  });
});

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
    const it = await watching();
    it.asked();
    it.broken.add(step);
    await it.serveFor(6 * HOUR, CLOSED);
    expect(it.asked()).toSatisfy((asked) => asked <= 6 && (step === 'sync.get' || asked >= 5));
    it.broken.clear();
    await it.wait(20 * MINUTE);
    expect([it.news(), it.icon]).toEqual([[NOW_CLOSED], '/icons/16-marked.png']);
    await it.serveFor(2 * HOUR, 503);
    expect(it.news()).toEqual(['robots.txt returns 503']);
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
    const it = await watching(OPEN, [SITE, 'https://zoo.example']);
    const writes = failWrites((store, { origin }) => store === 'versions' && origin === SITE);
    it.serveAll(CLOSED);
    it.asked();
    await it.wait(5 * HOUR);
    expect([it.asked(), it.news(), (await it.rows())[1]]).toEqual([
      10,
      [`zoo.example: ${NOW_CLOSED}`],
      expect.stringMatching(/^Check failed: The error is in this browser/),
    ]);
    writes.mockRestore();
    await it.wait(HOUR);
    expect(it.news()).toEqual([NOW_CLOSED]);
  });

  test('a database that takes no write brings no storm of requests', async () => {
    const it = await watching();
    const writes = failWrites(() => true);
    it.asked();
    await it.serveFor(6 * HOUR, CLOSED);
    expect(it.asked()).toBeLessThanOrEqual(24);
    writes.mockRestore();
    await it.wait(20 * MINUTE);
    expect(it.news()).toEqual([NOW_CLOSED]);
  });

  test('news that cannot be marked as told is not told again', async () => {
    const it = await watching();
    failWrites((store, { isPending }) => store === 'events' && !isPending);
    await it.serveFor(6 * HOUR, CLOSED);
    expect(it.news()).toEqual([NOW_CLOSED]);
  });

  test('silence is told once the notification works', async () => {
    silenceErrors();
    const it = await watching();
    it.broken.add('notifications.create');
    await it.serveFor(2 * HOUR, SILENT);
    it.broken.clear();
    await it.wait(HOUR);
    expect(it.news()).toEqual(['No response from shop.example']);
  });
});

describe('the clock', () => {
  test.each([30 * DAY, 400 * DAY, 5 * HOUR, -5 * HOUR, -30 * DAY])('is off by %i ms and corrected', async (error) => {
    const it = await watching();
    for (const [at, jump] of [error, -error].entries()) {
      it.jump(jump);
      await it.startWorker();
      await it.loadPage();
      it.asked();
      await it.serveFor(5 * HOUR, blocking(`v${at}`), 503, blocking(`v${at}`));
      await it.wait(2 * DAY);
      expect(it.news()).toEqual([
        expect.stringMatching(/^Some URLs are newly blocked/),
        'robots.txt returns 503',
        FIXED_503,
      ]);
      expect(it.asked()).toBeLessThanOrEqual(65);
    }
    const { files, times } = await it.history(SITE);
    expect([...new Set(files)]).toEqual([OPEN, blocking('v0'), blocking('v1')]);
    expect(Math.max(...times)).toBeLessThanOrEqual(Date.now());
  });

  test('that is wrongly set back changes no date in the history', async () => {
    const it = await watching();
    await it.serveFor(DAY, CLOSED);
    const { times } = await it.history(SITE);
    it.jump(-300 * DAY);
    await it.loadPage();
    await it.wait(3 * HOUR);
    expect((await it.history(SITE)).times).toEqual(times);
  });

  test('that is set back while a site is silent leaves it checked, and proves no connection', async () => {
    const it = await watching();
    await it.loadPage();
    await it.serveFor(HOUR, SILENT);
    it.jump(-30 * DAY);
    await it.set({ checkFrequency: 'hourly' });
    await it.wait(10 * MINUTE);
    expect(await it.rows()).toEqual(['No response']);
    await it.serveFor(10 * MINUTE, CLOSED);
    expect(it.news().at(-1)).toBe(NOW_CLOSED);
  });

  test('that is set back does not keep copies of files for longer', async () => {
    const it = await watching();
    await it.refresh(SITE);
    it.jump(-30 * DAY);
    await it.refresh(SITE);
    expect(it.alarms.get('expiry').scheduledTime - Date.now()).toBeLessThanOrEqual(DAY);
  });
});

describe('files that take turns', () => {
  const stamped = (next) => () => `# ${Date.now()}\n${next()}Sitemap: /s.xml?t=${Date.now()}\n`;

  test.each([
    ['in turn', inTurn(CLOSED, OPEN), 3],
    ['at random', atRandom(1, CLOSED, OPEN), 3],
    ['one time in five', atRandom(2, CLOSED, OPEN, OPEN, OPEN, OPEN), 3],
    ['with time stamps', stamped(atRandom(3, CLOSED, OPEN)), 6],
  ])('%s are told as that, for three weeks, and keep the real history', async (_name, serves, most) => {
    const real = [blocking('a'), blocking('b'), OPEN];
    const it = await watching(real[0]);
    await it.serveFor(DAY, ...real);
    it.news();
    for (let week = 0; week < 3; week++) {
      await it.serveFor(2 * DAY, serves);
      await it.look(SITE);
      it.jump(5 * DAY);
    }
    const news = it.news();
    const { files } = await it.history(SITE);
    expect(news.length).toBeLessThanOrEqual(most);
    expect(news.filter((title) => title === SWITCHING)).toHaveLength(1);
    expect([await it.rows(), files.slice(0, 3)]).toEqual([[`Switching files: ${SWITCHING}`], real]);
    expect(files.length).toBeLessThan(35);
  });

  test('four are counted, a real change among them is told, and so is the one that stays', async () => {
    const four = [OPEN, ...['a', 'b', 'c'].map(blocking)];
    const it = await watching();
    await it.serveFor(5 * DAY, atRandom(4, ...four));
    expect(it.news().length).toBeLessThanOrEqual(6);
    expect(await it.rows()).toEqual(['Switching files: robots.txt keeps switching between 4 files']);
    await it.serveFor(HOUR, CLOSED);
    expect(it.news()).toEqual([NOW_CLOSED]);
    await it.serveFor(DAY, inTurn(OPEN, CLOSED));
    expect(it.news()).toEqual([SWITCHING.replace('2', '5')]);
    await it.serveFor(3 * DAY, CLOSED);
    expect([it.news(), await it.rows()]).toEqual([
      [`robots.txt has settled on one file. ${NOW_CLOSED}`],
      [expect.stringMatching(/^Key URLs fail/)],
    ]);
  });

  test('a rollback, and the same deploy some days later, are plain changes', async () => {
    const it = await watching();
    await it.serveFor(2 * HOUR, CLOSED);
    await it.serveFor(3 * DAY, OPEN, CLOSED);
    expect(it.news()).toEqual([NOW_CLOSED, 'Fixed: the whole site is no longer blocked for Googlebot', NOW_CLOSED]);
  });

  test.each([
    () => `/sitemap.xml?t=${Date.now()}`,
    () => `/sitemap-${new Date().toISOString()}.xml`,
    () => `/${new Date().toISOString().slice(0, 10)}/sitemap.xml`,
    () => `/sitemap.xml?lang=en&v=${Date.now().toString(36)}`,
  ])('a Sitemap line that keeps changing is told as that, and hides no real change: %s', async (path) => {
    const file = (rules, host) => () => `${rules}Sitemap: https://${host}.example${path()}\n`;
    const it = await watching(file(OPEN, 'www1'));
    await it.wait(50 * HOUR);
    expect(it.news()).toEqual(['Sitemap lines changed', expect.stringContaining('keeps changing, like a time stamp')]);
    await it.serveFor(26 * HOUR, file(OPEN, 'www2'), file(CLOSED, 'www2'));
    expect(it.news()).toEqual(['Sitemap lines changed', NOW_CLOSED]);
    expect((await it.history(SITE)).files.length).toBeLessThanOrEqual(30);
  });

  test('each new numbered sitemap is a change', async () => {
    const numbered = [1, 2, 3, 4].map((number) => `${OPEN}Sitemap: /sitemap-${number}.xml`);
    const it = await watching(numbered[0]);
    await it.serveFor(HOUR, ...numbered);
    expect(it.news()).toEqual(Array(3).fill('Sitemap lines changed'));
  });
});

describe('failure that comes and goes', () => {
  const once = (answer) => inTurn(answer, ...Array(999).fill(OPEN));

  test('a 403 is no news once it is known to be a storage bucket’s', async () => {
    const it = await watching(403);
    const body = '<Error><Code>AccessDenied</Code></Error>';
    await it.serveFor(DAY, { status: 403, body, headers: { 'content-type': 'application/xml' } });
    expect([it.news(), await it.rows()]).toEqual([[], [expect.stringMatching(/^No robots.txt/)]]);
  });

  test('a blip every few days is not told', async () => {
    const it = await watching();
    await it.serveFor(2 * DAY, ...[503, 503, 403, 503, 404, 503].map(once));
    expect([it.news(), await it.rows()]).toEqual([[], ['No issues']]);
  });

  test.each([
    ['hourly', 3],
    ['daily', 30],
  ])('an unseen outage does not silence the next, checked %s', async (checkFrequency, calmDays) => {
    const it = await watching();
    await it.set({ checkFrequency });
    await it.serveFor(DAY, 503);
    await it.serveFor(calmDays * DAY, OPEN);
    await it.serveFor(DAY, 503);
    expect(it.news()).toEqual(['robots.txt returns 503', FIXED_503, 'robots.txt returns 503']);
  });

  test.each([
    ['in turn', inTurn(503, OPEN), 'returns 503', 1],
    ['at random', atRandom(5, 503, OPEN), 'returns 503', 3],
    ['mostly', atRandom(6, 503, 503, 503, OPEN), 'returns 503', 3],
    ['by refusing the connection', inTurn({ failure: 'refused' }, OPEN), 'is unreachable', 1],
    ['with a 403', atRandom(7, 403, OPEN), 'returns 403', 3],
    ['with no file', atRandom(8, 404, OPEN), 'returns 404', 3],
  ])('one of the servers fails %s for two weeks', async (_name, serves, words, most) => {
    const it = await watching();
    await it.serveFor(DAY, serves);
    expect(it.told.at(-1)).toBe(`shop.example: robots.txt ${words} on and off`);
    for (let week = 0; week < 2; week++) {
      await it.look(SITE);
      await it.wait(2 * DAY);
      it.jump(5 * DAY);
    }
    expect(it.news().length).toBeLessThanOrEqual(most);
    expect(await it.rows()).toEqual([`Unreliable: robots.txt ${words} on and off`]);
    await it.serveFor(3 * DAY, OPEN);
    expect([it.news(), await it.rows()]).toEqual([[], ['No issues']]);
  });

  test('hides neither a change nor an outage that stays', async () => {
    const it = await watching();
    await it.serveFor(DAY, inTurn(503, OPEN), inTurn(503, CLOSED));
    await it.serveFor(10 * HOUR, 503);
    expect(it.news()).toEqual(['robots.txt returns 503 on and off', NOW_CLOSED, 'robots.txt returns 503']);
    expect(await it.rows()).toEqual(['Outage: robots.txt returns 503']);
    await it.serveFor(2 * DAY, inTurn(CLOSED, 503, 503));
    expect(it.news()).toEqual([]);
  });

  test('a site without a file that wavers, and then stays behind a login, is at rest', async () => {
    const it = await watching(404);
    await it.serveFor(2 * DAY, inTurn(401, 404), 401);
    await it.look(SITE);
    expect([it.news(), await it.rows()]).toEqual([
      ['robots.txt returns 401 on and off', 'robots.txt was missing (404), and is now behind a login (401)'],
      ['robots.txt unknown: HTTP 401'],
    ]);
  });

  test('a tab that cannot reach a site proves nothing about it', async () => {
    const it = await watching();
    for (let time = 0; time < 6; time++) {
      it.serve(SITE, once(SILENT));
      await it.refresh(SITE);
      await it.wait(10 * MINUTE);
    }
    expect([it.news(), await it.rows()]).toEqual([[], ['No issues']]);
  });
});

describe('turns', () => {
  const STATES = [OPEN, 404, 401, PAGE];
  const pairs = STATES.flatMap((from) => STATES.filter((to) => to !== from).map((to) => [from, to]));

  test.each(pairs)('from %j to %j, and back, are each told once', async (from, to) => {
    const it = await watching(from);
    for (const answer of [to, from]) {
      await it.serveFor(5 * HOUR, answer);
      expect([it.news().length, it.icon]).toEqual([1, '/icons/16-marked.png']);
      await it.look(SITE);
    }
  });

  test.each([
    [[401, 404], 'robots.txt was behind a login (401), and is now missing (404), so nothing is blocked'],
    [[404, 401], 'robots.txt was missing (404), and is now behind a login (401)'],
    [[404, 503, 403], 'robots.txt was missing (404), and is now refused (403)'],
    [[404, ''], 'robots.txt was missing (404), and can now be read'],
    [[403, OPEN], 'robots.txt can now be read'],
    [[404, CLOSED], NOW_CLOSED],
    [[OPEN, 401, OPEN], FIXED_401],
    [[OPEN, 401, 503, OPEN], FIXED_503],
    [[OPEN, 404, 401], 'robots.txt returns 401'],
    [[OPEN, 404, 503], 'robots.txt returns 503'],
  ])('%j ends with: %s', async ([first, ...others], told) => {
    const it = await watching(first);
    await it.serveFor(5 * HOUR, ...others);
    const news = it.news();
    expect([news.length, news.at(-1), (await it.history(SITE)).events.at(-1)]).toEqual([others.length, told, told]);
  });

  test('one odd answer, another status of the same kind and a page that differs each time are none', async () => {
    const it = await watching(404);
    await it.serveFor(5 * HOUR, inTurn(401, ...Array(9).fill(404)), 410);
    expect(it.news()).toEqual([]);
    await it.serveFor(DAY, () => `${PAGE}${Date.now()}`);
    expect(it.news()).toEqual(['robots.txt was missing (410), and is now a web page']);
  });
});

describe('an import', () => {
  const exportOf = (records) =>
    new Blob([
      JSON.stringify({
        app: 'robots-inspector',
        format: 2,
        versions: [],
        drafts: [],
        events: [],
        keyUrls: [],
        ...records,
      }),
    ]);
  const watchesOf = (origins) => origins.map((origin) => ({ origin, unseenChangeAt: 0 }));
  const versionAt = (time, served) => ({
    origin: SITE,
    firstSeen: time,
    lastSeen: time + MINUTE,
    outcome: served === 503 ? { kind: 'server-error', status: 503 } : { ...found(''), bytes: btoa(served) },
  });
  const endingInOutage = (time, file) =>
    exportOf({
      watches: watchesOf([SITE]),
      versions: [versionAt(time, file), versionAt(time + 5 * MINUTE, 503)],
      events: [{ kind: 'outage', origin: SITE, at: time + 5 * MINUTE, cause: 503 }],
    });

  test('contacts no paused host, whether it brings the site or only the pause', async () => {
    const it = await watching();
    await it.set({ checkFrequency: 'never' });
    await it.wait(DAY);
    it.asked();
    const settings = { pausedHosts: ['shop.example', 'intranet.example'] };
    await it.importFile(
      exportOf({ settings, watches: watchesOf(['https://a.intranet.example', 'https://b.example']) }),
    );
    await it.wait(DAY);
    expect(new Set(it.requests)).toEqual(new Set(['https://b.example']));
  });

  test('stops at 2,000 sites, and names the others', async () => {
    const it = await watching();
    const said = await it.importFile(
      exportOf({ settings: { checkFrequency: 'never' }, watches: watchesOf(originsOf(2001)) }),
    );
    expect(said).toMatch(/1,999 watched sites.*2,000 watched sites is the limit.*site1999.example and \S+site2000/);
    expect(await it.rows()).toHaveLength(2000);
  });

  test('of a later history shows no outage, and hides no change', async () => {
    const it = await watching();
    await it.wait(30 * MINUTE);
    const said = await it.importFile(endingInOutage(Date.now() - 20 * MINUTE, CLOSED));
    expect(said).toContain(`Left out 3 versions or events of ${SITE}: this browser has its own history`);
    expect(await it.rows()).toEqual(['No issues']);
    await it.serveFor(HOUR, CLOSED);
    expect(it.news()).toEqual([NOW_CLOSED]);
  });

  test('of an earlier history ends its outage, and shows the change between the two', async () => {
    const it = await watching(CLOSED);
    const file = endingInOutage(Date.now() - 9 * DAY, OPEN);
    expect(await it.importFile(file)).toContain('changed between the file’s history and yours');
    expect(await it.importFile(file)).toBe('Imported, with no new site, version or draft.');
    expect([await it.rows(), await it.history(SITE)]).toMatchObject([
      [`Changed: ${NOW_CLOSED}`],
      { files: [OPEN, CLOSED], events: ['robots.txt returned 503', NOW_CLOSED] },
    ]);
  });

  test('into a new profile brings every kind of event, and tells none again', async () => {
    const before = await watching(401);
    const stamped = () => `${OPEN}Sitemap: /s.xml?t=${Date.now()}`;
    const serves = inTurn(OPEN, 503, CLOSED);
    await before.serveFor(DAY, 404, stamped, 500, OPEN, OPEN, serves);
    const file = await before.exportFile();
    const history = await before.history(SITE);
    const rows = await before.rows();
    const exported = JSON.parse(await file.text());
    expect(new Set(exported.events.map(({ kind }) => kind)).size).toBe(5);
    const now = Date.now();

    const after = await startBrowser();
    after.jump(now - Date.now() + HOUR);
    after.serve(SITE, serves);
    expect(await after.importFile(file)).not.toContain('Left out');
    expect(JSON.parse(await (await after.exportFile()).text()).events).toEqual(exported.events);
    await after.wait(DAY);
    expect([after.told, await after.rows(), (await after.history(SITE)).events]).toEqual([[], rows, history.events]);
  });

  test('of format 1 is compared with the first check', async () => {
    const it = await startBrowser();
    it.serve('https://example.com', CLOSED);
    await it.importFile(new Blob([readFileSync(new URL('../fixtures/export-format-1.json', import.meta.url))]));
    expect(it.told).toEqual([`example.com: ${NOW_CLOSED}`]);
  });
});

test('a format 2 database opens whole, and its outage goes on without a second word', async () => {
  const at = Date.UTC(2027, 0, 3);
  const stores = {
    watches: ['origin', { unseenChangeAt: at }],
    versions: [
      ['origin', 'firstSeen'],
      { firstSeen: at - DAY, lastSeen: at - HOUR, outcome: found(OPEN) },
      { firstSeen: at, lastSeen: at + HOUR, outcome: { kind: 'missing', status: 401 } },
    ],
    drafts: ['origin'],
    events: [['origin', 'at'], { kind: 'outage', at, cause: 401 }],
    keyUrls: ['origin'],
    checks: ['origin', { checkedAt: Date.UTC(2027, 0, 4), failures: 2, failingSince: at }],
  };
  const upgrade = (database) => {
    for (const [name, [keyPath, ...records]] of Object.entries(stores)) {
      const store = database.createObjectStore(name, { keyPath });
      for (const record of records) store.put({ origin: SITE, ...record });
    }
  };
  const it = await startBrowser(async () => (await openDB('user-data', 2, { upgrade })).close());
  it.serve(SITE, 401);
  await it.wait(DAY);
  expect([it.told, await it.rows()]).toEqual([[], ['Outage: robots.txt returns 401']]);
  it.serve(SITE, OPEN);
  await it.wait(4 * HOUR);
  expect(it.told).toEqual([`shop.example: ${FIXED_401}`]);
});

describe('a withheld file', () => {
  const FORM = '<!doctype html><html><title>Log in</title><input type="password">';
  const LOGIN = 'robots.txt is behind a login';
  const TO_LOGIN = { body: PAGE, redirectedTo: `${SITE}/wp-login.php` };
  const GATES = [
    ['a redirect to a login', TO_LOGIN, LOGIN],
    ['a redirect to a password form', { body: PAGE, redirectedTo: `${SITE}/?password-protected=login` }, LOGIN],
    ['a redirect to a login that answers 404', { status: 404, redirectedTo: `${SITE}/login` }, LOGIN],
    ['a password form with a changing token', () => `${FORM}${Date.now()}`, LOGIN],
    ['a bot check', { status: 403, headers: { 'cf-mitigated': 'challenge' } }, 'robots.txt is behind a bot check'],
  ];
  const factsOf = async (it) => (await it.product().watchCalls({}).boardRows())[0].facts;

  test.each(GATES)('%s is not seen, and the first file behind it is compared with nothing', async (_, gate, said) => {
    const it = await watching(gate);
    expect([it.news(), await it.rows()]).toEqual([[], [`robots.txt unknown: ${said}`]]);
    await it.serveFor(2 * HOUR, CLOSED);
    expect(it.news()).toEqual(['robots.txt can now be read: it blocks the whole site for Googlebot']);
  });

  test.each(GATES)('%s in front of a known file fails no key URL, and is no removal', async (_, gate, said) => {
    const it = await watching(CLOSED);
    await it.product().watchRequests['key-url']({ origin: SITE, path: '/a', bot: 'Googlebot', mustBe: 'blocked' });
    await it.serveFor(2 * DAY, gate);
    const { versions } = await it.product().readSite(SITE);
    expect([it.news(), await it.rows(), versions.map(({ status }) => status)]).toEqual([
      [said],
      [`Outage: ${said}`],
      ['file', 'withheld'],
    ]);
    expect(await factsOf(it)).toMatchObject({ keyUrls: ['unknown'], stances: undefined });
  });

  test('a plain web page gives no rules, and the same page behind a redirect to a login is withheld', async () => {
    const it = await watching(PAGE);
    expect(await it.rows()).toEqual(['No robots.txt: A web page in place of robots.txt']);
    expect(await factsOf(it)).toMatchObject({ keyUrls: ['holds'] });
    await it.serveFor(2 * HOUR, TO_LOGIN);
    expect(it.news()).toEqual(['robots.txt was a web page, and is now behind a login']);
  });

  test('the user’s copy fills the board’s columns, labelled, for as long as it is held', async () => {
    const it = await watching(TO_LOGIN);
    const { watchCalls, boardCells, BOARD_COLUMNS } = it.product();
    const listeners = [];
    let copy = { origin: SITE, outcome: found('User-agent: GPTBot\nDisallow: /'), suppliedBy: 'paste' };
    const { rows } = createBoard(signal(true), {
      compute: watchCalls({}),
      onChange: (listener) => listeners.push(listener),
      readOwnCopy: async () => copy,
      listDrafts: async () => [],
      listKeyUrls: async () => [],
    });
    await until(() => rows.value?.length > 0);
    const [row] = rows.value;
    expect([
      row.state,
      row.facts.keyUrls,
      boardCells(row)[BOARD_COLUMNS.indexOf('AI bots and key URLs judged by')],
    ]).toEqual(['not-shown', ['holds'], 'Your copy of robots.txt']);
    expect(row.facts.stances[0].state).not.toBe('allowed');
    expect((await it.history(SITE)).files).toEqual([PAGE]);

    copy = undefined;
    for (const listener of listeners) listener({ topic: 'own-copy', key: SITE });
    await until(() => !rows.value[0].facts.isByOwnCopy);
    expect(rows.value[0].facts.stances).toBeUndefined();
  });
});

describe('a round', () => {
  test('takes 200 sites a few at a time, and tells of many at once', async () => {
    const it = await watching(OPEN, originsOf(200));
    for (const origin of originsOf(7)) it.serve(origin, CLOSED);
    it.asked();
    await it.wait(HOUR);
    expect([it.asked(), it.mostInFlight, it.news()]).toEqual([200, 4, ['7 watched sites need a look']]);
  });

  test.each([0, 10])('takes a connection that goes after %i answers for no outage', async (answers) => {
    const it = await watching(OPEN, originsOf(30));
    it.asked();
    it.serveAll(() => (it.requests.length > answers ? SILENT : OPEN));
    await it.wait(HOUR + 5 * MINUTE);
    expect([it.news(), (await it.rows()).filter((row) => !['No response', 'No issues'].includes(row))]).toEqual([
      [],
      [],
    ]);
    it.serveAll(OPEN);
    it.serve('https://site29.example', SILENT);
    await it.wait(HOUR);
    expect(it.news()).toEqual(['site29.example: robots.txt is unreachable']);
  });

  test('takes neither a local site nor an earlier answer for a sign of being online', async () => {
    const it = await watching(OPEN, [...originsOf(6), 'http://dev.localhost']);
    for (const origin of originsOf(6)) it.serve(origin, SILENT);
    await it.wait(58.5 * MINUTE);
    await it.loadPage();
    await it.wait(2 * MINUTE);
    await it.loadPage('http://dev.localhost');
    expect(it.news()).toEqual([]);
    await it.loadPage();
    expect(it.news()).toEqual(['6 watched sites need a look']);
  });

  test.each([
    [1, 'No response from site0.example', 'site0.example: robots.txt is unreachable'],
    [30, 'No response from 30 watched sites', '30 watched sites need a look'],
  ])('tells of %i silent sites as a doubt, and as an outage once a page has loaded', async (amount, doubt, outage) => {
    const it = await watching(OPEN, originsOf(amount));
    it.serveAll(SILENT);
    await it.wait(HOUR + 10 * MINUTE);
    expect(it.news()).toEqual([]);
    await it.wait(20 * MINUTE);
    expect([it.news(), (await it.rows())[0]]).toEqual([[doubt], 'No response']);
    await it.loadPage();
    await it.wait(5 * HOUR);
    expect([it.news(), (await it.rows())[0]]).toEqual([[outage], 'Outage: robots.txt is unreachable']);
  });

  test('says and asks nothing while the browser knows that it is offline', async () => {
    const it = await watching();
    it.asked();
    navigator.onLine = false;
    await it.wait(6 * HOUR);
    expect([it.news(), it.asked()]).toEqual([[], 0]);
  });

  test('takes the silence of a lone local site for an outage', async () => {
    const it = await watching(OPEN, ['http://dev.localhost']);
    await it.serveFor(HOUR, SILENT);
    expect(it.news()).toEqual(['dev.localhost: robots.txt is unreachable']);
  });

  test('goes on where it was stopped', async () => {
    const it = await watching(OPEN, originsOf(20));
    it.serveAll(inTurn(...Array(8).fill(CLOSED), ...Array(4).fill(new Promise(() => {}))));
    await it.wait(HOUR);
    await it.startWorker();
    it.serveAll(CLOSED);
    it.asked();
    await it.wait(15 * MINUTE);
    expect([it.asked(), it.news()]).toEqual([12, ['20 watched sites need a look']]);
  });

  test('backs off from a failing host', async () => {
    const it = await watching();
    it.asked();
    const hours = [];
    for (let hour = 1; hour <= 12; hour++) {
      await it.serveFor(HOUR, 503);
      if (it.asked() > 0) hours.push(hour);
    }
    expect(hours).toEqual([1, 2, 4, 8, 12]);
  });

  test.each([
    ['15-minutes', 96],
    ['daily', 1],
    ['never', 0],
  ])('checked %s, a site gets %i requests a day', async (checkFrequency, requests) => {
    const it = await watching();
    await it.set({ checkFrequency });
    it.asked();
    await it.wait(DAY);
    expect(it.asked()).toBe(requests);
  });
});

test('whatever a site and the clock do, requests and notifications stay few, and what lasts is told and kept', async () => {
  const answer = fc.constantFrom(OPEN, blocking('a'), blocking('b'), 503, 401, 404, PAGE);
  const phase = fc.record({
    answers: fc.uniqueArray(answer, { minLength: 1, maxLength: 3 }),
    seed: fc.nat(),
    hours: fc.integer({ min: 1, max: 60 }),
    isStamped: fc.boolean(),
    jump: fc.constantFrom(0, 0, 0, 2 * DAY, 30 * DAY, -30 * DAY, -3 * HOUR),
    looks: fc.boolean(),
  });
  await fc.assert(
    fc.asyncProperty(fc.array(phase, { minLength: 1, maxLength: 4 }), fc.boolean(), async (phases, endsDown) => {
      const it = await watching(blocking('first'), [SITE], {});
      for (const { answers, seed, hours, isStamped, jump, looks } of phases) {
        const next = atRandom(seed, ...answers);
        const stamp = (served) => (isStamped && served.length ? `${served}\nSitemap: /s?t=${Date.now()}` : served);
        it.asked();
        it.jump(jump);
        await it.loadPage();
        await it.serveFor(hours * HOUR, () => stamp(next()));
        if (looks) await it.look(SITE);
        expect(it.asked()).toBeLessThanOrEqual(1.2 * hours + 8);
        // Each answer may be told, come back and prove a pattern. A stamp is told twice.
        const news = it.news();
        expect(news.length, news.join('\n')).toBeLessThanOrEqual(3 * answers.length + (isStamped ? 2 : 0));
      }
      await it.serveFor(5 * HOUR, CLOSED);
      expect(it.news()).toEqual([expect.stringMatching(/whole site (is now blocked )?for Googlebot/)]);
      if (endsDown) {
        await it.serveFor(30 * HOUR, 500);
        expect([it.news().at(-1), await it.rows()]).toEqual([
          'robots.txt returns 500',
          ['Outage: robots.txt returns 500'],
        ]);
      }
      const { files } = await it.history(SITE);
      expect([files[0], files.includes(CLOSED)]).toEqual([blocking('first'), true]);
    }),
    // A case takes too long to be shrunk.
    { ...runs(15), endOnFailure: true },
  );
});

test('a label outlasts a change and an export, and an import replaces none', async () => {
  const other = 'https://zoo.example';
  const labels = async (it) => (await it.product().listWatches()).map(({ label }) => label);
  const first = await watching(OPEN, [SITE, other]);
  await first.product().setWatchOptions([SITE, other], { label: 'Acme' });
  await first.serveFor(HOUR, CLOSED);
  const file = await first.exportFile();
  const second = await watching(OPEN, [SITE, other]);
  await second.product().setWatchOptions([other], { label: 'Zoo' });
  await second.importFile(file);
  expect(await labels(second)).toEqual(['Acme', 'Zoo']);
});
