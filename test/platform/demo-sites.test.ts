import { request } from 'node:http';
import { afterAll, afterEach, describe, expect, test, vi } from 'vitest';
import { redirect, startServer, status } from '../../scripts/demo/server';
import { addSites } from '../../scripts/demo/sites/add-sites';
import { faultsFor } from '../../scripts/demo/sites/faults';
import { addIndexPage } from '../../scripts/demo/sites/index-page';
import { SITE_IDS } from '../../scripts/demo/sites/site-plans';
import { botNamed } from '../../src/core/bots/lookup';
import { judgeFor } from '../../src/core/crawl/judge';
import { readSitemaps } from '../../src/core/import/sitemaps/read-sitemaps';
import { originOf } from '../../src/core/urls/web-url';
import { fetchPage } from '../../src/platform/net/download-page';
import { fetchRobots } from '../../src/platform/net/fetch-robots';
import { createSitemapOpener } from '../../src/platform/net/open-sitemap';
import { readContent } from '../core/list-support';
import { unhurried } from '../core/support';
import { connectTo, guardedFetch } from '../harness/node-network';

vi.mock('../../src/platform/net/guarded-fetch', () => import('../harness/node-network'));

vi.mock('../../src/platform/net/pacer', () => ({
  createPacer: () => async (_url, send) => ({ result: await send() }),
}));

const server = await startServer();
const sites = addSites(server);
connectTo(server);
afterEach(() => {
  for (const site of Object.values(sites)) site.mend();
});
afterAll(() => server.close());

const never = new AbortController().signal;
const get = (url, kind, headers) => guardedFetch(url, url, never, kind, headers);
const statusOf = async (...request) => (await get(...request)).response?.status;
const textOf = async (...request) => (await get(...request)).response.text();
const served = async (url) => (await fetchPage(url, url)).served;
const robotsOf = async (url) => (await fetchRobots(originOf(url), url)).outcome;
const stateOf = async (url, bot = 'Googlebot') => judgeFor(await robotsOf(url), botNamed(bot))(url).state;
const valuesOf = ({ markup }, kind) => markup?.tags.filter((tag) => tag.kind === kind).map(({ value }) => value) ?? [];

describe.each(SITE_IDS.filter((id) => id !== 'staging'))('the healthy site %s', (id) => {
  const { pages, urls, origins, clicksCsv } = sites[id];

  test('each page is allowed, is its own canonical, and loads only what is there and allowed', async () => {
    for (const { url } of pages) {
      const { served: page } = await fetchPage(url, url);
      expect([page.response.status, valuesOf(page, 'canonical'), await stateOf(url)]).toEqual([200, [url], 'allowed']);
      expect(page.markup.resources.map(({ kind }) => kind)).toEqual(expect.arrayContaining(['script', 'style']));
      for (const resource of page.markup.resources) {
        const state = resource.url === urls.tracker ? 'blocked' : 'allowed';
        expect([await statusOf(resource.url), await stateOf(resource.url)]).toEqual([200, state]);
      }
    }
    expect([await statusOf(urls.blocked), await stateOf(urls.blocked)]).toEqual([200, 'blocked']);
    expect(await statusOf(`${urls.home}no-such-page`)).toBe(404);
  });

  test('its sitemaps and its export list its pages', async () => {
    const files = await Promise.all(origins.map((origin) => textOf(`${origin}/robots.txt`)));
    const roots = files.map((file, at) => ({ url: /^Sitemap: (.+)/m.exec(file)[1], initiator: origins[at] }));
    const { list } = await readSitemaps(roots, createSitemapOpener(never), unhurried);
    const all = pages.map(({ url }) => url).sort();
    expect(list.urls.toSorted()).toEqual(all);
    expect((await readContent(clicksCsv)).table.list.urls.toSorted()).toEqual(all);
  });
});

describe('what sets each site apart', () => {
  const { wordpress, shopify, cloudflare, app, languages, staging } = sites;

  test('WordPress loads a tracker from another host, and Shopify its own', async () => {
    for (const { urls } of [wordpress, shopify]) expect(await textOf(urls.home)).toContain(urls.tracker);
    expect(originOf(wordpress.urls.tracker)).not.toBe(wordpress.origin);
    expect(originOf(shopify.urls.tracker)).toBe(shopify.origin);
  });

  test('Cloudflare’s lines close the site to GPTBot', async () => {
    expect(await stateOf(cloudflare.urls.home, 'GPTBot')).toBe('blocked');
  });

  test('the app’s words are in its data, which its script asks for', async () => {
    expect(await textOf(app.urls.home)).toContain('<body><div id="root"></div></body>');
    expect(await textOf(app.urls.script)).toContain(new URL(app.urls.data).pathname);
    expect(JSON.parse(await textOf(app.urls.data))['/']).toContain('<h1>');
  });

  test('each language’s page names all three, and is named back', async () => {
    for (const { url } of languages.pages) {
      const alternates = valuesOf(await served(url), 'hreflang');
      expect(alternates.map(originOf)).toEqual(languages.origins);
      for (const other of alternates) expect(valuesOf(await served(other), 'hreflang')).toContain(url);
    }
  });

  test('staging answers only to a login', async () => {
    for (const url of [staging.urls.robots, ...staging.pages.map((page) => page.url)]) {
      expect([await statusOf(url), await statusOf(url, 'file-with-login')]).toEqual([401, 200]);
    }
  });
});

/** Whether each truth holds of a URL, by what is served. */
const HOLDS = {
  blocked: async (url) => (await stateOf(url)) === 'blocked',
  async failing(url) {
    const { status, failure } = await robotsOf(url);
    return status === 503 || failure === 'reset';
  },
  none: async (url) => (await robotsOf(url)).status === 404,
  'web-page': async (url) => (await served(url)).markup?.face.loginForm === 'none',
  async withheld(url) {
    // A page's redirect to an address that names a password is not followed.
    const { response, markup } = await served((await served(url)).url);
    const isGated = response.isBotCheck || markup?.face.loginForm === 'alone';
    return isGated && (await textOf(url, 'file-with-login')).includes('User-agent');
  },
  noindex: async (url) => valuesOf(await served(url), 'meta').some((value) => value.includes('noindex')),
  gone: async (url) => (await served(url)).response.status === 404,
  async 'redirects-to-blocked'(url) {
    const page = await served(url);
    return page.hops[0]?.status === 301 && (await stateOf(page.url)) === 'blocked';
  },
  async 'canonical-elsewhere'(url) {
    const [target] = valuesOf(await served(url), 'canonical');
    return target.includes('//staging.') && (await statusOf(target)) === 401;
  },
  async 'refuses-gptbot'(url) {
    const isRefused =
      (await statusOf(url, 'page', { headers: { 'user-agent': 'Mozilla/5.0; compatible; GPTBot/1.2' } })) === 403;
    return isRefused && (await statusOf(url)) === 200 && (await stateOf(url, 'GPTBot')) === 'allowed';
  },
};

describe('faults', () => {
  const pairs = SITE_IDS.flatMap((id) => faultsFor(id).map((fault) => [id, fault]));
  test.each(pairs)('%s: %s shows where it says, until it is mended', async (id, fault) => {
    const { url, truth } = sites[id].give(fault);
    expect(await HOLDS[truth](url)).toBe(true);
    sites[id].mend();
    expect(await HOLDS[truth](url)).toBe(false);
  });

  test('a site has one at a time, and only one that suits it', async () => {
    const { wordpress } = sites;
    wordpress.give('closed');
    wordpress.give('page-404');
    expect([wordpress.fault, await stateOf(wordpress.urls.home)]).toEqual(['page-404', 'allowed']);
    expect(() => wordpress.give('data-blocked')).toThrow('does not suit');
  });

  test('the index page switches them', async () => {
    const index = addIndexPage(server, Object.values(sites), '/');
    const post = (fault) =>
      new Promise((resolve) => {
        const { host, port } = new URL(index);
        const options = { host: '127.0.0.1', port, path: '/app', method: 'POST', headers: { host } };
        request(options, (response) => resolve(response.resume().statusCode)).end(`fault=${fault}`);
      });
    expect([await post('data-blocked'), await post('unknown'), sites.app.fault]).toEqual([303, 400, 'data-blocked']);
    expect(await textOf(index)).toContain(`It shows at <a href="${sites.app.urls.data}">`);
    expect([await post(''), sites.app.fault]).toEqual([303, undefined]);
  });
});

describe('the stand-in for the network', () => {
  test('gives each hop, and repeated headers apart', async () => {
    const site = server.site({
      '/a': redirect('/b#part', 301, { 'x-robots-tag': 'nofollow' }),
      '/b': status(404, { 'x-robots-tag': ['bingbot: noindex', 'nosnippet'] }),
    });
    expect(await served(`${site}/a`)).toMatchObject({
      url: `${site}/b`,
      hops: [{ url: `${site}/a`, status: 301, robotsHeaders: ['nofollow'] }],
      response: { status: 404, robotsHeaders: ['bingbot: noindex', 'nosnippet'] },
    });
  });

  test('names each failure', async () => {
    const site = server.site({
      '/loop': redirect('/loop'),
      '/away': redirect(server.origin('unserved.localhost')),
      '/silent': () => {},
      '/cut': (_request, response) => response.write('<p>', () => response.destroy()),
    });
    const failures = await Promise.all(
      ['/loop', '/away', '/cut'].map(async (path) => (await served(site + path)).failure),
    );
    expect(failures).toEqual(['redirect-loop', 'dns', 'broken-body']);
    expect((await guardedFetch(`${site}/silent`, site, AbortSignal.timeout(20))).failure).toBe('timeout');
    expect((await guardedFetch(site, 'https://example.com', never)).failure).toBe('private-address');
  });
});
