import { expect, onTestFailed, test } from 'vitest';
import { behindLogin, html, redirect, status } from '../../scripts/demo/server';
import { inEachBrowser, PASS_THROUGH_WORKER, startServiceWorker, testLiveUrl } from '../e2e/setup';
import { seededRandom } from '../harness/inputs';

const STEPS = Number(process.env.WALK_STEPS ?? 300);
const SEED = Number(process.env.WALK_SEED ?? 1);

const PATHS = ['/', '/a/1', '/b/2', '/noindex'];
const BOTS = ['Googlebot', 'GPTBot'];

/** Each file, with the plain model of what it means. */
const FILES = [
  { robots: 'User-agent: *\nDisallow: /a/', badge: (path) => (path.startsWith('/a/') ? '✕' : '✓') },
  {
    robots: 'User-agent: GPTBot\nDisallow: /\nUser-agent: *\nDisallow: /b/',
    badge: (path, bot) => (bot === 'GPTBot' || path.startsWith('/b/') ? '✕' : '✓'),
  },
  { robots: status(404), badge: () => '✓' },
  { robots: status(503), badge: () => 'ERR' },
];
const HEADLINES = { '✓': 'Allowed', '!': 'Noindex', '✕': 'Blocked', ERR: 'Server error' };

// The page keeps its noindex in step with its address, as a single-page app does.
const HEAD = `<meta name="robots"><script>
  const sync = () => document.querySelector('[name=robots]').content = location.pathname === '/noindex' ? 'noindex' : 'all';
  addEventListener('popstate', sync);
  if (location.pathname === '/noindex') sync();
</script>`;

const SITE = {
  '*': html(HEAD, '', { 'set-cookie': 'session=1' }),
  '/sw.js': PASS_THROUGH_WORKER,
  '/gone': status(404),
  '/members': behindLogin(html(), redirect('/login')),
  '/broken': (request) => request.socket.resetAndDestroy(),
  '/tidy': html("<script>history.replaceState(null, '', '/tidy')</script>", '', { 'x-robots-tag': 'noindex' }),
};

/** Pages that are not indexable, or do not load, each with whether browsing alone shows that. The popup always does. */
const HAZARDS = [
  { path: '/gone', isPlain: () => true },
  { path: '/members', isPlain: () => false },
  { path: '/broken', isPlain: (hasWorker) => !hasWorker },
  { path: '/tidy?utm=1', isPlain: (hasWorker) => !hasWorker },
];

inEachBrowser((it) => {
  test(`badge and popup follow the model for ${STEPS} steps`, { timeout: 60_000 + STEPS * 2000 }, async () => {
    const { extension, server } = it;
    const { pick, below } = seededRandom(SEED);
    const fileOn = new Map(
      FILES.slice(0, 3).map((file) => [server.site({ '/robots.txt': file.robots, ...SITE }), file]),
    );
    const anyUrl = () => new URL(pick([...fileOn.keys()]) + pick(PATHS));
    const withWorker = new Set();
    const tabs = [];
    let bot = BOTS[0];

    function expected({ visited }) {
      const { origin, pathname } = visited.at(-1);
      const badge = fileOn.get(origin).badge(pathname, bot);
      // Behind a service worker, only the live test is sure to show that the page did not load.
      if (badge === '✓' && pathname === '/broken')
        return bot === 'Googlebot' || !withWorker.has(origin) ? '?' : expect.toBeOneOf(['?', '✓']);
      const isKeptOut = pathname === '/noindex' || !PATHS.includes(pathname);
      return badge === '✓' && (pathname === '/gone' || (bot === 'Googlebot' && isKeptOut)) ? '!' : badge;
    }
    async function checkPopup(tab, refresh) {
      const popup = await extension.popup(tab);
      if (refresh) await popup.shows(/just now|ago/).then(() => popup.click('Refresh'));
      await popup.shows(`${HEADLINES[expected(tab)]} for ${bot}`);
      if (refresh) await popup.shows(/just now/);
      await popup.close();
    }

    const actions = {
      async open() {
        if (tabs.length >= 5) return;
        const url = anyUrl();
        tabs.push({ ...(await extension.open(url.href)), visited: [url] });
        // The driver sometimes misses Firefox's load event, and would wait half a minute for it.
        tabs.at(-1).page.setDefaultNavigationTimeout(6000);
      },
      async close(tab) {
        if (tabs.length > 1) await tabs.splice(tabs.indexOf(tab), 1)[0].page.close();
      },
      async navigate(tab) {
        const url = anyUrl();
        if (url.href !== tab.visited.at(-1).href) tab.visited.push(url);
        await tab.goto(url.href);
      },
      async pushState(tab) {
        tab.visited.push(new URL(pick(PATHS), tab.visited.at(-1)));
        await tab.page.evaluate(`history.pushState(null, '', '${tab.visited.at(-1)}'); sync()`);
      },
      async back(tab) {
        if (tab.visited.length === 1) return;
        tab.visited.pop();
        await tab.page.evaluate('setTimeout(() => history.back())');
        const address = () => tab.page.evaluate('document.readyState + location.href').catch(() => '');
        await expect.poll(address).toBe(`complete${tab.visited.at(-1)}`);
      },
      async switchBot() {
        bot = pick(BOTS);
        await extension.chooseBot(bot);
      },
      async changeFile(tab) {
        const { origin } = tab.visited.at(-1);
        fileOn.set(origin, pick(FILES));
        server.serve(origin, '/robots.txt', fileOn.get(origin).robots);
        await checkPopup(tab, true);
      },
      async serviceWorker(tab) {
        withWorker.add(tab.visited.at(-1).origin);
        await startServiceWorker(tab);
      },
      async hazard(tab) {
        const { path, isPlain } = pick(HAZARDS);
        const url = new URL(path, tab.visited.at(-1));
        tab.visited.push(url);
        await tab.page.evaluate(`setTimeout(() => location.assign('${url}'))`);
        const shown = () =>
          extension.api(({ tabs }, id) => tabs.get(id).then((each) => each.status + each.url), tab.tabId);
        await expect.poll(shown).toBe(`complete${url.origin}${url.pathname}`);
        if (isPlain(withWorker.has(url.origin))) await expect.poll(tab.badge, { message: path }).toBe(expected(tab));
        const popup = await extension.popup(tab);
        // GPTBot builds no index, so the popup offers it no such check.
        if (bot === 'Googlebot') await testLiveUrl(popup);
        await expect.poll(tab.badge, { message: `${path} with the popup` }).toEqual(expected(tab));
        await extension.closePopup();
        // The walk does not go back to it, since the browser may or may not load it again.
        tab.visited = [anyUrl()];
        await tab.goto(tab.visited[0].href);
      },
      stopWorker: () => extension.stopWorker(),
      popup: (tab) => checkPopup(tab, false),
    };

    await actions.open();
    const names = [...Object.keys(actions), 'navigate', 'navigate', 'pushState', 'hazard'];
    const trail = [];
    onTestFailed(() => console.error(`The last steps: ${trail.slice(-6).join(' ')}`));
    for (let step = 0; step < STEPS; step++) {
      const name = pick(names);
      const at = below(tabs.length);
      trail.push(`${step}:${name}(${at})`);
      await tabs[at].page.bringToFront();
      await actions[name](tabs[at]);
      await expect.poll(() => Promise.all(tabs.map((tab) => tab.badge()))).toEqual(tabs.map(expected));
    }
  });
});
