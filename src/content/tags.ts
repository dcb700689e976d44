import type { CanonicalTag, MetaTag, PageFacts } from '../core/indexing/facts';
import { PAGE_LIMITS } from '../core/indexing/page-protocol';
import { withoutFragment } from '../core/urls/web-url';

/** A loose sieve; core decides which of these tags speak to a bot. */
const MAY_HOLD_RULES = /index|follow|none|snippet|archive|cache|translate|unavailable_after|max-|ai-|\ball\b/i;
const CHECK_EVERY_MS = 250;
/** The worker asks when loading ends, so before that only a slow page needs to speak up. */
const CHECK_WHILE_LOADING_MS = 1000;
const CHANGES: MutationObserverInit = {
  subtree: true,
  childList: true,
  attributeFilter: ['name', 'content', 'rel', 'href'],
};

type Tag = Omit<MetaTag, 'history'>;

const loadedUrl = withoutFragment(location.href);
/** Google may stop at a served noindex, so one that a script takes away still matters. */
const seenWhileLoading = new Map<string, Tag>();

function currentMetas(root: ParentNode): Map<string, Tag> {
  const tags = new Map<string, Tag>();
  for (const element of root.querySelectorAll('meta[name][content]')) {
    const name = element.getAttribute('name')!.trim().toLowerCase().slice(0, 64);
    const content = element.getAttribute('content')!.slice(0, PAGE_LIMITS.text);
    if (MAY_HOLD_RULES.test(content))
      tags.set(`${name}:${content}`, { name, content, inBody: !element.closest('head') });
  }
  return tags;
}

function currentCanonicals(): CanonicalTag[] {
  return [...document.querySelectorAll<HTMLLinkElement>('link[rel~="canonical" i][href]')].map((link) => ({
    href: String(link.href).slice(0, PAGE_LIMITS.text),
    inHead: link.closest('head') !== null,
    ignoredFor: ['hreflang', 'lang', 'media', 'type'].find((name) => link.hasAttribute(name)) ?? '',
  }));
}

export function readTags(): PageFacts {
  const url = withoutFragment(location.href);
  const current = currentMetas(document);
  const isLoaded = (key: string): boolean => document.readyState === 'loading' || seenWhileLoading.has(key);
  const metas = [...current].map(([key, tag]): MetaTag => ({ ...tag, history: isLoaded(key) ? 'loaded' : 'added' }));
  if (url === loadedUrl) {
    for (const [key, tag] of seenWhileLoading) if (!current.has(key)) metas.push({ ...tag, history: 'removed' });
  }
  // Should a page have more tags than the limit, those for every bot matter most.
  metas.sort((a, b) => Number(b.name === 'robots') - Number(a.name === 'robots'));
  return { url, metas: metas.slice(0, PAGE_LIMITS.tags), canonicals: currentCanonicals().slice(0, PAGE_LIMITS.tags) };
}

/** Calls back when the tags change. However busy the page, it costs one look per quarter second. */
export function watchTags(onChange: () => void): void {
  let known = '[[],[]]';
  let isCheckDue = false;

  function check(): void {
    isCheckDue = false;
    const { metas, canonicals } = readTags();
    const now = JSON.stringify([metas, canonicals]);
    if (now !== known) onChange();
    known = now;
    if (document.readyState !== 'loading') afterLoading.observe(document, CHANGES);
  }

  function checkSoon(): void {
    if (!isCheckDue) setTimeout(check, document.readyState === 'complete' ? CHECK_EVERY_MS : CHECK_WHILE_LOADING_MS);
    isCheckDue = true;
  }

  function remember(root: ParentNode | null): void {
    for (const [key, tag] of root ? currentMetas(root) : []) seenWhileLoading.set(key, tag);
    checkSoon();
  }

  const afterLoading = new MutationObserver(() => {
    afterLoading.disconnect();
    checkSoon();
  });

  // Observers run before each script does. Once the body starts, only the head is watched, to spare the parser.
  const whileLoading = new MutationObserver(() => {
    remember(document.head);
    if (!document.body || !document.head) return;
    whileLoading.disconnect();
    whileLoading.observe(document.head, CHANGES);
  });

  function finishLoading(): void {
    whileLoading.disconnect();
    remember(document);
  }

  whileLoading.observe(document, CHANGES);
  if (document.readyState === 'loading') document.addEventListener('readystatechange', finishLoading, { once: true });
  else finishLoading();
}
