import {
  LINK_MARKS,
  OUTLINE_ATTRIBUTE,
  OUTLINE_STYLES,
  PAGE_LIMITS,
  type PageLinks,
} from '../core/page/indexing/page-protocol';
import { relsOf } from '../core/page/indexing/read-tags';
import { pageAddress } from '../core/urls/web-url';

const REDRAW_AFTER_MS = 100;

/** The blocked addresses, while outlines are on. */
let blocked: Set<string | undefined> | undefined;

const marksOf = (link: Element): string[] =>
  relsOf(link.getAttribute('rel') ?? '').filter((word) => LINK_MARKS.includes(word));

/** The document, and every open shadow root in it. */
function rootsFrom(root: Document | ShadowRoot): (Document | ShadowRoot)[] {
  return [
    root,
    ...[...root.querySelectorAll('*')].flatMap(({ shadowRoot }) => (shadowRoot ? rootsFrom(shadowRoot) : [])),
  ];
}

/** An SVG link's `href` is no string. */
const linksIn = (root: ParentNode): HTMLAnchorElement[] =>
  [...root.querySelectorAll<HTMLAnchorElement>('a[href], area[href]')].filter(({ href }) => typeof href === 'string');

export function readLinks(): PageLinks {
  const all = rootsFrom(document).flatMap(linksIn);
  const links = all
    .slice(0, PAGE_LIMITS.links)
    .map((link) => ({ url: link.href, text: link.textContent.trim().slice(0, 80), marks: marksOf(link) }));
  return { links, omitted: all.length - links.length, isOutlined: blocked !== undefined };
}

/** Pages replace their links as they re-render, and the outlines would go with them. */
const rerenders = new MutationObserver(() => {
  rerenders.disconnect();
  setTimeout(drawOutlines, REDRAW_AFTER_MS);
});

/** Chromium keeps the extension's own style sheet out of shadow roots. */
const shadowStyles: HTMLStyleElement[] = [];

function drawOutlines(): void {
  rerenders.disconnect();
  for (const style of shadowStyles.splice(0)) style.remove();
  for (const root of rootsFrom(document)) {
    for (const link of root.querySelectorAll(`[${OUTLINE_ATTRIBUTE}]`)) link.removeAttribute(OUTLINE_ATTRIBUTE);
    if (!blocked) continue;
    for (const link of linksIn(root)) {
      if (blocked.has(pageAddress(link.href))) link.setAttribute(OUTLINE_ATTRIBUTE, 'blocked');
      else if (marksOf(link).length > 0) link.setAttribute(OUTLINE_ATTRIBUTE, 'marked');
    }
    if (root instanceof ShadowRoot && root.querySelector(`[${OUTLINE_ATTRIBUTE}]`))
      shadowStyles.push(
        root.appendChild(Object.assign(document.createElement('style'), { textContent: OUTLINE_STYLES })),
      );
    rerenders.observe(root, { subtree: true, childList: true, attributeFilter: ['href', 'rel', OUTLINE_ATTRIBUTE] });
  }
}

/** Without outlines, this takes every one away again. */
export function outlineLinks(outlines: { blocked: string[] } | undefined): void {
  blocked = outlines && new Set(outlines.blocked);
  drawOutlines();
}
