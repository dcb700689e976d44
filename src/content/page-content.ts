// What the live page gives a visitor to read and follow.
import { type Region, regionInside, TEXTLESS_ELEMENTS, wordsIn } from '../core/page/indexing/page-content';
import { PAGE_LIMITS, type RenderedContent } from '../core/page/indexing/page-protocol';
import { shownChildren } from './elements';

/** Every node of the body that can hold text, in order, with the element that it is shown in. */
function* bodyNodes(): Generator<{ node: Node; parent: Element; region: Region }> {
  const { body } = document;
  const waiting = body ? [{ node: body as Node, parent: body as Element, region: 'main' as Region }] : [];
  for (let next = waiting.pop(); next; next = waiting.pop()) {
    yield next;
    const { node, parent, region } = next;
    if (!(node instanceof Element) || TEXTLESS_ELEMENTS.includes(node.localName)) continue;
    // A slot has no box of its own, by which to tell whether it is visible.
    const inside = { parent: node.localName === 'slot' ? parent : node, region: regionInside(node.localName, region) };
    for (const child of shownChildren(node).reverse()) waiting.push({ node: child, ...inside });
  }
}

/** A tracker's pixel is none. */
const isPicture = ({ naturalWidth }: HTMLImageElement): boolean => naturalWidth !== 1;

/** An empty shell has no more text than a placeholder and a few labels. */
const MOST_TEXT_OF_SHELL = 200;

function textIfShort(): string | undefined {
  let text = '';
  for (const { node } of bodyNodes()) {
    if (node instanceof Text && node.data.trim()) text += `${node.data.trim()} `;
    if (text.length > MOST_TEXT_OF_SHELL) return undefined;
  }
  return text;
}

let loadedText: string | undefined;

/** Notes whether the HTML is next to empty, before its deferred scripts run. That costs no request. */
export function noteLoadedText(): void {
  function note(): void {
    loadedText = textIfShort();
  }
  if (document.readyState === 'loading') document.addEventListener('readystatechange', note, { once: true });
}

/** With `onlyVisible`, what styles hide is left out, which takes a layout. */
export function readContent(onlyVisible: boolean): RenderedContent {
  const counts = (element: Element): boolean => !onlyVisible || element.checkVisibility({ visibilityProperty: true });
  const content: RenderedContent = {
    title: document.title,
    passages: [],
    links: [],
    passwordFields: [],
    images: 0,
    isCut: false,
    loadedWords: loadedText === undefined ? undefined : wordsIn(loadedText).length,
    hasServiceWorker: Boolean(navigator.serviceWorker?.controller),
  };
  let room: number = PAGE_LIMITS.content;
  for (const { node, parent, region } of bodyNodes()) {
    if (node instanceof Text && node.data.trim() && counts(parent)) {
      content.passages.push({ text: node.data.slice(0, room), region });
      room -= node.length;
    } else if (node instanceof HTMLAnchorElement && node.hasAttribute('href') && counts(node)) {
      content.links.push(node.getAttribute('href')!.slice(0, PAGE_LIMITS.text));
    } else if (node instanceof HTMLImageElement && isPicture(node) && counts(node)) content.images++;
    else if (node instanceof HTMLInputElement && node.type === 'password') content.passwordFields.push(region);
    if (room <= 0 || content.links.length === PAGE_LIMITS.links) return { ...content, isCut: true };
  }
  return content;
}
