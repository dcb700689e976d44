// HTML as plain data. parse5 follows the HTML standard, so it puts each element where a browser does.
import { defaultTreeAdapter, html, parse, type DefaultTreeAdapterTypes as Tree } from 'parse5';
import type { PageElement } from './facts';
import { type PageContent, type Region, regionInside, TEXTLESS_ELEMENTS } from './page-content';

/** Browsers nest 512 deep at most. Past these limits, the standard's repairs of broken markup take minutes. */
const MOST_DEPTH = 1024;
const MOST_ELEMENTS = 300_000;

export interface ParsedHtml {
  /** In the document's order, without what templates hold. */
  elements: PageElement[];
  content: PageContent;
  /** What each `<noscript>` holds. */
  noscripts: string[];
  isCut: boolean;
}

class LimitReached extends Error {}

/** Parses as a tab does, with scripts on. Otherwise a tracker's `<noscript><img>` would end the head. */
function buildTree(source: string): { root: Tree.Document; isCut: boolean } {
  const root = defaultTreeAdapter.createDocument();
  let depth = 0;
  let count = 0;
  const treeAdapter: typeof defaultTreeAdapter = {
    ...defaultTreeAdapter,
    createDocument: () => root,
    onItemPush() {
      if (++depth > MOST_DEPTH || ++count > MOST_ELEMENTS) throw new LimitReached();
    },
    onItemPop() {
      depth--;
    },
  };
  try {
    parse(source, { treeAdapter, scriptingEnabled: true });
    return { root, isCut: false };
  } catch (error) {
    if (error instanceof LimitReached) return { root, isCut: true };
    throw error;
  }
}

const ownText = ({ childNodes }: Tree.Element): string =>
  childNodes.map((child) => (defaultTreeAdapter.isTextNode(child) ? child.value : '')).join('');

export function parseHtml(source: string): ParsedHtml {
  const { root, isCut } = buildTree(source);
  const found: Omit<ParsedHtml, 'content' | 'isCut'> = { elements: [], noscripts: [] };
  const content: Omit<PageContent, 'title'> = { passages: [], links: [], passwordFields: [] };
  let title: string | undefined;

  function visit(node: Tree.ChildNode, place: PageElement['place'], region: Region): void {
    if (defaultTreeAdapter.isTextNode(node) && place === 'body' && node.value.trim())
      content.passages.push({ text: node.value, region });
    if (!defaultTreeAdapter.isElementNode(node)) return;
    const name = node.tagName;
    const attributes: PageElement['attributes'] = {};
    for (const attribute of node.attrs) attributes[attribute.name] = attribute.value;
    found.elements.push({ name, attributes, place });
    if (name === 'a' && attributes.href !== undefined) content.links.push(attributes.href);
    if (name === 'input' && attributes.type?.toLowerCase() === 'password') content.passwordFields.push(region);
    if (name === 'title' && node.namespaceURI === html.NS.HTML) title ??= ownText(node);
    if (name === 'noscript') found.noscripts.push(ownText(node));
    if (TEXTLESS_ELEMENTS.includes(name)) return;
    for (const child of node.childNodes) visit(child, name === 'head' ? 'head' : place, regionInside(name, region));
  }

  for (const child of root.childNodes) visit(child, 'body', 'main');
  return { ...found, content: { ...content, title: title ?? '' }, isCut };
}
