import { legacyHookDecode } from '@exodus/bytes/encoding.js';
import { getEncoding } from 'encoding-sniffer/sniffer';
import { pageAddress } from '../../urls/web-url';
import type { Markup } from './facts';
import { loginSignalsOf } from './login-signals';
import { type PageContent, sizeOf } from './page-content';
import { PAGE_SIZE_LIMIT } from './page-protocol';
import { parseHtml } from './parse-html';
import { resourcesOf } from './read-resources';
import { markupOf, noscriptTags, tagsOf } from './read-tags';

/** The standard asks for `<meta charset>` within 1,024 bytes, but browsers heed one that comes later in the head. */
const CHARSET_WITHIN_BYTES = 32 * 1024;

const MOST_RESOURCES = 100;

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
}

function readSource(source: string, size: number, contentType: string, url: string): ReadHtml {
  const page = parseHtml(/^application\/xhtml\+xml/i.test(contentType) ? withEndTags(source) : source);
  const { elements, content } = page;
  const baseElement = elements.find(({ name, attributes }) => name === 'base' && 'href' in attributes);
  const base = pageAddress(baseElement?.attributes.href ?? '', url) ?? url;
  const tags = [...tagsOf(elements), ...noscriptTags(page.noscripts, (text) => parseHtml(text).elements)];
  const markup = markupOf(tags, base);
  const isCut = markup.isCut || page.isCut || size > PAGE_SIZE_LIMIT;
  const resources = resourcesOf(elements, base)
    .filter(({ kind }) => kind === 'script' || kind === 'style')
    .slice(0, MOST_RESOURCES);
  return { markup: { ...markup, isCut, face: loginSignalsOf(content), resources }, content };
}

const withSize = (page: ReadHtml): ReadHtml => ({ ...page, markup: { ...page.markup, size: sizeOf(page.content) } });

/** What the HTML served at `url` says to crawlers, and which resources it names. Nothing in it runs or loads. */
export function readHtml(bytes: Uint8Array, contentType: string, url: string): ReadHtml {
  return withSize(readSource(decode(bytes, contentType), bytes.length, contentType, url));
}

/** Errs towards yes: it also matches in comments and scripts. A meta tag with `itemprop` is structured data. */
const MAY_MATTER = /<meta(?!\s+itemprop=)|<base|rel\s*=[^=>]{0,200}(canonical|alternate)|type\s*=\s*["']?password/i;
const END_OF_HEAD = /<\/head>\s*<body/i;

/** A script or a link tag, or something in which they would not count. */
const RESOURCE_OR_INERT =
  /(<script\b[^>]*>?).*?(?:<\/script|$)|(<link\b[^>]*>?)|<!--.*?(?:-->|$)|<(noscript|template|textarea|style)\b.*?(?:<\/\3|$)/gis;

/** A body with less markup than this, besides its scripts, may be an empty shell. So its words are counted. */
const SHORT_BODY = 2000;

/** The body with nothing but its script and link tags. Undefined for a short one. */
function onlyResources(body: string): string | undefined {
  let tags = '';
  let rest = body.length;
  for (const [whole, script, link] of body.matchAll(RESOURCE_OR_INERT)) {
    tags += script ? `${script}</script>` : (link ?? '');
    rest -= whole.length;
  }
  return rest < SHORT_BODY ? undefined : `</head><body>${tags}`;
}

/**
 * The same tags, scripts, styles and login form as `readHtml` finds. Parsing is most of the cost of checking many
 * pages, so the rest of a body that can hold no such tag and no form is left out.
 */
export function readMarkup(bytes: Uint8Array, contentType: string, url: string): Markup {
  const source = decode(bytes, contentType);
  const end = source.search(END_OF_HEAD);
  const body = end !== -1 && !MAY_MATTER.test(source.slice(end)) && onlyResources(source.slice(end));
  if (body) {
    const { markup } = readSource(source.slice(0, end) + body, bytes.length, contentType, url);
    // Whether a form stands alone depends on the text that follows it.
    if (markup.face?.loginForm === 'none') return markup;
  }
  return withSize(readSource(source, bytes.length, contentType, url)).markup;
}
