import { expect, test } from 'vitest';
import { fileStatus } from '../../src/core/crawl/file-status';
import { found, ORIGIN } from './support';

const page = (body, title = 'Hats') => ({
  ...found(`<!doctype html><title>${title}</title>${body}`),
  contentType: 'text/html',
});
const FORM = '<form><input name=p TYPE="password"></form>';
const PROSE = 'Hats and caps. '.repeat(200);

test.each([
  ['rules', found('User-agent: *\nDisallow: /login'), undefined, 'file'],
  ['an empty file', found(''), undefined, 'file'],
  ['rules that speak of a password field', found('# <input type=password>\nUser-agent: *'), undefined, 'file'],
  ['rules at an address like a login’s', found('User-agent: *'), '/auth/robots', 'file'],
  ['a 404', { kind: 'missing', status: 404 }, undefined, 'none'],
  ['a redirect loop', { kind: 'too-many-redirects' }, undefined, 'none'],
  ['the home page', page(PROSE), '/', 'web-page'],
  ['a page with a sign-in box', page(FORM + PROSE), undefined, 'web-page'],
  ['a password form that answers 200', page(`${FORM}<script>${PROSE}</script>`), undefined, 'withheld'],
  ['a login page with a long footer', page(FORM + PROSE, 'Log in'), undefined, 'withheld'],
  ['a redirect to a login', page(PROSE), '/wp-login.php?redirect_to=x', 'withheld'],
  ['a redirect to a password plugin', page(PROSE), '/?password-protected=login&redirect_to=x', 'withheld'],
  ['a 401', { kind: 'missing', status: 401 }, undefined, 'withheld'],
  ['a 403', { kind: 'missing', status: 403 }, undefined, 'withheld'],
  ['a firewall’s 406', { kind: 'missing', status: 406 }, undefined, 'withheld'],
  ['a bucket’s 403', { kind: 'missing', status: 403, isFromBucket: true }, undefined, 'none'],
  ['a redirect without a target', { kind: 'missing', status: 302 }, undefined, 'none'],
  ['a login that a script draws', page('<div id=app></div>', 'Sign in | Hats'), undefined, 'withheld'],
  ['an app’s shell', page('<div id=app></div>', 'Password generator'), undefined, 'web-page'],
  ['a refusal that answers 200', page('Your support ID is 1', 'Request Rejected'), undefined, 'withheld'],
  ['a challenge that answers 200', page('<script id="anubis_challenge"></script>'), undefined, 'withheld'],
  ['an article on refusals', page(PROSE, 'Access denied: what now?'), undefined, 'web-page'],
  ['a bot check', { kind: 'unreachable', failure: 'bot-check' }, undefined, 'withheld'],
  ['a 503', { kind: 'server-error', status: 503 }, undefined, 'failing'],
  ['a reset', { kind: 'unreachable', failure: 'reset' }, undefined, 'failing'],
])('%s', (_name, outcome, to, status) => {
  expect(fileStatus({ outcome, redirects: to ? [{ status: 302, to: ORIGIN + to }] : [] })).toBe(status);
});

test('a page of unclosed tags is judged without a search from each of them', () => {
  expect(fileStatus({ outcome: page(FORM + '<script <input <title '.repeat(20_000)) })).toBe('withheld');
});
