import { expect, test } from 'vitest';
import { compareWithTab } from '../../src/core/page/indexing/login-signals';
import { isLoginWall } from '../../src/core/page/indexing/login-wall';
import { readHtml } from '../../src/core/page/indexing/read-html';
import { PAGE, served } from './pages';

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
