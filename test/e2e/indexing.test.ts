import { expect, test } from 'vitest';
import { html, redirect, status, text } from '../../scripts/demo/server';
import { capture, inFirstBrowser, openRows, RULES, testLiveUrl } from './setup';

const NOINDEX = '<meta name="ROBOTS" content="noindex">';
const ADD_NOINDEX = `document.head.insertAdjacentHTML('beforeend', '${NOINDEX}')`;
const PDF =
  '%PDF-1.1\n1 0 obj<</Type/Catalog/Pages 2 0 R>>endobj\n2 0 obj<</Type/Pages/Kids[]/Count 0>>endobj\ntrailer<</Root 1 0 R>>';

inFirstBrowser((it) => {
  const visit = async (routes, path = '/page') => {
    const site = it.server.site({ '/robots.txt': RULES, ...routes });
    return { site, tab: await it.extension.open(site + path) };
  };

  test.each([
    ['a tag in the body', html('', NOINDEX), '!', /noindex meta robots in the body/],
    [
      'a tag that a script adds',
      html(`<script>setTimeout(() => ${ADD_NOINDEX}, 600)</script>`),
      '!',
      /added by a script/,
    ],
    [
      'a tag in the raw HTML that a script removes',
      html(`${NOINDEX}<script>document.querySelector('[name=ROBOTS]').remove()</script>`),
      '!',
      /Possible noindex.*removed by a script/,
    ],
    [
      'repeated headers',
      html('', '', { 'x-robots-tag': ['nosnippet', 'googlebot: unavailable_after: Fri, 25 Jun 2021 15:00:00 GMT'] }),
      '!',
      /X-Robots-Tag header, for “googlebot”; has passed/,
    ],
    [
      'a header for another bot',
      html('', '', { 'x-robots-tag': 'bingbot: noindex' }),
      '✓',
      /Indexable.*only for “bingbot”/,
    ],
    [
      'a PDF',
      text(PDF, { 'content-type': 'application/pdf', 'x-robots-tag': 'noindex' }),
      '!',
      /noindex X-Robots-Tag header/,
    ],
    [
      'an app that says that it has no such page',
      html(`<script>setTimeout(() => (document.body.innerHTML = '<h1>Page not found</h1>'), 600)</script>`),
      '!',
      /Soft 404 Says “Page not found” in this tab/,
    ],
    ['a 404', status(404), '!', /Status Not found \(404\).*HTTP 404/],
    [
      'a Link header',
      html('', '', { link: '</private/a>; rel="canonical"' }),
      '→',
      /non-indexable URL \/private\/a is blocked.*Link header/,
    ],
    [
      'conflicting canonicals',
      html('<link rel="canonical" href="/a">', '', { link: '</b>; rel=canonical' }),
      '→',
      /Conflicting canonicals/,
    ],
    [
      'a canonical that a script rewrites',
      html(`<link rel="canonical" href="/a"><script>document.querySelector('[rel=canonical]').href = '/page'</script>`),
      '→',
      /Canonical \/a \/page.*Conflicting canonicals.*removed by a script/,
    ],
    [
      'a tag in the raw HTML that a script removes from the body',
      html('', `<div><p>${NOINDEX}</p><script>document.querySelector('[name=ROBOTS]').remove()</script></div>`),
      '!',
      /Possible noindex.*in the body, removed by a script/,
    ],
    [
      'a tag in noscript, beside a rule that we do not know',
      html(`<meta name="robots" content="noai"><noscript>${NOINDEX}</noscript>`),
      '!',
      /Possible noindex.*noai meta robots; not a rule.*in noscript/,
    ],
    [
      'a noindex after more tags than the limit',
      html(
        Array.from({ length: 1100 }, (_, at) => `<meta name="robots" content="max-snippet:${at}">`).join('') + NOINDEX,
      ),
      '!',
      /Excluded by noindex.*too large to read whole/,
    ],
    ['a meta refresh', html('<meta http-equiv="refresh" content="600; URL=/new">'), '→', /Refresh → \/new/],
    ['a canonical after an image in the head', html('<img><link rel="canonical" href="/a">'), '✓', /outside the head/],
    [
      'a canonical after a tracker’s pixel in noscript',
      html('<noscript><img src="/pixel"></noscript><link rel="canonical" href="/a">'),
      '→',
      /^(?!.*outside the head).*Canonical/s,
    ],
  ])('%s', async (_name, page, badge, told) => {
    const { site, tab } = await visit({ '/page': page });
    await expect.poll(tab.badge).toBe(badge);
    expect(it.server.hits(site, '/page')).toBe(1);
    const popup = await it.extension.popup(tab);
    await testLiveUrl(popup);
    await openRows(popup, 'Status', 'Indexing', 'Canonical');
    await popup.shows('in the live test', '.facts');
    await popup.shows(told);
    expect([await tab.badge(), it.server.hits(site, '/page')]).toEqual([badge, 2]);
  });

  test('in-page navigation brings new tags, and no headers', async () => {
    const { tab } = await visit({ '/page': html(NOINDEX) });
    await expect.poll(tab.badge).toBe('!');
    await tab.page.evaluate(
      `history.pushState(null, '', '/next?a'); document.querySelector('[name=ROBOTS]').content = 'index'`,
    );
    await expect.poll(tab.badge).toBe('✓');
    await (await it.extension.popup(tab)).shows('the headers were not read');
    await it.extension.closePopup();
    await it.extension.stopWorker();
    await tab.page.evaluate(ADD_NOINDEX);
    await expect.poll(tab.badge).toBe('!');
  });

  test('a block wins over noindex, and the trap is spelt out', async () => {
    const { tab } = await visit({ '*': html(NOINDEX) }, '/private/a');
    await (await it.extension.popup(tab)).shows(/Noindex hidden by robots.txt.*never sees the noindex/);
    expect(await tab.badge()).toBe('✕');
  });

  test('a blocked hop on another host is named on the first screen', async () => {
    const site = it.server.site(RULES);
    const tracker = it.server.site({ '/robots.txt': 'User-agent: *\nDisallow: /out', '/out': redirect(`${site}/`) });
    await (await it.extension.popup(await it.extension.open(`${tracker}/out`))).shows(
      `Bots cannot follow the redirect here ${tracker}/out is blocked`,
    );
  });

  test('resources are judged on request, each by its own host, past the browser’s own 250', async () => {
    const cdn = it.server.site('User-agent: *\nDisallow: /');
    const images = Array.from({ length: 300 }, (_, at) => `<img src="/${at}.png">`).join('');
    const { tab } = await visit({
      '/page': html(
        `<meta property="og:image" content="/private/share.png"><link rel="preload" as="image" href="/private/hero">
          <link rel="prefetch" href="/private/next.js"><link rel="manifest" href="/private/manifest">
          <link rel="alternate" hreflang="de" href="/private/de"><link rel="alternate" hreflang="fr" href="${cdn}/fr">`,
        `<img src="${cdn}/a.png">${images}<script src="/private/app.js"></script><script src="${cdn}/lib.js"></script>
          <img loading="lazy" hidden src="/private/lazy.png">`,
      ),
    });
    const popup = await it.extension.popup(tab);
    await popup.click('Page');
    await popup.shows(/Blocked JavaScript or CSS \/private\/app\.js is blocked.*Hreflang .* All of \S+ is blocked/);
    expect(await capture(popup, 'Copy report')).toMatch(
      /Blocked JavaScript or CSS.*\n.*Blocked image.*\n.*Hreflang points/,
    );
    await openRows(popup, 'Resources', 'Hreflang');
    await popup.click('Check scripts');
    await popup.shows(/308 resources: 8 blocked Blocked script \S+app\.js Dis.*Blocked script \S+lib\.js/);
    await popup.shows(
      /Blocked image \S+hero.*Blocked prefetch.*Blocked manifest.*Blocked image \S+lazy\.png.*Blocked share image/,
    );
    await popup.shows('2 hreflang targets: 2 with an issue');
  });

  test('hreflang targets are requested on a click, and none is green before it', async () => {
    const other = it.server.site({ '/gone': status(404) });
    const links = Object.entries({ de_at: '/at', fr: '/gone', it: '/one-way' }).map(
      ([code, path]) => `<link rel="alternate" hreflang="${code}" href="${other}${path}">`,
    );
    const { tab } = await visit({ '/page': html(links.join('')) });
    const popup = await it.extension.popup(tab);
    await openRows(popup, 'Hreflang');
    await popup.shows('3 hreflang targets: 1 with an issue, 2 not checked');
    expect(it.server.hits(other, '/gone')).toBe(0);
    await popup.click('Check the targets');
    await popup.shows(/3 with an issue Invalid de_at.*Non-indexable fr.*returns 404 No return link it/);
  });

  test('links in open shadow roots are judged and outlined', async () => {
    const shadow = (inside) => `<div><template shadowrootmode="open">${inside}</template></div>`;
    const { tab } = await visit({
      '/page': html('', shadow(`<a href="/private/a">a</a>${shadow('<a href="/b">b</a>')}`)),
    });
    const popup = await it.extension.popup(tab);
    await openRows(popup, 'Resources');
    await popup.click('Check links');
    await popup.shows('Links to 2 URLs: 1 blocked');
    await popup.click('Outline them');
    const outline = `getComputedStyle(document.querySelector('div').shadowRoot.querySelector('a')).outlineStyle`;
    await expect.poll(() => tab.page.evaluate(outline)).toBe('solid');
  });

  test('10,000 links are judged and outlined, and the outlines leave no trace', async () => {
    const links = Array.from(
      { length: 10_000 },
      (_, at) =>
        `<a href="/${at % 10 ? 'ok' : 'private'}/${at}"${at % 100 === 1 ? ' rel="UGC noopener"' : ''}>${at}</a> `,
    ).join('');
    const { tab } = await visit({ '/page': html('', links) });
    const markup = () => tab.page.evaluate('document.documentElement.outerHTML');
    const outlines = () =>
      tab.page.evaluate('[0, 1, 2].map((at) => getComputedStyle(document.links[at]).outlineStyle).join()');
    const before = await markup();
    const popup = await it.extension.popup(tab);
    await openRows(popup, 'Resources');
    await popup.click('Check links');
    await popup.shows('Links to 10,000 URLs: 1,000 blocked, 100 marked');
    await popup.click('Outline them');
    await expect.poll(outlines).toBe('solid,dashed,none');
    await tab.page.evaluate(
      'void (document.body.innerHTML = document.body.innerHTML.replace(/ data-link-outline="\\w+"/g, ""))',
    );
    await expect.poll(outlines).toBe('solid,dashed,none');
    await popup.click('Why');
    await openRows(popup, 'Resources');
    await popup.click('Outline them');
    await expect.poll(outlines).toBe('none,none,none');
    await expect.poll(async () => (await markup()) === before).toBe(true);
  });
});
