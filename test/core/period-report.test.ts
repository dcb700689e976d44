import { expect, test } from 'vitest';
import { documentMarkdown } from '../../src/core/text/document-markdown';
import { periodReport } from '../../src/core/watch/period-report';

const at = (day, hour = 0) => Date.UTC(2026, 10, day, hour);
const outage = (start, endedAt) => ({ kind: 'outage', at: start, endedAt, status: 'failing', cause: 503 });
const closing = (start) => ({
  kind: 'change',
  at: start,
  closedTo: ['Googlebot'],
  openedTo: [],
  keyUrls: { blocked: 0, allowed: 0 },
  blockedFor: ['Googlebot'],
  allowedFor: [],
  statements: [],
  certainty: 'proved',
});
const row = (host, events, more = {}) => ({
  origin: `https://${host}`,
  label: 'Acme',
  state: 'fine',
  facts: { status: 'file', keyUrls: [] },
  checkedAt: at(30),
  pages: [],
  events,
  ...more,
});

function report(rows, starts = rows.map(({ origin }) => [origin, at(1)])) {
  const request = { label: 'Acme', from: '2026-11-10', to: '2026-11-20' };
  return documentMarkdown(periodReport(request, { rows, starts: new Map(starts), now: at(30) }, 'North Star'));
}

test('it holds the label’s sites, and what touched the period to the end of its last day', () => {
  const events = [outage(at(2), at(3)), outage(at(9, 22), at(10, 3)), closing(at(20, 23)), closing(at(21))];
  const text = report([row('a.example', events), row('b.example', []), row('c.example', events, { label: 'Rival' })]);
  expect(text).toMatch(/Prepared by North Star.*We saw 1 change and 1 outage on 2 watched sites/s);
  expect(text).toContain('| 2026-11-09 22:00 UTC | robots.txt returned 503 | About 5 hours |');
  expect(text).toContain('| 2026-11-20 23:00 UTC | The whole site is now blocked for Googlebot |');
  expect(text).not.toMatch(/c\.example|Rival|11-02|11-21|do not cover/);
});

test('an outage that began earlier and goes on is in it', () => {
  const text = report([row('a.example', [outage(at(2))], { state: 'outage' })]);
  expect(text).toMatch(/\| 0 \| 1 \| Outage: robots\.txt returns 503 \|.*Not over at the last check/s);
});

test('a site that was not watched throughout does not pass for a quiet one', () => {
  const rows = [row('late.example', []), row('paused.example', [], { checkedAt: at(12) }), row('new.example', [])];
  const starts = [at(15), at(1), at(25)].map((start, place) => [rows[place].origin, start]);
  expect(report(rows, starts)).toMatch(
    /For 3 sites, our checks do not cover.*late.*begin on 2026-11-15.*paused.*last checked on 2026-11-12.*new.*no check of it/s,
  );
});

test('a closed site is called so, though its change has not been looked at', () => {
  const closed = row('a.example', [closing(at(12))], {
    state: 'changed',
    facts: { status: 'file', keyUrls: [], isClosed: true },
  });
  expect(report([closed])).toContain('| 1 | 0 | Blocks Googlebot |');
});

test.each(['changed', 'check-failed', 'no-answer'])('the state %s hides no page that fails', (state) => {
  const pages = [{ path: '/', fault: { kind: 'noindex' }, breaks: [] }];
  const site = row('a.example', [], { state, pages, error: state === 'check-failed' ? 'Disk full' : undefined });
  expect(report([site])).toContain('| Key URLs fail: Excluded by noindex: the home page, as when first checked |');
});

test('a host that a site names stays text', () => {
  const redirect = { kind: 'redirect', at: at(12), host: 'www.evil.example' };
  expect(report([row('a.example', [redirect])])).toContain('robots.txt redirects to `www.evil.example`');
});

test('so do a bot that only the site names, and a key URL’s path', () => {
  const change = { ...closing(at(12)), closedTo: [], blockedFor: ['www.evil.example', 'GPTBot'] };
  const pages = { kind: 'pages', at: at(13), broken: [], mended: [{ path: '/a b', fault: { kind: 'noindex' } }] };
  const text = report([row('a.example', [change, pages])]);
  expect(text).toContain('Some URLs are newly blocked for `www.evil.example` and GPTBot');
  expect(text).toContain('Fixed: “Excluded by noindex” on `/a b`');
});
