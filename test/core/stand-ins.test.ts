import { expect, test } from 'vitest';
import { readHtml } from '../../src/core/page/indexing/read-html';
import { compareWithTab } from '../../src/core/page/indexing/read-text';
import { errorMessageOf, isLoginWall, isOtherThanTab } from '../../src/core/page/indexing/stand-ins';
import { PAGE, rendered, served } from './pages';
import { ORIGIN } from './support';

const FORM = '<form><label>Password <input type=password></label><button>Go</button></form>';
const words = (stem, amount) => `<p>${Array.from({ length: amount }, (_, at) => stem + at).join(' ')}</p>`;
const ARTICLE = `<h1>Hats</h1>${words('hat', 300)}`;
const [FOOTER, PLAIN_FOOTER] = ['footer', 'div'].map((name) => `<${name}>${words('term', 900)}</${name}>`);
const read = (source) => readHtml(new TextEncoder().encode(source), 'text/html', PAGE);

test.each([
  ['a bare form', FORM, ARTICLE, true],
  ['a bare form, which the tab shows too', FORM, FORM, true],
  ['a form with a long footer', FORM + FOOTER, ARTICLE + FOOTER, true],
  ['a form with a long footer, and no tab', FORM + FOOTER, undefined, true],
  ['a footer that is not marked', `<h1>Sign in</h1>${FORM}${PLAIN_FOOTER}`, `<h1>Orders</h1>${PLAIN_FOOTER}`, true],
  ['a teaser above the form', `<h1>Hats</h1>${words('teaser', 80)}${FORM}`, ARTICLE, true],
  ['a form in place of the settings', `<title>Sign in</title>${FORM}`, `<title>Me</title>${ARTICLE}${FORM}`, true],
  ['a box beside an article', ARTICLE + FORM, `Hello Ann ${ARTICLE}`, false],
  ['a box beside an article, and no tab', ARTICLE + FORM, undefined, false],
  [
    'a box beside a short page',
    `<h1>Contact</h1>Call us today.${FORM}`,
    '<p>Hello Ann<h1>Contact</h1>Call us today.',
    false,
  ],
  [
    'a box, and a title that a script changed',
    `<title>Shop</title>${ARTICLE}${FORM}`,
    `<title>Hats</title>${ARTICLE}`,
    false,
  ],
  ['a box in an app’s shell, which the tab has too', FORM, FORM + ARTICLE, false],
  ['an app with no form', '<div></div>', ARTICLE, false],
])('%s', (_name, forStrangers, inTab, isWall) => {
  const { markup, content } = read(forStrangers);
  const comparedWithTab = inTab && compareWithTab(content, read(inTab).content);
  expect(isLoginWall(served([], { markup, comparedWithTab }))).toBe(isWall);
});

test.each([
  ['a long landing page with a sign-in box', `<h1>Plan your work</h1>${words('pitch', 400)}${FORM}`, false],
  [
    'a short one with a canonical',
    `<link rel=canonical href=/><h1>Plan your work</h1>${words('pitch', 30)}${FORM}`,
    false,
  ],
  ['a bare form', `<link rel=canonical href=/><h1>Sign in</h1>${FORM}`, true],
])('a home page that is a dashboard for its user, and for strangers %s', (_name, forStrangers, isWall) => {
  const { markup, content } = read(`<title>Acme</title>${forStrangers}`);
  const comparedWithTab = compareWithTab(content, read(`<title>Dashboard</title>${ARTICLE}`).content);
  expect(isLoginWall(served([], { url: `${ORIGIN}/`, markup, comparedWithTab }))).toBe(isWall);
});

const NOINDEX = '<meta name=robots content=noindex>';

test.each([
  ['a challenge that we do not know', `<title>Einen Moment</title>${NOINDEX}<p>Wir prüfen Ihren Browser`, '', true],
  ['the same page with a noindex', `<title>Hats</title>${NOINDEX}${ARTICLE}`, '', false],
  ['a short version under the same title', `<title>Hats</title>${NOINDEX}<p>Loading`, '', false],
  ['a shell whose noindex the tab has too', `<title>App</title>${NOINDEX}<div></div>`, NOINDEX, false],
])('is %s another page than the tab’s?', (_name, forStrangers, tabHead, isOther) => {
  const { markup, content } = read(forStrangers);
  const inTab = read(`<title>Hats</title>${tabHead}${ARTICLE}`);
  const comparedWithTab = compareWithTab(content, inTab.content);
  expect(isOtherThanTab({ served: served([], { markup, comparedWithTab }), page: rendered(inTab.markup.tags) })).toBe(
    isOther,
  );
});

test.each([
  ['/boot-84041', '404 Not Found', true],
  ['/boot-404', 'Page not found', true],
  ['/terror-boots', 'Error 404', true],
  ['/maintenance-kit', 'Product not found', true],
  ['/blog/status-404', '404 Not Found', false],
  ['/blog/7', 'Page not found: how to fix it', false],
  ['/films/love-not-found', 'Love not found', false],
])('a short page at %s titled %s is an error message: %s', (path, title, isError) =>
  expect(errorMessageOf(ORIGIN + path, title, '', () => 20)).toBe(isError ? title : undefined),
);
