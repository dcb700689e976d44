// Random weeks of a site's life, with the real worker and stores. What is expected comes from what the server sent.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { runs } from '../core/support';
import { DAY, HOUR, htmlPage, MINUTE } from './fake-browser';
import { atRandom, blocking, CLOSED, HOME, NOINDEX, OPEN, SITE, topicsOf, watching } from './watching';

const WEEK = 7 * DAY;
const FIRST = blocking('/first');

/** Each answer with the issues that it shows, or `unknown`. */
const FILES = [
  { serves: OPEN, issues: [] },
  { serves: blocking('/x'), issues: [] },
  { serves: () => `${OPEN}Sitemap: ${SITE}/s.xml?t=${Date.now()}`, issues: [] },
  // A lone 404 may be a deploy under way.
  { serves: 404, issues: [], passesTwice: true },
  { serves: `${OPEN}Noindex: /x`, issues: ['robots-error'] },
  { serves: CLOSED, issues: ['site-blocked'], blocksPages: true },
  { serves: 503, issues: ['robots-unreachable'], isUnread: true },
  { serves: 401, issues: [], isUnread: true, isUnknown: true },
];
const PAGES = [
  { serves: htmlPage(), issues: [] },
  { serves: NOINDEX, issues: ['noindex'] },
  { serves: 500, issues: ['server-error'], isUnread: true },
  { serves: 404, issues: ['not-found'], isUnread: true },
  { serves: 403, issues: [], isUnread: true, isUnknown: true },
];
const TARGETS = [
  { address: SITE, answers: FILES, suffix: '', checkedEvery: HOUR },
  { address: HOME, answers: PAGES, suffix: ' /', checkedEvery: HOUR },
  { address: `${SITE}/key`, answers: PAGES, suffix: ' /key', checkedEvery: DAY },
];
const isSevere = (name) => name !== 'robots-error';

/** Several answers stand for servers that take turns. */
const servers = (answers) => {
  const pick = fc.nat(answers.length - 1);
  return fc.oneof(
    fc.constant([0]),
    fc.tuple(pick),
    fc.tuple(pick),
    fc.uniqueArray(pick, { minLength: 2, maxLength: 3 }),
  );
};

const phase = fc.record({
  picks: fc.tuple(...TARGETS.map(({ answers }) => servers(answers))),
  seed: fc.nat(),
  hours: fc.oneof(fc.integer({ min: 1, max: 5 }), fc.integer({ min: 20, max: 55 })),
  /** The computer sleeps, or its clock is set. */
  jump: fc.constantFrom(0, 0, 0, 0, 0, 9 * HOUR, 3 * DAY, 30 * DAY, -30 * DAY, -3 * HOUR),
  restarts: fc.boolean(),
  looks: fc.boolean(),
});

function expectWithinLimits(told) {
  const lastAt = new Map();
  function expectGap(name, at, least) {
    expect(at - (lastAt.get(name) ?? Number.NEGATIVE_INFINITY), name).toBeGreaterThanOrEqual(least);
    lastAt.set(name, at);
  }
  for (const notification of told) {
    const { at, alerts } = notification;
    for (const topic of topicsOf(notification).filter((each) => each.startsWith('+')))
      expectGap(topic, at, isSevere(topic.slice(1)) ? DAY : WEEK);
    const [{ change }] = alerts;
    if (change) expectGap('a change', at, DAY);
    if (change?.isMinor) expectGap('a minor change', at, WEEK);
  }
}

test('what stays is notified in time, notifications keep to their limits and are true, and the board equals the evidence', async () => {
  await fc.assert(
    fc.asyncProperty(fc.array(phase, { minLength: 3, maxLength: 8 }), async (phases) => {
      const it = await watching({ robots: FIRST, paths: ['/', '/key'] });
      /** For each target, what it has sent, and how many notifications had gone before each. */
      const sent = TARGETS.map(({ answers }) => [
        { ...answers[0], told: 0 },
        { ...answers[0], told: 0 },
      ]);
      let sinceSetBack = 0;

      for (const { picks, seed, hours, jump, restarts, looks } of phases) {
        it.jump(jump);
        if (jump < 0) {
          expectWithinLimits(it.told.slice(sinceSetBack));
          sinceSetBack = it.told.length;
        }
        const start = Date.now();
        const firsts = sent.map(({ length }) => length);
        for (const [at, { address, answers }] of TARGETS.entries()) {
          const next = atRandom(seed + at, ...picks[at].map((pick) => answers[pick]));
          it.serve(address, () => {
            const answer = next();
            sent[at].push({ ...answer, at: Date.now(), told: it.told.length });
            return typeof answer.serves === 'function' ? answer.serves() : answer.serves;
          });
        }
        if (restarts) await it.startWorker();
        await it.loadPage();
        await it.wait(hours * HOUR + 2 * MINUTE);
        if (looks) await it.look(SITE);

        const [state, ...open] = await it.state();
        const arePagesBlocked = sent[0].slice(firsts[0] - 1).some(({ blocksPages }) => blocksPages);
        for (const [at, { answers, suffix, checkedEvery }] of TARGETS.entries()) {
          const [before, last] = sent[at].slice(-2);
          const checks = sent[at].slice(firsts[at]);
          const own = open.filter((name) => answers.some(({ issues }) => issues.some((id) => id + suffix === name)));
          const named = ({ issues }) => issues.map((id) => id + suffix);

          // Each target is checked as often as it should be, and no more than twice in a round.
          if (at === 0 || !arePagesBlocked)
            expect(checks.length).toBeGreaterThanOrEqual(Math.floor((hours * HOUR) / (checkedEvery + HOUR)));
          expect(checks.length).toBeLessThanOrEqual(2.5 * hours + 6);

          // Seen twice is open, a pass closes, and nothing is open that was never seen twice.
          if (before.serves === last.serves) {
            expect(own).toEqual(last.isUnread ? expect.arrayContaining(named(last)) : named(last));
            if (last.isUnknown) expect(state).not.toBe('ok');
          }
          if (!last.isUnread && !last.passesTwice && last.issues.length === 0) expect(own).toEqual([]);
          for (const name of own)
            expect(sent[at].filter((each) => named(each).includes(name)).length).toBeGreaterThan(1);

          // A severe issue that stays has been notified by its second check, or is waiting for a day to be up.
          if (picks[at].length > 1 || checks.length < 2) continue;
          for (const name of named(last).filter(isSevere)) {
            const about = it.told.filter((each) => topicsOf(each).some((topic) => topic.slice(1) === name));
            const opening = about.findLast((each) => topicsOf(each).includes(`+${name}`));
            expect(opening, name).toBeDefined();
            const isStanding = opening === about.at(-1);
            const earlier = about.findLast(
              (each) => each.at < start && it.told.indexOf(each) >= sinceSetBack && topicsOf(each).includes(`+${name}`),
            );
            const deadline = Math.max(checks[1].at, (earlier?.at ?? 0) + DAY) + MINUTE;
            const isChecked = at === 0 || !arePagesBlocked;
            if (!isStanding && isChecked) expect(Date.now(), name).toBeLessThan(deadline);
            if (isStanding && isChecked && it.told.indexOf(opening) >= checks[0].told)
              expect(opening.at, name).toBeLessThan(deadline);
          }
        }
        if (open.some(isSevere)) expect(state).toBe('critical');
        else if (open.length > 0) expect(state).toBe('low');
        else expect(['changed', 'unknown', 'ok']).toContain(state);
      }

      expectWithinLimits(it.told.slice(sinceSetBack));
      // Each notification agrees with the last answer before it.
      for (const [place, notification] of it.told.entries())
        for (const [at, { answers, suffix }] of TARGETS.entries()) {
          const last = sent[at].findLast(({ told }) => told <= place);
          for (const id of new Set(answers.flatMap(({ issues }) => issues))) {
            const topics = topicsOf(notification);
            if (topics.includes(`+${id}${suffix}`) && !last.isUnread) expect(last.issues).toContain(id);
            if (topics.includes(`-${id}${suffix}`)) expect(last.issues).not.toContain(id);
          }
        }
      expect((await it.history(SITE)).files[0]).toBe(FIRST);
    }),
    // A case takes too long to be shrunk.
    { ...runs(10), endOnFailure: true },
  );
});
