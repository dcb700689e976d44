import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { waitFor } from '../../scripts/browser/wait-for';
import { ROOT } from '../../scripts/build';
import { behindLogin, html, redirect, startServer, text } from '../../scripts/demo/server';
import { asIfPublic } from '../harness/as-if-public';
import { hasOpenssl3, makeCertificate } from '../harness/certificate';
import { startExtension } from '../harness/extension';
import { trustInFirefox } from '../harness/firefox-ui';
import { cachedOrigins, inEachBrowser, inFirstBrowser, onlyIn, openRows, RULES, testLiveUrl } from './setup';

function filesHolding(folder, word) {
  const files = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const holds = (content) => ['utf8', 'utf16le'].some((encoding) => content.includes(word, 0, encoding));
  return files
    .map((entry) => join(entry.parentPath, entry.name))
    .filter((path) => path.includes(word) || holds(readFileSync(path)));
}

// Every host here is this test's own server on loopback, under a mapped name.
inEachBrowser((it) => {
  const loopback = () => it.server.site(RULES, '127.0.0.1');

  test.each(['localhost', '127.0.0.1', 'me@inner.localhost', 'intranet'])(
    'a public site’s redirect to %s is never sent',
    async (host) => {
      const site = it.server.site(redirect(`${it.server.origin(host)}/admin`), 'shop.test');
      const popup = await it.extension.popup(await it.extension.open(`${site}/`));
      await popup.click('Retry');
      await popup.shows(/Unknown.*(local or private address|failed on the network).*just now/);
      expect(it.server.requests.filter(({ path }) => path === '/admin')).toEqual([]);
    },
  );

  test('nor when the user’s own site redirected to the public one first', async () => {
    const bouncer = it.server.site(redirect(`${loopback()}/admin`), 'other.test');
    const tab = await it.extension.open(`${it.server.site(redirect(`${bouncer}/robots.txt`))}/`);
    await expect.poll(tab.title).toContain('local or private address');
    expect(it.server.hits(loopback(), '/admin')).toBe(0);
  });

  test('nor by a page that redirects only strangers', async () => {
    const page = behindLogin(html(), redirect(`${loopback()}/admin`));
    const site = it.server.site({ '/': html('', '', { 'set-cookie': 'session=1' }), '/page': page }, 'other.test');
    const tab = await it.extension.open(`${site}/`);
    await tab.goto(`${site}/page`);
    const popup = await it.extension.popup(tab);
    await testLiveUrl(popup);
    await popup.shows('302 → http://127.0.0.1');
    expect(it.server.hits(loopback(), '/admin')).toBe(0);
  });

  test('nor by a Sitemap line, a sitemap’s URLs, a link or a canonical; the user’s own visit still works', async () => {
    const inner = it.server.site(RULES);
    const site = it.server.site(
      {
        '/robots.txt': `Sitemap: ${inner}/admin\nSitemap: /bounce\nSitemap: /list`,
        '/bounce': redirect(`${inner}/admin`),
        '/list': `${inner}/a`,
        '/': html(
          `<link rel="canonical" href="${inner}/"><meta property="og:image" content="${inner}/a.png">`,
          `<a href="${inner}/a">a</a>`,
        ),
      },
      'cdn.test',
    );
    const popup = await it.extension.popup(await it.extension.open(`${site}/`));
    await openRows(popup, 'Resources');
    await popup.click('Check scripts');
    await popup.click('Check links');
    await popup.shows(/1 resource: 0 blocked, 1 unknown.*1 URL: 0 blocked, 1 unknown/);
    await popup.close();
    const view = await it.extension.workbench(site, '#urls');
    await view.click('Add data');
    await view.click('Read the 3');
    await view.shows(/1 unknown.*2 of 3 sitemaps/);
    expect(it.server.requests.filter(({ host }) => inner.includes(`//${host}:`))).toEqual([]);
    await expect.poll((await it.extension.open(`${inner}/private/a`)).badge).toBe('✕');
  });

  test('nor to a public-looking name that resolves to a private address', async ({ skip }) => {
    const canRefuse = await it.extension.control().run((win) => 'targetAddressSpace' in win.Request.prototype);
    skip(it.name === 'chrome' && !canRefuse, 'This Chromium can only discard the answer, as the next test shows.');
    const outer = await startServer();
    const inner = it.server.site(RULES, 'inner.shop.test');
    const bouncing = outer.site(redirect(`${inner}/admin`), 'shop.test');
    const naming = outer.site(`Sitemap: ${inner}/admin`, 'cdn.test');
    const extension = await startExtension(it.name, asIfPublic(it.name, new URL(naming).port));
    try {
      // The standard gives this option no effect, and Chromium's guard leans on it.
      if (it.name === 'chrome') {
        const reaches = (options) =>
          extension.control().run(
            (win, url, init) =>
              win.fetch(url, init).then(
                () => true,
                () => false,
              ),
            `${inner}/probe`,
            options,
          );
        expect([
          await reaches({ targetAddressSpace: 'public' }),
          it.server.hits(inner, '/probe'),
          await reaches({}),
        ]).toEqual([false, 0, true]);
      }
      await expect.poll((await extension.open(`${bouncing}/`)).title).toContain('local or private address');
      // The first answer fails as an intranet site's would, to invite a second try without the check.
      let asked = 0;
      const twoFaced = outer.site(
        (...args) => redirect(`${asked++ ? inner : inner.replace('//', '//me@')}/admin`)(...args),
        'other.test',
      );
      await expect.poll((await extension.open(`${twoFaced}/`)).badge).toBe('?');
      const view = await extension.workbench(naming, '#urls');
      await view.click('Add data');
      await view.click('Read the sitemap');
      await view.shows('local or private address');
      expect(it.server.hits(inner, '/admin')).toBe(0);
      await expect.poll((await extension.open(`${inner}/private/a`)).badge).toBe('✕');
    } finally {
      await extension.close();
      outer.close();
    }
  });

  onlyIn('chrome', it)('a Chromium that cannot refuse such a name discards its answer', async () => {
    const inner = it.server.site({ '/robots.txt': RULES, '/list': 'http://inner.shop.test/secret' }, 'inner.shop.test');
    // Every address here is private. A site whose address is never learnt counts as public.
    const naming = it.server.site(
      (request, response) =>
        request.method === 'HEAD'
          ? request.socket.resetAndDestroy()
          : text(`Sitemap: ${inner}/list`)(request, response),
      'cdn.test',
    );
    const neighbour = it.server.site(`Sitemap: ${inner}/list`, 'other.test');
    const extension = await startExtension(it.name, { args: ['--disable-features=LocalNetworkAccessChecks'] });
    try {
      expect(await extension.control().run((win) => 'targetAddressSpace' in win.Request.prototype)).toBe(false);
      const view = await extension.workbench(naming, '#urls');
      await view.click('Add data');
      await view.click('Read the sitemap');
      expect(await view.shows('local or private address')).not.toContain('/secret');
      const intranet = await extension.workbench(neighbour, '#urls');
      await intranet.click('Add data');
      await intranet.click('Read the sitemap');
      await intranet.shows('/secret');
      const bouncing = it.server.site(redirect(`${loopback()}/admin`), 'shop.test');
      await expect.poll((await extension.open(`${bouncing}/`)).title).toContain('local or private address');
      expect(it.server.hits(loopback(), '/admin')).toBe(0);
      await expect.poll((await extension.open(`${inner}/private/a`)).badge).toBe('✕');
    } finally {
      await extension.close();
    }
  });

  test('the worker answers no content script, and exposes nothing to pages', async () => {
    const site = it.server.site(RULES);
    const target = it.server.site(RULES);
    const tab = await it.extension.open(`${site}/`);
    const [{ result }] = await it.extension.api(
      ({ scripting }, tabId, origin) =>
        scripting.executeScript({
          target: { tabId },
          args: [{ kind: 'snapshot', origin, initiator: origin, isPrivate: false }],
          func: (message) =>
            chrome.runtime.sendMessage(message).then(
              (reply) => reply ?? 'no answer',
              () => 'no answer',
            ),
        }),
      tab.tabId,
      target,
    );
    expect([result, it.server.hits(target)]).toEqual(['no answer', 0]);
    expect(
      JSON.parse(readFileSync(join(ROOT, 'dist', it.name, 'manifest.json'))).web_accessible_resources ?? [],
    ).toEqual([]);
    expect(
      await tab.page.evaluate(
        (url) =>
          fetch(url).then(
            () => 'seen',
            () => 'hidden',
          ),
        `${it.extension.base}src/content/reader.js`,
      ),
    ).toBe('hidden');
  });
});

// Each of these starts a browser of its own.
inFirstBrowser((it) => {
  test('private browsing gets a badge and leaves nothing in the profile folder', async () => {
    const userDataDir = join(it.folder, 'private-profile');
    const [open, secret] = ['plainvisit', 'hushedvisit'].map((word) =>
      it.server.site(`${RULES}# ${word}`, `${word}.localhost`),
    );
    const extension = await startExtension(it.name, { userDataDir });
    try {
      await extension.allowInPrivateWindows();
      await extension.open(`${open}/`);
      await expect.poll(() => cachedOrigins(extension)).toContain(open);
      const badge = await extension.openPrivate(`${secret}/private/a`);
      await waitFor(async () => (await badge()) === '✕', 'the private tab’s badge');
      expect(await cachedOrigins(extension)).not.toContain(secret);
      // It rejects if the private window has taken “Check this link” from the others.
      await extension.api(({ contextMenus }) => contextMenus.update('check-link', { enabled: true }));
    } finally {
      await extension.close();
    }
    expect(filesHolding(userDataDir, 'plainvisit')).not.toEqual([]);
    expect(filesHolding(userDataDir, 'hushedvisit')).toEqual([]);
  });

  onlyIn(
    'firefox',
    it,
    test.runIf(hasOpenssl3),
  )('nor does an https site that asks to be remembered', async () => {
    const userDataDir = join(it.folder, 'secure-profile');
    const hosts = ['plainvisit.test', 'hushedvisit.test'];
    const certificate = makeCertificate(it.folder, hosts);
    const server = await startServer({}, certificate);
    const headers = {
      'strict-transport-security': 'max-age=9999',
      'alt-svc': `h3=":${new URL(server.origin('a')).port}"`,
    };
    const [open, secret] = hosts.map((host) => server.site({ '*': text(RULES, headers) }, host));
    const extension = await startExtension(it.name, {
      userDataDir,
      prefs: { 'network.dns.forceResolve': '127.0.0.1' },
      beforeInstall: (browser) => trustInFirefox(browser, certificate.authority),
    });
    try {
      await extension.allowInPrivateWindows();
      await expect.poll((await extension.open(`${open}/`)).badge).toBe('✓');
      await expect.poll(await extension.openPrivate(`${secret}/private/a`)).toBe('✕');
    } finally {
      await extension.close();
      server.close();
    }
    expect(filesHolding(userDataDir, 'plainvisit').join()).toContain('AlternateServices');
    expect(filesHolding(userDataDir, 'hushedvisit')).toEqual([]);
  });

  test.runIf(hasOpenssl3)('https staging behind a password is amber, and only a click sends the password', async () => {
    const certificate = makeCertificate(it.folder, ['shop.test']);
    const server = await startServer({}, certificate);
    const site = server.site(
      { '/robots.txt': behindLogin('User-agent: *\nDisallow: /'), '*': behindLogin(html()) },
      'shop.test',
    );
    const extension = await startExtension(
      it.name,
      it.name === 'firefox'
        ? { beforeInstall: (browser) => trustInFirefox(browser, certificate.authority) }
        : { args: ['--ignore-certificate-errors'] },
    );
    const logins = (path) =>
      server.requests.filter((each) => each.path === path).map(({ headers }) => 'authorization' in headers);
    try {
      const tab = await extension.open(`${site.replace('//', '//me:secret@')}/page`);
      await expect.poll(tab.title).toContain('the site needs a login');
      const popup = await extension.popup(tab);
      await testLiveUrl(popup);
      await popup.shows('Status Login required Returns 401');
      expect([await tab.badge(), logins('/page').at(-1)]).toEqual(['!', false]);
      expect([...logins('/'), ...logins('/robots.txt')]).not.toContain(true);
      await popup.click('Read it with my login');
      await popup.shows(/as you see it.*Blocked for Googlebot/);
    } finally {
      await extension.close();
      server.close();
    }
  });

  test('where site access is withheld, the popup says so and offers to ask', async () => {
    const extension = await startExtension(it.name);
    try {
      await extension.withholdAccess();
      const popup = await extension.popup(await extension.open(`${it.server.site(RULES)}/`));
      await popup.shows(/No access to this site.*Allow access to sites/);
    } finally {
      await extension.close();
    }
  });
});
