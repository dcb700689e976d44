import { expect, test } from 'vitest';
import { behindLogin, handlerOf, html, redirect, status, text } from '../../scripts/demo/server';
import {
  ageCopy,
  cachedOrigins,
  capture,
  inFirstBrowser,
  openRows,
  PASS_THROUGH_WORKER,
  RULES,
  startServiceWorker,
  testLiveUrl,
} from './setup';

const NOINDEX = '<meta name="robots" content="noindex">';
const CHALLENGE = status(403, { 'cf-mitigated': 'challenge' });
const canonical = (href) => `<link rel="canonical" href="${href}">`;
/** By a header: the cookie that a script sets may reach the browser after the next page's request. */
const SIGN_IN = html('', '', { 'set-cookie': 'session=1; SameSite=Strict' });

inFirstBrowser((it) => {
  async function visit(routes, path = '/page') {
    const site = it.server.site({ '/robots.txt': RULES, ...routes });
    return { site, tab: await it.extension.open(site + path) };
  }
  async function signedIn(routes) {
    const { site, tab } = await visit({ '/login': SIGN_IN, ...routes }, '/login');
    await tab.goto(`${site}/page`);
    return { site, tab };
  }
  const reload = (tab) => tab.page.reload({ timeout: 5000 }).catch(() => {});
  async function expectRow(tab, told, badge) {
    const popup = await it.extension.popup(tab);
    await testLiveUrl(popup);
    await popup.shows(told, '.facts');
    await expect.poll(tab.badge).toBe(badge);
    return popup;
  }
  const requestsTo = (site, path) =>
    it.server.requests.filter((each) => site.includes(`//${each.host}:`) && each.path === path);

  test('a page behind a cookie: the stranger carries none, and the login serves only robots.txt', async () => {
    const elsewhere = it.server.site(RULES);
    const { site, tab } = await signedIn({
      '/page': behindLogin(html(), redirect('/login')),
      '/robots.txt': behindLogin('User-agent: *\nDisallow: /page', redirect('/login')),
    });
    const popup = await expectRow(tab, 'Login required 302 → /login', '!');
    expect(requestsTo(site, '/page').map(({ headers }) => headers.cookie)).toEqual(['session=1', undefined]);
    await popup.shows('This robots.txt is unknown: it is behind a login');
    await popup.click('Read it with my login');
    await popup.shows(/Login required for Googlebot.*as you see it.*Blocked for Googlebot.*Disallow: \/page/);
    expect(await capture(popup, 'Copy report')).toMatch(/Unknown for[\s\S]*as you see it.*Blocked/);

    it.server.serve(site, '/robots.txt', redirect(`${elsewhere}/file`));
    await popup.click('Read it with my login');
    await popup.shows('your login is sent to no other URL');
    expect(requestsTo(elsewhere, '/file').filter(({ headers }) => headers.cookie)).toEqual([]);
  });

  test('a login form that answers 200 in place of the page is no green, and a login box beside it is', async () => {
    const form = '<form><input type=PASSWORD></form>';
    const page = (body) => html('', body);
    const { site, tab } = await signedIn({
      '/page': behindLogin(page('Your orders'), page(`${form}<script>/* ${'code '.repeat(300)} */</script>`)),
      '/open': behindLogin(page('Hats'), page(`${form}${'Hats '.repeat(300)}`)),
    });
    await expectRow(tab, 'Login required Shows a login form', '!');
    await tab.goto(`${site}/open`);
    await expectRow(tab, 'Indexable', '✓');
  });

  test('a bot check is unknown, and a pasted file is labelled and never the crawler’s', async () => {
    const { site, tab } = await signedIn({ '/page': behindLogin(html(), CHALLENGE) });
    const popup = await expectRow(tab, 'Status Unknown Is behind a bot check', '?');
    it.server.serve(site, '/robots.txt', CHALLENGE);
    await popup.click('Refresh');
    await popup.shows(/Unknown for Googlebot.*a bot check stands in front of it/);
    await popup.click('Paste the file');
    await popup.fill('textarea', 'User-agent: *\nDisallow: /hushed');
    await popup.click('Use this file');
    await popup.shows('as you see it, pasted');
    const again = await it.extension.popup(tab);
    await again.click('File', '[role=tab]');
    await again.shows(/Unknown for Googlebot.*as you see it.*\/hushed/);
    expect(
      (await it.extension.inStore('cache', 'snapshots', (records, key) => records.get(key), site)).outcome.kind,
    ).toBe('unreachable');
  });

  test('behind a service worker, a reload brings today’s status and headers', async () => {
    const { site, tab } = await visit({ '/sw.js': PASS_THROUGH_WORKER });
    await startServiceWorker(tab);
    it.server.serve(site, '/page', status(404, { 'x-robots-tag': 'noindex' }));
    await reload(tab);
    await expect.poll(tab.title).toContain('returns 404');
    const popup = await expectRow(tab, 'Not found (404) Returns 404', '!');
    await openRows(popup, 'Indexing');
    await popup.shows('noindex X-Robots-Tag header');
  });

  test('a header that only the cache still has is doubted, and then cleared', async () => {
    const fresh = { etag: '"1"', 'cache-control': 'no-cache' };
    const { site, tab } = await visit({ '/page': html('', '', { ...fresh, 'x-robots-tag': 'noindex' }) });
    it.server.serve(site, '/page', (request, response) =>
      (request.headers['if-none-match'] ? status(304, fresh) : html('', '', fresh))(request, response),
    );
    await reload(tab);
    await expect.poll(tab.title).toContain('as the browser had cached it');
    const popup = await expectRow(tab, 'Indexable', '✓');
    await openRows(popup, 'Indexing');
    await popup.shows('X-Robots-Tag none noindex', 'table');
  });

  test('a page that strips its query keeps its headers and the hop that led to it', async () => {
    const { tab } = await visit(
      {
        '/private/out': redirect('/page?utm=1', 301, { 'x-robots-tag': 'noindex' }),
        '/page': html('<script>history.replaceState(null, "", "/page")</script>', '', { 'x-robots-tag': 'noindex' }),
      },
      '/private/out',
    );
    await expect.poll(tab.title).toContain('noindex (X-Robots-Tag header)');
    const popup = await it.extension.popup(tab);
    await openRows(popup, 'Status');
    await popup.shows(/cannot follow.*301 with X-Robots-Tag: noindex/);
  });

  test('in-page navigation takes neither an earlier visit’s 404 nor the last route’s canonical', async () => {
    const { site, tab } = await visit(
      { '/next': status(404), '/page': html(canonical('/page'), '<img src="/a.png">') },
      '/next',
    );
    await expect.poll(tab.badge).toBe('!');
    it.server.serve(site, '/next', html(canonical('/next')));
    await tab.goto(`${site}/page`);
    await tab.page.evaluate("history.pushState(null, '', '/next')");
    const popup = await expectRow(tab, 'Indexable', '✓');
    await openRows(popup, 'Canonical', 'Resources');
    await popup.click('Check scripts');
    await popup.shows(/This page link tag.*from an earlier route.*image, loaded for an earlier route/);
  });

  test('a reload that fails is unknown, and a redirect loop is amber', async () => {
    const { site, tab } = await visit({ '/a': redirect('/b'), '/b': redirect('/a') });
    await expect.poll(tab.badge).toBe('✓');
    it.server.serve(site, '/page', (request) => request.socket.resetAndDestroy());
    await tab.page.evaluate('setTimeout(() => location.reload())');
    await expect.poll(tab.title).toContain('Unknown: the URL did not load');
    // The driver would wait for a load that never comes.
    await it.extension.api(({ tabs }, id, url) => tabs.update(id, { url }), tab.tabId, `${site}/a`);
    await expect.poll(tab.title).toContain('Redirect loop');
    const popup = await expectRow(tab, 'Redirect loop Redirects without end', '!');
    await openRows(popup, 'Status');
    await popup.shows(/Redirects that led here Allowed 302 \S+\/a Allowed 302 \S+\/b/);
  });

  test('a query, a token, a form, a paused host and the option each wait for a click', async () => {
    const { site, tab } = await visit(
      { '/form': html('', '<form method="post" action="/posted"></form>') },
      '/page?a=1',
    );
    async function waitsForClick(path, reason) {
      const popup = await it.extension.popup(tab);
      await expect.poll(() => popup.run((win) => win.document.querySelector('.strip button').title)).toContain(reason);
      await popup.click('Refresh');
      await popup.shows('just now');
      await popup.shows('From this tab', '.strip[aria-busy=false]');
      expect(it.server.hits(site, path)).toBe(1);
      await popup.click('Test live URL');
      await popup.shows('Indexable');
      expect(it.server.hits(site, path)).toBe(2);
      await popup.close();
    }
    await waitsForClick('/page', 'query');
    const token = `/unsubscribe/${'3f'.repeat(16)}`;
    it.server.serve(site, token, html(canonical(token)));
    await tab.goto(site + token);
    await waitsForClick(token, 'secret');
    await tab.goto(`${site}/form`);
    await Promise.all([
      tab.page.waitForNavigation(),
      tab.page.evaluate('setTimeout(() => document.forms[0].submit())'),
    ]);
    await waitsForClick('/posted', 'form');
    await it.extension.api(({ storage }) => storage.local.set({ pausedHosts: ['localhost'] }));
    await tab.goto(`${site}/paused`);
    await waitsForClick('/paused', 'paused');
    await it.extension.api(({ storage }) => storage.sync.set({ pageRequests: 'on-click' }));
    await tab.goto(`${site}/other`);
    await waitsForClick('/other', 'options');
  });

  test('a page that invites crawlers is requested once for a visit, and in any language', async () => {
    const inLanguage = (request, response) =>
      (request.headers.cookie || request.headers['accept-language'] === '*'
        ? html(canonical('/page'))
        : redirect('/en'))(request, response);
    const { site, tab } = await signedIn({ '/page': inLanguage });
    const opensAfter = async (requests) => {
      await (await it.extension.popup(tab)).shows(/Indexable.*Tested live/);
      expect(it.server.hits(site, '/page')).toBe(requests);
    };
    await opensAfter(2);
    await it.extension.stopWorker();
    await opensAfter(2);
    await it.extension.closePopup();
    await reload(tab);
    await opensAfter(4);
  });

  test('nor is it requested again when the popup closed before the answer', async () => {
    const { site, tab } = await signedIn({ '/page': behindLogin(html(canonical('/page')), () => {}) });
    await it.extension.popup(tab);
    await expect.poll(() => it.server.hits(site, '/page')).toBe(2);
    await (await it.extension.popup(tab)).shows('From this tab', '.strip[aria-busy=false]');
    expect(it.server.hits(site, '/page')).toBe(2);
  });

  test('a locked site’s home page is requested once for a visit', async () => {
    const { site, tab } = await visit({ '/robots.txt': status(401) });
    await expect.poll(() => it.server.hits(site, '/')).toBe(1);
    const popup = await it.extension.popup(tab);
    await popup.click('Refresh');
    await expect.poll(() => it.server.hits(site)).toBe(2);
    await popup.shows('just now');
    expect(it.server.hits(site, '/')).toBe(1);
  });

  test('the raw HTML is read in its own encoding, and nothing in it runs or loads', async () => {
    const loads =
      '<link rel=preload as=image href=/x><link rel=stylesheet href=/x><script src=/x></script><script>fetch("/x")</script>';
    const strangers = `<meta charset=windows-1252><base href="/shop/">${canonical('caf\xe9')}${loads}<img src=/x><iframe src=/x></iframe><video src=/x></video>`;
    const { site, tab } = await signedIn({
      '/page': behindLogin(html(), text(Buffer.from(strangers, 'latin1'), { 'content-type': 'text/html' })),
    });
    const popup = await expectRow(tab, '/shop/caf%C3%A9', '→');
    it.server.serve(site, '/page', html(`<!--${'x'.repeat(2_200_000)}-->${NOINDEX}`));
    await popup.click('Test live URL');
    await popup.shows('too large to read whole');
    expect(it.server.hits(site, '/x')).toBe(0);
  });

  test('a refresh and a script that brought the tab here are hops, and a click is none', async () => {
    const { site, tab } = await visit({
      '/page': html('', '<a href="/private/refresh">Go</a>'),
      '/private/refresh': html('<meta http-equiv="Refresh" content="0; URL=/script">'),
      '/script': html('<script>location.replace("/end")</script>'),
    });
    await tab.page.click('a');
    await expect.poll(() => tab.page.url()).toBe(`${site}/end`);
    const popup = await it.extension.popup(tab);
    await openRows(popup, 'Status');
    await popup.shows(
      /Redirects that led here Blocked by meta refresh \S+\/private\/refresh.*Allowed by script \S+\/script/,
    );
  });

  test('Test user agents sets the user agent on every hop of those requests, and of no other', async () => {
    const isGpt = (request) => /GPTBot/.test(request.headers['user-agent']);
    const { site, tab } = await visit({
      '/robots.txt': (request, response) =>
        text(`User-agent: *\nDisallow: ${/ClaudeBot/.test(request.headers['user-agent']) ? '/shop' : '/cart'}`)(
          request,
          response,
        ),
      '/end': (request, response) => (isGpt(request) ? status(403) : html())(request, response),
    });
    it.server.serve(site, '/page', redirect('/middle'));
    // A fragment takes the place of the one by which we know our request.
    it.server.serve(site, '/middle', redirect('/end#top'));
    const popup = await it.extension.popup(tab);
    await popup.click('All bots');
    await popup.click('Test user agents');
    await popup.shows(/robots.txt allows GPTBot, but the server returns 403.*gives ClaudeBot another robots.txt/);
    await popup.shows(/It blocks \/shop.*Only for ClaudeBot: Disallow: \/shop/);
    expect(requestsTo(site, '/end').filter(isGpt)).toHaveLength(1);
    expect(await tab.badge()).toBe('✓');
    const before = it.server.requests.length;
    await popup.click('Refresh');
    await expect.poll(() => it.server.requests.length).toBeGreaterThan(before);
    await tab.goto(`${site}/end`);
    expect(it.server.requests.slice(before).filter(({ headers }) => /bot|GPT/i.test(headers['user-agent']))).toEqual(
      [],
    );
  });

  test('a firewall that wants Accept-Language gets one, on every hop and with a login', async () => {
    const firewalled = (route) => (request, response) =>
      (request.headers['accept-language'] ? handlerOf(route) : status(403))(request, response);
    const rules = firewalled('User-agent: *\nDisallow: /page');
    const open = await visit({ '/robots.txt': firewalled(redirect('/moved#top')), '/moved': rules });
    await expect.poll(open.tab.badge).toBe('✕');
    const languageAt = (path) => requestsTo(open.site, path)[0].headers['accept-language'];
    expect(languageAt('/moved')).toBe(languageAt('/page'));

    const popup = await it.extension.popup((await signedIn({ '/robots.txt': behindLogin(rules, status(403)) })).tab);
    await popup.click('Read it with my login');
    await popup.shows(/as you see it.*Blocked for Googlebot/);
  });

  const requestRules = () => it.extension.api(({ declarativeNetRequest }) => declarativeNetRequest.getSessionRules());

  test('no request rule outlasts a popup that closes in the middle of Test user agents', async () => {
    const isBot = ({ headers }) => /Googlebot/.test(headers['user-agent']);
    const { site, tab } = await visit({ '/page': (request, response) => isBot(request) || html()(request, response) });
    const popup = await it.extension.popup(tab);
    await popup.click('All bots');
    await popup.click('Test user agents');
    await expect.poll(() => requestsTo(site, '/page').some(isBot)).toBe(true);
    expect((await requestRules()).length > 0).toBe(it.name === 'chrome');
    await popup.close();
    await expect.poll(requestRules).toEqual([]);
  });

  test('a link in the workbench opens a local site that has a service worker', async () => {
    const { site, tab } = await visit({ '/sw.js': PASS_THROUGH_WORKER, '/linked': html('<meta name="x">', 'Arrived') });
    await startServiceWorker(tab);
    const view = await it.extension.workbench(site, `#urls?${new URLSearchParams({ url: `${site}/linked` })}`);
    await view.click('Add data');
    await view.fill('textarea', '/linked');
    await view.click('Add URLs');
    await (await view.page.waitForSelector('.drawer a[href$="/linked"]')).click();
    await expect.poll(() => it.server.hits(site, '/linked')).toBe(1);
  });

  test('a reload renews a robots.txt that is older than 5 seconds', async () => {
    const { site, tab } = await visit({});
    await expect.poll(() => cachedOrigins(it.extension)).toContain(site);
    it.server.serve(site, '/robots.txt', 'User-agent: *\nDisallow: /');
    await ageCopy(it.extension, site, 6000);
    await reload(tab);
    await expect.poll(tab.badge).toBe('✕');
  });
});
