import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { runRound } from '../../src/background/watching/check-round';
import { fileFacts, siteRow } from '../../src/core/sites/board';
import { describeEvent, notificationFor, silenceNotification } from '../../src/core/sites/event-wording';
import { seenUpTo } from '../../src/core/sites/events';
import { versionsAround } from '../../src/core/sites/history';
import { updateFromFetch } from '../../src/core/sites/record-fetch';
import { dueAt, isDue, neverChecked, RETRY_WHEN_OFFLINE_MS, silentAt } from '../../src/core/sites/schedule';
import { atOnce } from '../../src/core/steps';
import { found, ORIGIN, runs, snapshotOf } from '../core/support';

const HOUR = 3_600_000;
const OPEN = 'User-agent: *\nDisallow: /cart\n';
const CLOSED = 'User-agent: *\nDisallow: /\n';
const DOWN = { kind: 'server-error', status: 503 };
const REFUSED = { kind: 'missing', status: 403 };
const GONE = { kind: 'missing', status: 404 };
const SILENT = { kind: 'unreachable', failure: 'dns' };

/** Watched sites, with the real round and the real decisions, on a clock and a network that the test controls. */
function agency(amount = 1, first = OPEN, originAt = (at) => `https://site${at}.example`) {
  const it = { now: 1e12, told: [], requests: 0, inFlight: 0, mostInFlight: 0, stopAfter: Number.POSITIVE_INFINITY };
  const sites = Array.from({ length: amount }, (_, at) => {
    const origin = originAt(at);
    return {
      watch: { origin, unseenChangeAt: 0 },
      check: neverChecked(origin),
      versions: [],
      events: [],
      serves: first,
    };
  });
  const siteAt = (origin) => sites.find(({ watch }) => watch.origin === origin);
  const upsert = (records, record, key) =>
    [...records.filter((each) => each[key] !== record[key]), record].sort((a, b) => a[key] - b[key]);
  const sources = {
    now: () => it.now,
    pause: async (ms) => Object.assign(it, { now: it.now + ms }),
    hasHeardSince: (time) => it.heardAt > time,
    async fetch({ origin }) {
      if (it.requests++ >= it.stopAfter) throw new Error('stopped');
      it.mostInFlight = Math.max(it.mostInFlight, ++it.inFlight);
      await null;
      it.inFlight--;
      const { serves } = siteAt(origin);
      const answer = typeof serves === 'function' ? serves() : serves;
      return { ...snapshotOf(typeof answer === 'string' ? found(answer) : answer, origin), fetchedAt: ++it.now };
    },
    async record(snapshot, isOnline) {
      const site = siteAt(snapshot.origin);
      const update = atOnce(updateFromFetch(site, snapshot, isOnline));
      if (!update) return false;
      site.check = update.check;
      site.keyUrls ??= update.defaultKeyUrls;
      site.versions = upsert(site.versions, update.version, 'firstSeen').filter(
        (each) => !update.surplus.includes(each),
      );
      for (const event of update.events) {
        if (!site.events.some(({ at }) => at === event.at)) site.watch.unseenChangeAt ||= event.at;
        site.events = upsert(site.events, event, 'at');
      }
      return update.check.isWanted === true;
    },
    async putOff(origins, changes) {
      for (const site of origins.map(siteAt)) site.check = { ...site.check, ...changes };
    },
    tellOfSilence: async (origins) => it.told.push(silenceNotification(origins).title),
  };
  async function round(afterMs = HOUR) {
    it.now += afterMs;
    const checks = sites.map(({ check }) => check);
    const due = checks.filter((check) => isDue(check, 'hourly', it.now, it.heardAt > silentAt(check)));
    await runRound(
      due,
      checks.filter((check) => !due.includes(check)),
      sources,
    );
    const untold = sites.flatMap(({ events }) => events.filter(({ isUntold }) => isUntold));
    if (untold.length > 0) it.told.push(notificationFor(untold).title.replace('site0.example: ', ''));
    for (const event of untold) event.isUntold = undefined;
  }
  /** The first site serves each in turn, a day apart so that no back-off skips one. */
  async function goThrough(...answers) {
    for (const answer of answers) {
      sites[0].serves = answer;
      await round(24 * HOUR);
    }
  }
  return Object.assign(it, { sites, site: sites[0], round, goThrough });
}

const stateOf = ({ watch, check, events, versions }) =>
  siteRow(watch, check, events, fileFacts(versions.at(-1), [])).state;

const textOf = ({ outcome }) => new TextDecoder().decode(outcome.bytes);

describe('alerts', () => {
  test.each([
    [CLOSED, 'Googlebot is now blocked everywhere'],
    [`${OPEN}Disallow: /$`, '1 key URL is blocked'],
    [`${OPEN}User-agent: GPTBot\nDisallow: /`, 'Some URLs are newly blocked for GPTBot'],
    [`${OPEN}Sitemap: /s.xml`, 'Sitemap lines changed'],
    [DOWN, 'robots.txt answers 503'],
    [REFUSED, 'robots.txt answers 403'],
    ['<!doctype html><html>', 'robots.txt is a web page'],
    [{ kind: 'unreachable', failure: 'refused' }, 'robots.txt is unreachable'],
    [GONE, 'robots.txt is gone (404), so nothing is blocked'],
  ])('%j is told once', async (answer, told) => {
    const it = agency();
    await it.goThrough(OPEN, answer, answer, answer);
    expect(it.told).toEqual([told]);
  });

  test('what only may be blocked is not told as certain', async () => {
    const it = agency();
    const file = (forOne, forOther) => `User-agent: GPTBot\n${forOne}\nUser-agent: CCBot\nAllow: /x\n${forOther}`;
    await it.goThrough(file('Disallow: /a', ''), file('Disallow:', 'Disalow: /b'));
    expect(it.told).toEqual(['Some URLs are newly allowed for GPTBot']);
  });

  test('a timestamp, an order and a needless rule are not told, and push no version out', async () => {
    const it = agency();
    const stamped = (text) => Array.from({ length: 60 }, (_, at) => `# generated ${at}\n${text}`);
    await it.goThrough(...stamped(OPEN), `${OPEN}Disallow: /cart/x`, ...stamped(CLOSED));
    expect(it.told).toEqual(['Googlebot is now blocked everywhere']);
    const { before, after } = versionsAround(it.site.versions, it.site.watch.unseenChangeAt);
    expect([textOf(before), textOf(after)]).toEqual([`# generated 0\n${OPEN}`, `# generated 59\n${CLOSED}`]);
    expect(it.site.versions.length).toBeLessThan(30);
  });

  test('all since the last look is one span, across an outage', async () => {
    const it = agency();
    const both = `${OPEN}Disallow: /products/\nDisallow: /drafts/`;
    await it.goThrough(OPEN, `${OPEN}Disallow: /products/`, DOWN, both);
    const { watch, versions, events } = it.site;
    expect(Object.values(versionsAround(versions, watch.unseenChangeAt)).map(textOf)).toEqual([OPEN, both]);
    expect(events.map(({ kind, endedAt }) => [kind, endedAt > 0])).toEqual([
      ['change', false],
      ['outage', true],
      ['change', false],
    ]);
    expect(seenUpTo(watch, events, events[1].at).unseenChangeAt).toBe(events[2].at);
  });

  test('a 403 between two equal files is an outage and no change', async () => {
    const it = agency();
    await it.goThrough(OPEN, ...Array(60).fill([REFUSED, OPEN]).flat());
    expect([it.told, it.site.events.some(({ kind }) => kind === 'change')]).toEqual([
      ['robots.txt answers 403'],
      false,
    ]);
    expect(it.site.versions[0].firstSeen).toBeLessThan(1e12 + 25 * HOUR);
  });

  test('a file that was gone and now fails is told again, once', async () => {
    const it = agency();
    await it.goThrough(OPEN, GONE, DOWN, DOWN, GONE, DOWN);
    expect(it.told).toEqual(['robots.txt is gone (404), so nothing is blocked', 'robots.txt answers 503']);
    expect(it.site.events.map(({ cause, endedAt }) => [cause, endedAt > 0])).toEqual([
      [404, true],
      [503, true],
      [404, true],
      [503, false],
    ]);
  });

  test('a file that stays gone for a day was removed, and its return is a change', async () => {
    const it = agency();
    await it.goThrough(OPEN, GONE);
    await it.round();
    expect(stateOf(it.site)).toBe('outage');
    it.site.watch.unseenChangeAt = 0;
    await it.goThrough(GONE, GONE);
    const { events, versions, check } = it.site;
    expect([stateOf(it.site), check.failures, events.map(describeEvent)]).toEqual([
      'no-file',
      0,
      ['robots.txt was removed, so nothing is blocked'],
    ]);
    expect(versionsAround(versions, events[0].at)).toEqual({ before: versions[0], after: versions[1] });
    await it.goThrough(OPEN);
    expect(it.told).toEqual([
      'robots.txt is gone (404), so nothing is blocked',
      expect.stringMatching(/^Some URLs are newly blocked/),
    ]);
  });

  test('a removal that no second try had confirmed is told', async () => {
    const it = agency();
    await it.goThrough(OPEN);
    it.stopAfter = it.requests + 1;
    await expect(it.goThrough(GONE)).rejects.toThrow('stopped');
    it.stopAfter = Number.POSITIVE_INFINITY;
    await it.goThrough(GONE, GONE);
    expect(it.told).toEqual(['robots.txt was removed, so nothing is blocked']);
  });

  test('an outage names its present cause', async () => {
    const it = agency();
    await it.goThrough(OPEN, GONE, REFUSED);
    expect([it.told.length, it.site.events.map(describeEvent)]).toEqual([1, ['robots.txt answers 403']]);
  });

  test('a site that comes out of an outage closed is told, though we had seen no file', async () => {
    const it = agency();
    await it.goThrough(DOWN, CLOSED);
    expect(it.told).toEqual(['robots.txt answers 503', 'robots.txt can now be read: it blocks Googlebot everywhere']);
  });

  test('one failed try is no outage', async () => {
    const it = agency();
    const answers = [DOWN, OPEN];
    await it.goThrough(OPEN, () => answers.shift());
    expect([answers, it.site.events]).toEqual([[], []]);
  });

  test('a site that never had a file is in no outage, and its first one is a change', async () => {
    const it = agency();
    await it.goThrough(GONE, GONE, CLOSED);
    expect(it.told).toEqual(['Googlebot is now blocked everywhere']);
  });

  test('a file behind a login is never taken for an empty one', async () => {
    const it = agency();
    await it.goThrough(REFUSED, OPEN);
    expect(it.told).toEqual(['robots.txt can now be read']);
  });

  test('every change of meaning is told exactly once, whatever comes between', async () => {
    const meanings = [OPEN, CLOSED, `${OPEN}Disallow: /a`];
    const step = fc.oneof(fc.tuple(fc.nat(2), fc.nat(3)), fc.constantFrom(DOWN, REFUSED, SILENT));
    await fc.assert(
      fc.asyncProperty(fc.array(step, { maxLength: 15 }), async (steps) => {
        const it = agency();
        await it.goThrough(OPEN, ...steps.map((each) => (each.kind ? each : `# ${each[1]}\n${meanings[each[0]]}`)));
        const files = [0, ...steps.filter((each) => !each.kind).map(([meaning]) => meaning)];
        const changes = files.filter((meaning, at) => at > 0 && meaning !== files[at - 1]).length;
        expect(it.told.filter((title) => !title.startsWith('robots.txt'))).toHaveLength(changes);
      }),
      runs(60),
    );
  });
});

describe('a round', () => {
  test('takes 500 sites a few at a time, and tells of many at once', async () => {
    const it = agency(500);
    await it.round();
    for (const site of it.sites.slice(0, 7)) site.serves = CLOSED;
    await it.round();
    expect([it.requests, it.mostInFlight, it.told]).toEqual([1000, 4, ['7 watched sites need a look']]);
  });

  test.each([0, 10])('takes a connection that goes after %i answers for no outage', async (answers) => {
    const it = agency(30);
    await it.round();
    const goneAt = it.requests + answers;
    for (const site of it.sites) site.serves = () => (it.requests > goneAt ? SILENT : OPEN);
    await it.round();
    await it.round(RETRY_WHEN_OFFLINE_MS);
    expect([it.told, it.sites.flatMap(({ versions }) => versions).length]).toEqual([[], 30]);
    for (const site of it.sites) site.serves = OPEN;
    it.sites[29].serves = SILENT;
    await it.round(RETRY_WHEN_OFFLINE_MS);
    expect(it.told).toEqual(['site29.example: robots.txt is unreachable']);
  });

  test('takes neither a local site nor an earlier answer for a sign of being online', async () => {
    const it = agency(7, OPEN, (at) => (at === 6 ? 'http://dev.localhost' : `https://site${at}.example`));
    await it.round();
    for (const site of it.sites.slice(0, 6)) site.serves = SILENT;
    it.heardAt = it.now + HOUR;
    await it.round();
    expect(it.told).toEqual([]);
    it.heardAt = it.now + RETRY_WHEN_OFFLINE_MS;
    await it.round(RETRY_WHEN_OFFLINE_MS);
    expect(it.told).toEqual(['6 watched sites need a look']);
  });

  test.each([
    [1, 'No answer from site0.example', 'robots.txt is unreachable'],
    [30, 'No answer from 30 watched sites', '30 watched sites need a look'],
  ])('tells of %i silent sites as a doubt, and as an outage once a page has loaded', async (amount, doubt, outage) => {
    const it = agency(amount);
    await it.round();
    for (const site of it.sites) site.serves = SILENT;
    await it.round();
    const toldByTry = [];
    for (let retry = 0; retry < 5; retry++) {
      await it.round(RETRY_WHEN_OFFLINE_MS);
      toldByTry.push(it.told.length);
    }
    expect([toldByTry, stateOf(it.site), it.site.events]).toEqual([[0, 0, 1, 1, 1], 'no-answer', []]);
    it.heardAt = it.now + 1000;
    await it.round(1000);
    for (let retry = 0; retry < 5; retry++) await it.round();
    expect([it.told, stateOf(it.site)]).toEqual([[doubt, outage], 'outage']);
  });

  test('says nothing while the browser knows that it is offline', async () => {
    const it = agency();
    await it.goThrough(OPEN, ...Array(6).fill({ kind: 'unreachable', failure: 'offline' }), SILENT, OPEN);
    expect([it.told, it.site.versions.length]).toEqual([[], 1]);
  });

  test('takes the silence of a lone local site for an outage', async () => {
    const it = agency(1, OPEN, () => 'http://dev.localhost');
    await it.goThrough(OPEN, SILENT);
    expect(it.told).toEqual(['dev.localhost: robots.txt is unreachable']);
  });

  test('goes on where it was stopped', async () => {
    const it = agency(20);
    await it.round();
    for (const site of it.sites) site.serves = CLOSED;
    it.stopAfter = it.requests + 8;
    await expect(it.round()).rejects.toThrow('stopped');
    await expect.poll(() => it.sites.flatMap(({ events }) => events).length).toBe(8);
    Object.assign(it, { stopAfter: Number.POSITIVE_INFINITY, requests: 0 });
    await it.round(30_000);
    expect([it.requests, it.told]).toEqual([12, ['20 watched sites need a look']]);
  });

  test('backs off from a failing host', async () => {
    const it = agency();
    await it.round();
    it.site.serves = DOWN;
    const asked = [];
    for (let hour = 1; hour <= 12; hour++) {
      const before = it.requests;
      await it.round();
      if (it.requests > before) asked.push(hour);
    }
    expect(asked).toEqual([1, 2, 4, 8, 12]);
  });

  test.each([
    [{}, 'never', Number.POSITIVE_INFINITY],
    [{ isWanted: true }, 'never', 0],
    [{}, '15-minutes', 100 + HOUR / 4],
    [{ checkedAt: 9e12 }, 'daily', 0],
    [{ failures: 9 }, 'daily', 100 + 24 * HOUR],
  ])('%j, checked %s, is due at %d', (state, frequency, time) => {
    expect(dueAt({ ...neverChecked(ORIGIN), checkedAt: 100, ...state }, frequency, 1000)).toBe(time);
  });
});
