// The live DOM as the plain data that core reads.

import type { PageElement } from '../core/page/indexing/facts';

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

/** An element's children as they are shown: those of its open shadow root, or those that fill it as a slot. */
export function shownChildren(element: Element): Node[] {
  const assigned = element instanceof HTMLSlotElement ? element.assignedNodes() : [];
  return assigned.length > 0 ? assigned : [...(element.shadowRoot ?? element).childNodes];
}
