// The popup's model, against a loopback server.
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { behindLogin, html, redirect, startServer, status, text } from '../../scripts/demo/server';
import { BY_OWN_COPY } from '../../src/core/crawl/verdict-wording';
import { allBotsReport } from '../../src/core/page/all-bots';
import { badgeFor, headlineOf } from '../../src/core/page/badge';
import { seenPagesTable } from '../../src/core/page/seen-pages';
import { judgeBotAnswers } from '../../src/core/page/user-agent-test';
import { UNATTENDED } from '../../src/core/task';
import { plainText } from '../../src/core/text/sentence';
import { startNodeBrowser } from '../harness/node-browser';
import { issuesInRows } from '../views/answers';

let server = null;
beforeAll(async () => {
  server = await startServer();
});
afterAll(() => server.close());

const RULES = 'User-agent: *\nDisallow: /closed';
const NOINDEX = '<meta name="robots" content="noindex">';
const canonical = (href) => html(`<link rel="canonical" href="${href}">`);
const issuesOf = (page) => page.check.value.issues.map(({ id }) => id);
const linesOf = (page) => issuesInRows(page).map(({ id, detail }) => `${id}: ${plainText(detail)}`);

async function popupOn(routes, path = '/') {
  const site = server.site({ '/robots.txt': RULES, ...routes });
  const browser = await startNodeBrowser(server);
  const tab = await browser.visit(site + path);
  const page = await browser.openPopup(tab);
  const settled = () => browser.until(() => !page.isBusy.value);
  return { site, browser, tab, page, settled };
}

test('the later tabs answer for the URL that is typed, and an edit of theirs reaches the site’s draft', async () => {
  const { site, browser, page } = await popupOn({ '/': html('') });
  expect((await page.explain()).matches).toEqual([]);
  page.typed.value = '/closed';
  expect((await page.explain()).matches).toMatchObject([{ line: 2 }]);
  expect((await page.allBots()).agreed.state).toBe('blocked');
  expect((await page.findFlip(UNATTENDED)).allows).toBe(true);

  await page.newDraftAddition().apply(RULES, `${RULES}/more`);
  expect((await browser.popupIo.readDraft(site)).text).toBe(`${RULES}/more`);
  expect(await page.ownCopies.forget(site)).toBe(true);
  await page.ownCopies.deleteDraft(site);
  expect(await page.ownCopies.forget(site)).toBe(false);
});

describe('no file in robots.txt’s place', () => {
  const xml = (code) => (_request, response) =>
    response
      .writeHead(403, { 'content-type': 'application/xml' })
      .end(`<?xml version="1.0"?>\n<Error><Code>${code}</Code></Error>`);
  const challenge = (code, body) => (_request, response) =>
    response.writeHead(code, { 'content-type': 'text/html' }).end(body);
  const FORM = html('', '<form><input type=password></form>');

  test.each([
    ['a 403', status(403), /refuses it to us.*may crawl everything/],
    ['a 406', status(406), /refuses it to us/],
    ['another XML error', xml('Forbidden'), /refuses it to us/],
    ['a login form', FORM, /behind a login.*follows no rules/],
    ['a redirect to a login', redirect('/login'), /behind a login.*follows no rules/],
    ['a redirect to a failing login', redirect('/sso'), /behind a login.*stops crawling/],
    ['a bot check', html('<script>_cf_chl_opt = {}</script>'), /a bot check.*follows no rules/],
    ['a bot check with no title', text('<html><script src="/_Incapsula_Resource?a=1"></script>'), /a bot check/],
    ['a bot check that answers 503', challenge(503, '<title>Just a moment...</title>'), /a bot check.*stops crawling/],
    ['a bot check that answers 307', challenge(307, '<script>sucuri_cloudproxy_js=""</script>'), /a bot check/],
  ])('%s is unknown in the badge, All bots and URLs', async (_name, robots, told) => {
    const { site, browser, page } = await popupOn({ '/robots.txt': robots, '/sso': status(503) }, '/a');
    const report = page.verdict.value;
    expect(badgeFor(report)).toMatchObject({ text: '?', title: expect.stringMatching(told) });
    expect(allBotsReport(report.snapshot, report.url, []).agreed.state).toBe('unknown');
    const workbench = await browser.openWorkbench(site);
    await workbench.add('/a');
    expect(workbench.list.judged.value.summaries[0].states.unknown.urls).toBe(1);
  });

  test.each([
    ['a bucket’s AccessDenied is no file', { '/robots.txt': xml('AccessDenied') }, '✓'],
    ['a noindex behind a refusal still shows', { '/robots.txt': status(403), '/a': html(NOINDEX) }, '!'],
  ])('%s', async (_name, routes, sign) => {
    expect(badgeFor((await popupOn(routes, '/a')).page.verdict.value).text).toBe(sign);
  });

  test.each([
    ['a 503', status(503), 'server-error'],
    ['a 404', status(404), 'allowed'],
    ['an app’s shell', html(), 'allowed'],
  ])('the file behind %s can be read with a login', async (_name, gate, state) => {
    const { site, browser, page } = await popupOn({ '/robots.txt': behindLogin(RULES, gate) }, '/closed');
    await browser.readWithLogin(site, new AbortController().signal);
    await browser.until(() => page.site.file.value.ownCopy);
    expect([page.verdict.value.crawl.state, page.report.value.crawl.state]).toEqual([state, 'blocked']);
  });
});

describe('the canonical target', () => {
  test.each([
    ['a 404', status(404), 'non-indexable', 'returns 404'],
    ['a noindex', html(NOINDEX), 'non-indexable', 'has a noindex (meta robots)'],
    ['a redirect back', redirect('/'), 'non-indexable', 'redirects back to this page'],
    ['a redirect onward', redirect('/third'), 'non-indexable', 'redirects to /third'],
    ['a redirect to a block', redirect('/closed'), 'non-indexable', 'redirects to /closed'],
    ['a canonical back', canonical('/'), 'non-indexable', 'names this page as its own canonical'],
    ['a login', behindLogin(html()), 'non-indexable', 'needs a login'],
    ['a rate limit', status(429), 'unknown', 'is unknown: returns 429 to us, which may not last'],
    ['a healthy page', canonical('/target'), 'indexable', undefined],
  ])('%s', async (_name, target, kind, words) => {
    const { page } = await popupOn({ '/': canonical('/target'), '/target': target });
    const state = page.canonicalTarget.value;
    expect([state.kind, state.words && plainText(state.words)]).toEqual([kind, words && `/target ${words}`]);
    expect(issuesOf(page)).toEqual([kind === 'non-indexable' ? 'bad-canonical-target' : 'canonicalised']);
  });

  test('is requested once for a visit', async () => {
    const { site, browser, tab } = await popupOn({ '/': canonical('/target'), '/target': status(404) });
    expect(issuesOf(await browser.openPopup(tab))).toEqual(['bad-canonical-target']);
    expect(server.hits(site, '/target')).toBe(1);
  });

  test.each([
    ['/target?page=2', 1],
    ['/closed', 1],
    ['/logout', 0],
  ])('%s is not requested unasked, and %i times with the page on a click', async (target, onClick) => {
    const { site, page } = await popupOn({ '/': canonical(target) });
    const hits = () => server.hits(site, target.split('?')[0]);
    await page.refresh();
    expect(hits()).toBe(0);
    await page.liveTest.start();
    expect(hits()).toBe(onClick);
    await page.liveTest.fetchTarget(site + target);
    expect(hits()).toBe(onClick + 1);
  });

  test('waits while the page does', async () => {
    const { site, page } = await popupOn({ '/page': canonical('/target'), '/target': status(410) }, '/page');
    expect([server.hits(site, '/target'), page.canonicalTarget.value.kind]).toEqual([0, 'not-requested']);
    await page.liveTest.start();
    expect(issuesOf(page)).toEqual(['bad-canonical-target']);
  });
});

test.each([
  ['a password', behindLogin(html()), 'needs a login for robots.txt'],
  ['a server error', status(503), 'returns 503 for robots.txt'],
  ['a firewall', status(403), undefined],
  ['a bot check', status(403, { 'cf-mitigated': 'challenge' }), undefined],
  ['a rate limit', status(429), undefined],
])('a canonical and an hreflang target on a host with %s', async (_name, route, problem) => {
  const target = `${server.site({ '*': route })}/a`;
  const head = `<link rel="canonical" href="${target}"><link rel="alternate" hreflang="de" href="${target}">`;
  const { page } = await popupOn({ '/': html(head) });
  const ofHost = page.check.value.issues.filter(({ detail }) =>
    plainText(detail).endsWith(`${new URL(target).host} ${problem}`),
  );
  const expected = problem ? ['bad-canonical-target', 'bad-hreflang-target'] : [];
  expect(ofHost.map(({ id }) => id)).toEqual(expected);
  expect(issuesOf(page)).toEqual(problem ? expected : ['canonical-other-domain']);
  expect(server.hits(target, '/a')).toBe(0);
});

describe('the user-agent test', () => {
  const forAgent = (name, special, usual) => (request, response) =>
    (name.test(request.headers['user-agent'] ?? '') ? special : usual)(request, response);
  const PAGE = html('', 'word '.repeat(100));
  const toGpt = (route) => ({ '/': forAgent(/GPTBot/, route, PAGE) });
  const fileToGpt = (route) => ({ '/robots.txt': forAgent(/GPTBot/, route, text(RULES)) });

  async function told(routes, path) {
    const { page, site } = await popupOn(routes, path);
    await page.userAgentTest.start();
    const { disagreements, summary } = judgeBotAnswers(page.userAgentTest.answers.value);
    return {
      site,
      lines: disagreements.length > 0 ? disagreements.map(({ sentence }) => plainText(sentence)) : [summary],
    };
  }

  test.each([
    [{}, /^No disagreement: each bot/],
    [toGpt(status(403)), /^robots.txt allows GPTBot, but the server returns 403/],
    [{ '/': forAgent(/GPTBot|Claude/, status(403), PAGE) }, /^robots.txt allows GPTBot and ClaudeBot, but/],
    [{ ...toGpt(status(403)), ...fileToGpt(status(403)) }, /^robots.txt allows GPTBot, but/],
    [{ ...toGpt(status(403)), '/robots.txt': 'User-agent: GPTBot\nDisallow: /' }, /^No disagreement/],
    [toGpt(status(403, { 'cf-mitigated': 'challenge' })), /returns a bot check/],
    [toGpt((request) => request.socket.resetAndDestroy()), /but the request fails.*reset/],
    [toGpt(status(429)), /^Unknown for GPTBot/],
    [toGpt(redirect('/licence')), /takes GPTBot to \/licence/],
    [toGpt(html(NOINDEX, 'word '.repeat(100))), /gives GPTBot a noindex/],
    [toGpt(html('', 'No')), /gives GPTBot 1 word, and a browser 100/],
    [fileToGpt(text('User-agent: *\nDisallow: /')), /gives GPTBot another robots.txt/],
    [fileToGpt(text(`# Made at noon\n${RULES}`)), /^No disagreement/],
    [fileToGpt(status(403)), /^robots.txt is not served to GPTBot \(HTTP 403\)/],
    [{ '/': behindLogin(PAGE) }, /^Unknown: a browser without cookies does not get this page either/],
  ])('case %#', async (routes, line) => expect((await told(routes)).lines).toEqual([expect.stringMatching(line)]));

  test('waits for a click, and leaves a page alone that may act', async () => {
    const { site, page } = await popupOn({}, '/unsubscribe');
    const asBots = () =>
      server.requests.filter(({ host, headers }) => site.includes(`/${host}:`) && headers['user-agent']);
    expect(asBots()).toEqual([]);
    page.chooseBot('MyBot');
    await page.userAgentTest.start();
    expect(new Set(asBots().map(({ path }) => path))).toEqual(new Set(['/', '/robots.txt']));
    expect(asBots()[0].headers['user-agent']).toContain('MyBot');
  });
});

describe('the first screen', () => {
  const robotsTag = (content) => html(`<meta name="robots" content="${content}">`);

  test.each([
    [html(), 'Allowed', []],
    [status(404), 'HTTP 404', ['not-found: returns 404']],
    [robotsTag('noindex, nosnippet'), 'Noindex', ['noindex: noindex (meta robots)']],
    [
      robotsTag('nofollow, max-snippet:0'),
      'Allowed',
      ['nofollow: its links are not followed (nofollow), and results show none of its text (max-snippet: 0)'],
    ],
    [redirect('/new', 301), 'Allowed', ['arrival: from / (301)']],
    [redirect('/new', 302, { 'x-robots-tag': 'noindex' }), 'Allowed', ['broken-arrival: / has a noindex']],
  ])('page %#', async (route, headline, lines) => {
    const site = server.site({ '/robots.txt': RULES, '/': route });
    const browser = await startNodeBrowser(server);
    const page = await browser.openPopup(await browser.visit(`${site}/`));
    expect([headlineOf(page.verdict.value, page.check.value).text, linesOf(page)]).toEqual([headline, lines]);
  });

  test('a redirect that only adds www gets no line', async () => {
    const main = server.site(RULES, 'www.tidy.localhost');
    const bare = server.site({ '/': redirect(`${main}/`, 301) }, 'tidy.localhost');
    const browser = await startNodeBrowser(server);
    expect(linesOf(await browser.openPopup(await browser.visit(`${bare}/`)))).toEqual([]);
  });

  test('a blocked hreflang host is named', async () => {
    const german = server.site('User-agent: *\nDisallow: /');
    const { page } = await popupOn({ '/': html(`<link rel="alternate" hreflang="de" href="${german}/">`) });
    expect(linesOf(page)).toEqual([`bad-hreflang-target: all of ${new URL(german).host} is blocked`]);
  });

  test('an empty shell is a note unless its site blocks its data, and names a bot that runs no scripts', async () => {
    const site = server.site({ '/': html('', '') }, 'www.shell.localhost');
    const [api, tracker] = ['api.shell', 'tracker'].map((name) =>
      server.site('User-agent: *\nDisallow: /', `${name}.localhost`),
    );
    const browser = await startNodeBrowser(server);
    const loading = async (url) => browser.openPopup(await browser.visit(`${site}/`, [url], 'word '.repeat(640)));
    expect(linesOf(await loading(`${api}/rooms`))).toEqual([
      `needs-javascript: 0 words in the raw HTML, 640 rendered, and ${api}/rooms is blocked by Disallow: / (line 2)`,
    ]);
    const healthy = await loading(`${tracker}/count`);
    expect([issuesInRows(healthy), server.hits(tracker)]).toMatchObject([
      [{ id: 'needs-javascript', mark: 'note' }],
      0,
    ]);
    healthy.chooseBot('GPTBot');
    expect(linesOf(healthy)).toEqual([expect.stringMatching(/^needs-javascript: .* GPTBot is not known/)]);
  });

  test('notes and other bots’ quirks are no issues', async () => {
    const { page } = await popupOn({ '/robots.txt': 'User-agent: *\nDisallow:\nDisallow: /\nAllow: /$' });
    const idsFor = (bot) => {
      page.chooseBot(bot);
      const { issues, notes } = page.sortedLintIssues.value;
      return [issues, notes].map((list) => list.map(({ id }) => id));
    };
    expect(idsFor('Googlebot')[0]).not.toContain('yandex-ranks');
    expect(idsFor('Googlebot')[1]).toEqual(expect.arrayContaining(['yandex-ranks', 'no-sitemap']));
    expect(idsFor('YandexBot')[0]).toContain('yandex-ranks');
  });
});

test('the side panel follows tabs, requests only robots.txt, and lists what it has shown', async () => {
  const site = server.site({ '/robots.txt': RULES, '/gone': status(404) });
  const paused = server.site(RULES);
  const browser = await startNodeBrowser(server);
  await browser.viewIo.saveSettings({ pausedHosts: [new URL(paused).hostname] });
  const tabs = [];
  for (const url of [`${site}/`, `${site}/closed`, `${site}/gone`, `${paused}/`]) tabs.push(await browser.visit(url));
  const before = server.requests.length;
  const page = await browser.openPopup(tabs[0], { followsTabs: true, tab: 'why' });
  const seen = (await import('../../src/state/page/seen-pages')).createSeenPages(page);
  for (const { id, url } of [tabs[1], tabs[2], tabs[0], tabs[3]]) {
    page.follow(id, url);
    await browser.until(() => page.isPausedHere.value || (page.inTab.value && !page.isBusy.value));
  }
  expect([page.place.value.tab, page.verdict.value, server.hits(paused)]).toEqual(['why', undefined, 0]);
  expect(server.requests.slice(before).filter(({ path }) => path !== '/robots.txt')).toEqual([]);
  expect(seenPagesTable(seen.list.value).split('\n')).toEqual([
    'URL\tVerdict\tIssue\tWhy',
    `${site}/\tAllowed\t\tFor Googlebot: No rule matches this URL.`,
    `${site}/closed\tBlocked\tBlocked by robots.txt\tFor Googlebot: Disallow: /closed (line 2)`,
    `${site}/gone\tHTTP 404\tNot found (404)\tFor Googlebot: returns 404, in this tab’s copy`,
    '',
  ]);
  page.checkPausedSite();
  await browser.until(() => page.verdict.value);
  expect(seen.list.value[0].url).toBe(`${paused}/`);
});

test('the side panel asks a paused host that a page names for nothing, until a click', async () => {
  const paused = server.site(RULES);
  const site = server.site({ '/': canonical(`${paused}/`) });
  const browser = await startNodeBrowser(server);
  await browser.viewIo.saveSettings({ pausedHosts: [new URL(paused).hostname] });
  const page = await browser.openPopup(await browser.visit(`${site}/`), { followsTabs: true });
  expect([page.canonicalTarget.value.kind, server.hits(paused)]).toEqual(['not-requested', 0]);
  await page.liveTest.start();
  await browser.until(() => page.canonicalTarget.value.kind === 'indexable');
  expect(server.hits(paused)).toBe(1);
});

test('the user’s copy of the file decides the further issues, which say so, and never the verdict', async () => {
  const { site, browser, page } = await popupOn({
    '/robots.txt': behindLogin(RULES, status(404)),
    '/': canonical('/closed'),
  });
  await browser.readWithLogin(site, new AbortController().signal);
  await browser.until(() => page.site.file.value.ownCopy);
  expect(issuesOf(page)).toEqual(['canonicalised']);
  expect(linesOf(page)).toEqual([
    'canonicalised: to /closed',
    expect.stringContaining(`bad-canonical-target: ${BY_OWN_COPY}`),
  ]);
});

test('Refresh shows a fix on another host that the page names', async () => {
  const german = server.site('User-agent: *\nDisallow: /');
  const { page } = await popupOn({ '/': html(`<link rel="alternate" hreflang="de" href="${german}/">`) });
  expect(issuesOf(page)).toEqual(['bad-hreflang-target']);
  server.serve(german, '/robots.txt', RULES);
  await page.refresh();
  expect(linesOf(page)).toEqual([]);
});

test('a page is not said to be indexable while its robots.txt is withheld', async () => {
  const { page } = await popupOn({ '/robots.txt': status(403) });
  expect([page.check.value.indexability, page.rows.value[1].mark]).toEqual(['unknown', 'unknown']);
});
