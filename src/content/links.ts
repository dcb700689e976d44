import { LINK_MARKS, OUTLINE_ATTRIBUTE, PAGE_LIMITS, type PageLinks } from '../core/indexing/page-protocol';
import { pageAddress } from '../core/urls/web-url';

type Link = HTMLAnchorElement | HTMLAreaElement;

const marksOf = (link: Link): string[] =>
  link.rel
    .toLowerCase()
    .split(/[\s,]+/)
    .filter((word) => LINK_MARKS.includes(word));

const outlined = (): NodeListOf<Element> => document.querySelectorAll(`[${OUTLINE_ATTRIBUTE}]`);

export function readLinks(): PageLinks {
  const all = [...document.links];
  const links = all
    .slice(0, PAGE_LIMITS.links)
    .map((link) => ({ url: link.href, text: link.textContent.trim().slice(0, 80), marks: marksOf(link) }));
  return { links, omitted: all.length - links.length, isOutlined: outlined().length > 0 };
}

/** With nothing to outline, this takes every outline away again. */
export function outlineLinks(blockedUrls: string[], marked: boolean): void {
  for (const link of outlined()) link.removeAttribute(OUTLINE_ATTRIBUTE);
  const blocked = new Set<string | undefined>(blockedUrls);
  for (const link of [...document.links]) {
    if (blocked.size > 0 && blocked.has(pageAddress(link.href))) link.setAttribute(OUTLINE_ATTRIBUTE, 'blocked');
    else if (marked && marksOf(link).length > 0) link.setAttribute(OUTLINE_ATTRIBUTE, 'marked');
  }
}
