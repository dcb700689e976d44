import { MOST_TEXT_OF_LOGIN_PAGE } from '../crawl/gates';
import type { LoginSignals } from './facts';
import type { PageElement } from './page-element';

const LONGEST_TITLE = 200;

/** What these hold is no part of a page's text. */
export const TEXTLESS_ELEMENTS = ['script', 'style', 'noscript'];

const squeezed = (text: string): string => text.replace(/\s+/g, ' ').trim();

const isPasswordField = ({ name, attributes }: PageElement): boolean =>
  name === 'input' && attributes.type?.toLowerCase() === 'password';

function saysLittle(texts: Iterable<string>): boolean {
  let length = 0;
  for (const text of texts) {
    length += squeezed(text).length;
    if (length > MOST_TEXT_OF_LOGIN_PAGE) return false;
  }
  return true;
}

/** `texts` are those of the body. They are read only as far as is needed. */
export function loginSignalsOf(
  fullTitle: string,
  elements: readonly PageElement[],
  texts: Iterable<string>,
): LoginSignals {
  const title = squeezed(fullTitle).slice(0, LONGEST_TITLE);
  if (!elements.some(isPasswordField)) return { title, loginForm: 'none' };
  return { title, loginForm: saysLittle(texts) ? 'alone' : 'among-content' };
}
