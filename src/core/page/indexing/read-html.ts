import { legacyHookDecode } from '@exodus/bytes/encoding.js';
import { getEncoding } from 'encoding-sniffer/sniffer';
import { originOf, pageAddress } from '../../urls/web-url';
import type { Markup, PageElement } from './facts';
import { type PageContent, sizeOf } from './page-content';
import {
  LINK_MARKS,
  PAGE_DOWNLOAD_LIMIT,
  PAGE_LIMITS,
  PAGE_SIZE_LIMIT,
  type PageResources,
  type ResourceKind,
} from './page-protocol';
import { parseHtml } from './parse-html';
import { resourcesOf } from './read-resources';
import { markupOf, noscriptTags, relsOf, tagsOf } from './read-tags';
import { gistOf, loginSignalsOf } from './read-text';

/** The standard asks for `<meta charset>` within 1,024 bytes, but browsers heed one that comes later in the head. */
const CHARSET_WITHIN_BYTES = 32 * 1024;

const ALWAYS_KEPT: readonly ResourceKind[] = ['script', 'style', 'favicon', 'share image'];
const MOST_RESOURCES = 100;
/** Enough to tell whether most of a page's images are blocked. */
const IMAGES_SAMPLED = 8;

function decode(bytes: Uint8Array, contentType: string): string {
  const transportLayerEncodingLabel = /;\s*charset="?([^\s";,]+)/i.exec(contentType)?.[1];
  const options = { transportLayerEncodingLabel, defaultEncoding: 'utf-8', maxBytes: CHARSET_WITHIN_BYTES };
  return legacyHookDecode(bytes, getEncoding(bytes, options));
}

/** In XHTML `<script/>` is a whole element. Read as HTML, it would swallow the tags that follow. */
const withEndTags = (xhtml: string): string => xhtml.replace(/<([a-z]\w*)(\s[^<>]*)?\/>/g, '<$1$2></$1>');

interface ReadHtml {
  markup: Markup;
  content: PageContent;
  elements: PageElement[];
}

function keptResources(all: PageResources['declared']): PageResources['declared'] {
  const distinct = [...new Map(all.map((each) => [`${each.kind} ${each.url}`, each])).values()];
  const images = distinct.filter(({ kind }) => kind === 'image');
  const step = Math.ceil(images.length / IMAGES_SAMPLED);
  return [
    ...distinct.filter(({ kind }) => ALWAYS_KEPT.includes(kind)).slice(0, MOST_RESOURCES),
    ...images.filter((_, at) => at % step === 0),
  ];
}

function readPart(bytes: Uint8Array, contentType: string, url: string): ReadHtml {
  const source = decode(bytes, contentType);
  const page = parseHtml(/^application\/xhtml\+xml/i.test(contentType) ? withEndTags(source) : source);
  const { elements, content } = page;
  const baseElement = elements.find(({ name, attributes }) => name === 'base' && 'href' in attributes);
  const base = pageAddress(baseElement?.attributes.href ?? '', url) ?? url;
  const tags = [...tagsOf(elements), ...noscriptTags(page.noscripts, (text) => parseHtml(text).elements)];
  const read = markupOf(tags, base);
  const markup = {
    ...read,
    isCut: read.isCut || page.isCut,
    face: loginSignalsOf(content),
    gist: gistOf(content, elements, url),
    size: sizeOf(content),
    bytes: bytes.length,
    resources: keptResources(resourcesOf(elements, base)),
  };
  return { markup, content, elements };
}

/** What the HTML served at `url` says to crawlers, and which resources it names. Nothing in it runs or loads. */
export function readHtml(bytes: Uint8Array, contentType: string, url: string): ReadHtml {
  const whole = readPart(bytes, contentType, url);
  if (bytes.length <= PAGE_SIZE_LIMIT) return whole;
  const start = readPart(bytes.subarray(0, PAGE_SIZE_LIMIT), contentType, url).markup;
  const { tags, gist, isCut } = whole.markup;
  const hasLateTags = tags.length > start.tags.length;
  const hasLateText = gist!.words > 2 * start.gist!.words;
  // Bots differ in whether they read the later tags, so those can show no noindex and rule none out.
  const markup: Markup = {
    ...whole.markup,
    tags: start.tags,
    isCut: isCut || hasLateTags || bytes.length > PAGE_DOWNLOAD_LIMIT,
    pastLimit: hasLateTags ? 'tags' : hasLateText ? 'most-text' : undefined,
  };
  return { ...whole, markup };
}

function linksOf({ elements, markup }: ReadHtml, url: string): string[] {
  const followed = elements.filter(
    ({ name, attributes }) =>
      (name === 'a' || name === 'area') && !relsOf(attributes.rel).some((rel) => LINK_MARKS.includes(rel)),
  );
  const targets = [...new Set(followed.map(({ attributes }) => attributes.href))].map(
    (href) => href && pageAddress(href, markup.base),
  );
  const ownHost = `${originOf(url)}/`;
  const own = targets.filter((target): target is string => target?.startsWith(ownHost) === true);
  return [...new Set(own)].slice(0, PAGE_LIMITS.links);
}

/** The same with its links, and without its text, for one of many pages. */
export function readMarkup(bytes: Uint8Array, contentType: string, url: string): Markup {
  const page = readHtml(bytes, contentType, url);
  return { ...page.markup, links: linksOf(page, url) };
}
