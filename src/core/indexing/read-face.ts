import type { Face } from './facts';

/** A login page says little, even with a site's menu and footer around it. */
const MOST_TEXT_OF_LOGIN_PAGE = 1000;
const LONGEST_TITLE = 200;

const squeezed = (text: string): string => text.replace(/\s+/g, ' ').trim();

function saysLittle(page: Document): boolean {
  const texts = page.createTreeWalker(page.body ?? page, NodeFilter.SHOW_TEXT);
  let length = 0;
  for (let text = texts.nextNode(); text && length <= MOST_TEXT_OF_LOGIN_PAGE; text = texts.nextNode()) {
    if (!text.parentElement?.closest('script,style,noscript')) length += squeezed(text.nodeValue!).length;
  }
  return length <= MOST_TEXT_OF_LOGIN_PAGE;
}

export function faceOf(page: Document): Face {
  const title = squeezed(page.title).slice(0, LONGEST_TITLE);
  if (!page.querySelector('input[type=password i]')) return { title, loginForm: 'none' };
  return { title, loginForm: saysLittle(page) ? 'alone' : 'among-content' };
}
