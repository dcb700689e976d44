// What is kept of a page's text: enough to tell it from a login form, an error message and another page.
import { hashOf } from '../../text/hash';
import { readableUrl } from '../../text/url-parts';
import { lastStepOf } from '../../urls/page-paths';
import type { Gist, LoginSignals, PageElement, TabComparison } from './facts';
import { countWords, headingOf, NAMES_LOGIN, ownPassages, type PageContent, squeezed } from './page-content';

const LONGEST_TITLE = 200;
/** A form's labels, links and small print. */
const MOST_WORDS_OF_LOGIN_FORM = 50;
/** Enough to tell whether most of a page is missing. */
const MOST_PASSAGES_COMPARED = 500;

/** Menus and footers do not count, so a long footer hides no wall, and a box in the header makes none. */
export function loginSignalsOf(content: PageContent): LoginSignals {
  const title = squeezed(content.title).slice(0, LONGEST_TITLE);
  if (content.passwordFields.length === 0) return { title, loginForm: 'none' };
  const words = countWords(ownPassages(content));
  const isAlone = content.passwordFields.includes('main')
    ? words <= MOST_WORDS_OF_LOGIN_FORM || NAMES_LOGIN.test(`${title} ${headingOf(content)}`)
    : words === 0;
  return { title, loginForm: isAlone ? 'alone' : 'among-content' };
}

/** How much of the tab's own text a signed-out visitor can read. */
export function compareWithTab(served: PageContent, inTab: PageContent): TabComparison {
  const servedText = squeezed(served.passages.map(({ text }) => text).join(' '));
  const isServed = (text: string): boolean => servedText.includes(squeezed(text));
  const own = ownPassages(inTab).slice(0, MOST_PASSAGES_COMPARED);
  return {
    ...loginSignalsOf(inTab),
    lacksHeading: !isServed(headingOf(inTab)),
    lacksMostText: countWords(own.filter(({ text }) => !isServed(text))) * 2 > countWords(own),
  };
}

export function gistOf(content: PageContent, elements: readonly PageElement[], url: string): Gist {
  const own = ownPassages(content);
  const text = squeezed([content.title, ...own.map((passage) => passage.text)].join(' '));
  // An error page often repeats the URL that was asked for.
  const { href, pathname } = new URL(url);
  const echoes = lastStepOf(url) ? [href, pathname, readableUrl(pathname)] : [];
  return {
    heading: headingOf(content).slice(0, LONGEST_TITLE),
    words: countWords(own),
    hash: hashOf(echoes.reduce((rest, echo) => rest.replaceAll(echo, ''), text)),
    hasScripts: elements.some(({ name }) => name === 'script'),
  };
}
