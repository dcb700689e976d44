import { isBotCheckPage, titlesBotCheck } from '../core/crawl/gates';
import type { PageElement, RenderedPage, Tag, TagHistory } from '../core/page/indexing/facts';
import { countWords, ownPassages, squeezed } from '../core/page/indexing/page-content';
import { keyOf, markupOf, noscriptTags, TAG_ELEMENTS, tagsOf } from '../core/page/indexing/read-tags';
import { errorMessageOf } from '../core/page/indexing/stand-ins';
import { elementsIn, plainElement } from './elements';
import { readContent } from './page-content';
import { readRoute, watchRoute } from './route';

const CHECK_EVERY_MS = 250;
/** The worker asks when loading ends, so before that only a slow page needs to speak up. */
const CHECK_WHILE_LOADING_MS = 1000;
const CHANGES: MutationObserverInit = {
  subtree: true,
  childList: true,
  attributeFilter: ['name', 'content', 'rel', 'href'],
};

/** Google may stop at a served noindex, so one that a script takes away still matters. */
const seenWhileLoading = new Map<string, Tag>();
let atLastMove: Set<string> | undefined;

const documentTags = (): Tag[] => tagsOf(elementsIn(document, TAG_ELEMENTS));

function currentTags(): Tag[] {
  const noscripts = [...document.getElementsByTagName('noscript')].map(({ textContent }) => textContent);
  const parse = (html: string): PageElement[] =>
    elementsIn(new DOMParser().parseFromString(html, 'text/html'), TAG_ELEMENTS);
  return [...documentTags(), ...noscriptTags(noscripts, parse)];
}

/** Searching the whole document before each of its scripts would slow a long page. */
function addedTags(records: readonly MutationRecord[]): Tag[] {
  const elements: PageElement[] = [];
  for (const { addedNodes } of records) {
    // The parser adds one node at a time.
    const node = addedNodes[0] as Element | undefined;
    if (node && TAG_ELEMENTS.includes(node.localName)) elements.push(plainElement(node));
  }
  return tagsOf(elements);
}

function readErrorMessage(url: string): string | undefined {
  // Half a page would pass for a short one.
  if (document.readyState === 'loading') return undefined;
  const heading = squeezed(document.querySelector('h1')?.textContent ?? '');
  return errorMessageOf(url, document.title, heading, () => countWords(ownPassages(readContent(false))));
}

export function readTags(): RenderedPage {
  const route = readRoute();
  function historyOf(tag: Tag): TagHistory {
    if (!route.load) return (atLastMove ?? seenWhileLoading).has(keyOf(tag)) ? 'carried' : 'added';
    const isLoaded = document.readyState === 'loading' || tag.place === 'noscript' || seenWhileLoading.has(keyOf(tag));
    return isLoaded ? 'loaded' : 'added';
  }
  const current = currentTags().map((tag) => ({ ...tag, history: historyOf(tag) }));
  // Of two equal tags the first is kept, so these count only where the page no longer has them.
  const removed = route.load
    ? [...seenWhileLoading.values()].map((tag) => ({ ...tag, history: 'removed' as const }))
    : [];
  const isBotCheck = titlesBotCheck(document.title) && isBotCheckPage(document.documentElement.outerHTML);
  const errorMessage = readErrorMessage(route.url);
  return { ...route, isBotCheck, errorMessage, ...markupOf([...current, ...removed], document.baseURI) };
}

/** Calls back when the tags change. However busy the page, it costs one look per quarter second. */
export function watchTags(onChange: () => void): void {
  let known = '[]';
  let isCheckDue = false;

  function check(): void {
    isCheckDue = false;
    const { tags, errorMessage = '' } = readTags();
    const now = JSON.stringify(tags) + errorMessage;
    if (now !== known) onChange();
    known = now;
    if (document.readyState !== 'loading') afterLoading.observe(document, CHANGES);
  }

  function checkSoon(): void {
    if (!isCheckDue) setTimeout(check, document.readyState === 'complete' ? CHECK_EVERY_MS : CHECK_WHILE_LOADING_MS);
    isCheckDue = true;
  }

  function remember(tags: readonly Tag[]): void {
    for (const tag of tags) seenWhileLoading.set(keyOf(tag), tag);
    checkSoon();
  }

  const afterLoading = new MutationObserver(() => {
    afterLoading.disconnect();
    checkSoon();
  });

  // Observers run before each script does, so this sees a tag that the very next script removes.
  const whileLoading = new MutationObserver((records) => remember(addedTags(records)));

  function finishLoading(): void {
    whileLoading.disconnect();
    remember(documentTags());
  }

  whileLoading.observe(document, { subtree: true, childList: true });
  if (document.readyState === 'loading') document.addEventListener('readystatechange', finishLoading, { once: true });
  else finishLoading();
  watchRoute(() => {
    atLastMove = new Set(currentTags().map(keyOf));
  });
}
