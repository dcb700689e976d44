import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { html, redirect, startServer, status, text } from '../../scripts/demo/server';
import { inEachBrowser, RULES } from './setup';

const CLOSED = 'User-agent: *\nDisallow: /\n';

const chain = (hops) => ({
  '/robots.txt': redirect('/1'),
  ...Object.fromEntries(
    Array.from({ length: hops }, (_, at) => [`/${at + 1}`, at + 1 === hops ? CLOSED : redirect(`/${at + 2}`, 301)]),
  ),
});

function endless(_request, response) {
  const filler = `#${'x'.repeat(65_000)}\n`;
  response.write(CLOSED);
  const timer = setInterval(() => response.write(filler), 1);
  response.on('close', () => clearInterval(timer));
}

function dripping(_request, response) {
  response.write(CLOSED);
  const timer = setInterval(() => response.write('#'), 200);
  response.on('close', () => clearInterval(timer));
}

function cutOff(_request, response) {
  response.writeHead(200, { 'content-length': 5000 }).write(CLOSED, () => setTimeout(() => response.destroy(), 50));
}

const bomb = gzipSync(Buffer.concat([Buffer.from(CLOSED), Buffer.alloc(300_000_000, '\n')]));

const ANSWERS = [
  ['204', status(204), '✓', /No group applies/],
  ['401', status(401, { 'www-authenticate': 'Basic realm="x"' }), '?', /behind a login. A crawler.*Paste the file/],
  ['403', status(403), '?', /Unknown.*refuses it to us. A crawler that gets the same follows no rules/],
  ['410', status(410), '✓', /No usable robots.txt \(HTTP 410\).*Read it with my login/, 'File'],
  ['429', status(429), 'ERR', /whole site as blocked for now.*12 hours.*Paste the file/],
  ['a redirect to nowhere', status(302), '✓', /HTTP 302/],
  ['5 redirects', chain(5), '✕', /robots.txt redirects( \d+ to \S+){5}/, 'File'],
  ['6 redirects', chain(6), '✓', /over 5 redirects/],
  ['a loop', redirect('/robots.txt'), '✓', /or a loop/],
  ['UTF-16', Buffer.from(`\ufeff${CLOSED}`, 'utf16le'), '✓', /saved as UTF-16/, 'File'],
  ['HTML with rules in it', html('', `\n${CLOSED}`), '✕', /web page in place/, 'File'],
  ['an endless body', endless, '✕', /500 KiB/, 'File'],
  ['a hugely compressed body', text(bomb, { 'content-encoding': 'gzip' }), '✕', /500 KiB/, 'File'],
  ['a cut-off body', cutOff, '?', /broke off.*Retry/],
  ['damaged gzip', text('not gzip at all', { 'content-encoding': 'gzip' }), '?', /broke off or was damaged/],
  ['a dripping body', dripping, '?', /took too long/],
];

inEachBrowser((it) => {
  test.each(ANSWERS)('%s', async (_name, robots, badge, told, view = 'Page') => {
    const tab = await it.extension.open(`${it.server.site(robots)}/page`);
    await expect.poll(tab.badge).toBe(badge);
    const popup = await it.extension.popup(tab);
    await popup.click(view, '[role=tab]');
    await popup.shows(told);
  });

  test('a refused connection and a TLS failure are named', async () => {
    const secure = it.server.site(RULES).replace('http:', 'https:');
    const { origin: originOn, close } = await startServer();
    close();
    for (const [origin, told] of [
      [secure, /TLS/],
      [originOn('localhost'), /refused/],
    ]) {
      const tab = await it.extension.open(`${origin}/`);
      await expect.poll(tab.title).toMatch(told);
      expect(await tab.badge()).toBe('?');
    }
  });

  test('a plain http site under a public name works, and gets no cookies or credentials', async () => {
    const site = it.server.site(
      { '/robots.txt': RULES, '*': html('', '', { 'set-cookie': 'session=1' }) },
      'shop.test',
    );
    const tab = await it.extension.open(`${site.replace('//', '//me:secret@')}/private/a`);
    await expect.poll(tab.badge).toBe('✕');
    const popup = await it.extension.popup(tab);
    await popup.click('Refresh');
    await expect.poll(() => it.server.hits(site)).toBe(2);
    const sent = it.server.requests.filter(({ host, path }) => host === 'shop.test' && path === '/robots.txt');
    expect(sent.flatMap(({ headers }) => headers.cookie ?? headers.authorization ?? headers.referer ?? [])).toEqual([]);
    const kept = [
      await popup.run((win) => win.document.body.innerHTML),
      await it.extension.api(({ storage }) => storage.session.get(null)),
      await it.extension.inStore('cache', 'snapshots', (records) => records.getAll()),
    ];
    expect(JSON.stringify(kept)).not.toContain('secret');
  });

  test('a redirect to another host is followed, between own sites and between public ones', async () => {
    const elsewhere = it.server.site(CLOSED, 'cdn.test');
    const local = it.server.site(CLOSED, 'intranet');
    for (const site of [
      it.server.site(redirect(`${elsewhere}/robots.txt`)),
      it.server.site(redirect(`${local}/robots.txt`)),
      it.server.site(redirect(`${elsewhere}/robots.txt`), 'other.test'),
    ]) {
      const tab = await it.extension.open(`${site}/`);
      await expect.poll(tab.badge, { message: site }).toBe('✕');
      const popup = await it.extension.popup(tab);
      await popup.click('File');
      await popup.shows(/robots.txt redirects \d+ to/);
    }
  });
});
