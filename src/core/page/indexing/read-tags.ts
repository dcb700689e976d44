// One reader for the live page and for the served HTML, so that the two differ only where the page does.
import type { Markup, PageElement, Tag } from './facts';
import { PAGE_LIMITS } from './page-protocol';

/** Generous first filters. `find-directives.ts` decides which of these tags apply to a bot. */
const MAY_NAME_A_BOT = /bot|spider|slurp|yandex|yeti/;
const MAY_HOLD_RULES = /index|follow|none|snippet|archive|cache|translate|unavailable_after|max-|ai-|\ball\b/i;
const MAY_FORBID = /noindex|none|unavailable_after/i;
const MAY_HOLD_TAGS = /<meta|canonical|hreflang/i;

export const TAG_ELEMENTS = ['meta', 'link'];

export const mayForbid = ({ kind, value }: Tag): boolean => kind === 'meta' && MAY_FORBID.test(value);

export function relsOf(rel: string | undefined): string[] {
  return (rel ?? '').toLowerCase().split(/[\s,]+/);
}

function metaTag({ attributes, place }: PageElement): Tag | undefined {
  const value = attributes.content;
  if (!value) return undefined;
  const [name = '', header] = ['name', 'http-equiv'].map((each) => attributes[each]?.trim().toLowerCase());
  if (header === 'refresh') return { kind: 'refresh', value, place };
  const maySpeakToBots = name && (MAY_NAME_A_BOT.test(name) || MAY_HOLD_RULES.test(value));
  return maySpeakToBots ? { kind: 'meta', name: name.slice(0, 100), value, place } : undefined;
}

/** The attribute, if any, that makes Google skip a canonical. */
export function skippedFor(attributes: PageElement['attributes']): string | undefined {
  return ['hreflang', 'lang', 'media', 'type'].find((name) => name in attributes);
}

function linkTag({ attributes, place }: PageElement): Tag | undefined {
  const value = attributes.href?.trim();
  if (!value) return undefined;
  const rels = relsOf(attributes.rel);
  if (rels.includes('canonical')) return { kind: 'canonical', value, ignoredFor: skippedFor(attributes), place };
  const language = rels.includes('alternate') && attributes.hreflang?.slice(0, 100);
  return language ? { kind: 'hreflang', language, value, place } : undefined;
}

export function tagsOf(elements: readonly PageElement[]): Tag[] {
  return elements.flatMap(
    (element) => (element.name === 'meta' && metaTag(element)) || (element.name === 'link' && linkTag(element)) || [],
  );
}

/** With scripts on, what a `<noscript>` holds is text, which has to be parsed by itself. */
export function noscriptTags(texts: readonly string[], parse: (html: string) => PageElement[]): Tag[] {
  return texts
    .filter((text) => MAY_HOLD_TAGS.test(text))
    .flatMap((text) => tagsOf(parse(text)))
    .map((tag) => ({ ...tag, place: 'noscript' }));
}

/** A key that is the same for tags with the same meaning. Only for a canonical does head or body matter. */
export function keyOf(tag: Tag): string {
  const place = tag.kind === 'canonical' ? `${tag.place} ${tag.ignoredFor}` : tag.place === 'noscript';
  const name = tag.kind === 'meta' ? tag.name : tag.kind === 'hreflang' && tag.language;
  return `${tag.kind} ${place} ${name} ${tag.value}`;
}

/** Without repeats and within the limits. Past them, the tags that can decide the answer are kept. */
export function markupOf<Each extends Tag>(all: readonly Each[], base: string): Markup<Each> {
  const tags = [...Map.groupBy(all, keyOf).values()].map((same) => same[0]!);
  const isCut = tags.length > PAGE_LIMITS.tags || tags.some(({ value }) => value.length > PAGE_LIMITS.text);
  const weight = (tag: Tag): number => Number(tag.kind === 'meta' ? mayForbid(tag) : tag.kind !== 'hreflang');
  if (isCut) tags.sort((a, b) => weight(b) - weight(a));
  const kept = tags.slice(0, PAGE_LIMITS.tags).map((tag) => ({ ...tag, value: tag.value.slice(0, PAGE_LIMITS.text) }));
  return { base, tags: kept, isCut };
}
