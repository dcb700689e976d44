// The live DOM as the plain data that core reads.

import { TEXTLESS_ELEMENTS } from '../core/indexing/login-signals';
import type { PageElement } from '../core/indexing/page-element';

export function plainElement(element: Element): PageElement {
  const attributes: PageElement['attributes'] = {};
  for (const name of element.getAttributeNames()) attributes[name] = element.getAttribute(name)!;
  // Of an image's candidates, the one that the browser chose.
  const { currentSrc } = element as HTMLImageElement;
  if (currentSrc) attributes.src = currentSrc;
  const place = element.closest('noscript') ? 'noscript' : element.closest('head') ? 'head' : 'body';
  return { name: element.localName, attributes, place };
}

export function elementsIn(root: ParentNode, names: readonly string[]): PageElement[] {
  return [...root.querySelectorAll(names.join())].map(plainElement);
}

export function* bodyTexts(): Generator<string> {
  const texts = document.createTreeWalker(document.body ?? document, NodeFilter.SHOW_TEXT);
  for (let text = texts.nextNode(); text; text = texts.nextNode()) {
    if (!text.parentElement?.closest(TEXTLESS_ELEMENTS.join())) yield text.nodeValue!;
  }
}
