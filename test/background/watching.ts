// A browser that watches a site, and the things that its tests serve.
import fc from 'fast-check';
import { afterEach, vi } from 'vitest';
import { plainText } from '../../src/core/text/sentence';
import { HOUR, htmlPage, MINUTE, startBrowser } from './fake-browser';

export const SITE = 'https://shop.example';
export const HOME = `${SITE}/`;
export const OPEN = 'User-agent: *\nDisallow: /cart\n';
export const CLOSED = 'User-agent: *\nDisallow: /\n';
export const WEB_PAGE = '<!doctype html><html>';
export const SILENT = { failure: 'dns' };
export const NOINDEX = htmlPage('<meta name="robots" content="noindex">');

export const blocking = (...paths) => OPEN + paths.map((path) => `Disallow: ${path}\n`).join('');
export const allowed = (path) => ({ path, mustBe: 'allowed', bots: ['Googlebot'] });
export const originsOf = (amount) => Array.from({ length: amount }, (_, at) => `https://site${at}.example`);

export function inTurn(...answers) {
  let turn = 0;
  return () => answers[turn++ % answers.length];
}

export function atRandom(seed, ...answers) {
  const picks = fc.sample(fc.noBias(fc.nat(answers.length - 1)), { seed, numRuns: 2000 });
  return inTurn(...picks.map((pick) => answers[pick]));
}

const nameOf = ({ id, target }) => (target.startsWith('/') ? `${id} ${target}` : id);

/** What a notification is about: `+noindex /` for an issue that opened, `-noindex /` for its fix, or a change's words. */
export const topicsOf = ({ alerts }) =>
  alerts.flatMap(({ opened, fixed, change }) => [
    ...opened.map((issue) => `+${nameOf(issue)}`),
    ...fixed.map((issue) => `-${nameOf(issue)}`),
    ...(change ? [plainText(change.words)] : []),
  ]);

export function withHelpers(browser, origins = [SITE]) {
  return Object.assign(browser, {
    serveAll: (serves) => origins.map((origin) => browser.serve(origin, serves)),
    /** Serves each answer as robots.txt, for this long. */
    async serveFor(ms, ...answers) {
      for (const answer of answers) await browser.serveAt(origins[0], ms, answer);
    },
    async serveAt(address, ms, answer) {
      browser.serve(address, answer);
      await browser.wait(ms);
    },
    /** The topics of the notifications since it was last asked. */
    news: () => browser.told.splice(0).flatMap(topicsOf),
    /** The same notifications, in their words. */
    words: () => browser.told.splice(0).map(({ title, message }) => `${title}\n${message}`),
    asked: () => browser.requests.splice(0).length,
    pagesAsked: () => browser.pageRequests.splice(0),
    /** The first row's state, and then its open issues. */
    async state() {
      const [{ state, issues }] = await browser.board();
      const open = issues.issues.filter(
        ({ spells, isIntended, isFromDraft }) => !spells.at(-1).to && !isIntended && !isFromDraft,
      );
      return [state, ...open.map(nameOf).sort()];
    },
    row: async () => (await browser.rows())[0],
  });
}

/** It has watched for two hours. Pages take much of a round, so tests of the file alone skip them. */
export async function watching({
  robots = OPEN,
  home = htmlPage(),
  paths = [],
  origins = [SITE],
  skipsPages = false,
} = {}) {
  const browser = withHelpers(await startBrowser(), origins);
  browser.serveAll(robots);
  browser.serve(HOME, home);
  if (paths.length > 0) await browser.product().changeKeyUrls(SITE, [], () => paths.map(allowed));
  await browser.product().startWatching(origins);
  if (skipsPages) await browser.product().setWatchOptions(origins, { skipsPages });
  await browser.watch([]);
  await browser.wait(2 * HOUR + MINUTE);
  return browser;
}

export const watchingFile = (robots = OPEN, origins = [SITE]) => watching({ robots, origins, skipsPages: true });

afterEach(() => {
  vi.useRealTimers();
  vi.restoreAllMocks();
});
