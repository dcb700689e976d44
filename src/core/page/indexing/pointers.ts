// The other URLs that a page's tags and headers point to: its canonical, its translations, and the end of a refresh.

import type { PageRules } from '../../bots/page-rules';
import { getOrInsertComputed } from '../../get-or-insert';
import { matchedPath } from '../../robots/path';
import { bareHostname } from '../../urls/host-variants';
import { addressOnPage, originOf, pageAddress } from '../../urls/web-url';
import type { PageEvidence, SeenTag } from './evidence';
import type { PageElement, PageResponse } from './facts';
import { relsOf, skippedFor } from './read-tags';

const HEADER_LINK = /<([^<>]*)>\s*(;(?:"[^"]*"|[^"<,])*)/g;
const PARAMETER = /;\s*([^\s=;]+)(?:\s*=\s*(?:"([^"]*)"|([^;]*)))?/g;

interface HeaderLink {
  href: string;
  attributes: PageElement['attributes'];
}

/** The links of one relation in a response's Link headers, by RFC 8288. Of a repeated parameter, the first counts. */
export function headerLinks(response: PageResponse | undefined, rel: string): HeaderLink[] {
  const links = (response?.linkHeaders ?? []).flatMap((header) => [...header.matchAll(HEADER_LINK)]);
  return links.flatMap(([, href, parameters]) => {
    const attributes: HeaderLink['attributes'] = {};
    for (const [, name, quoted, plain = ''] of parameters!.matchAll(PARAMETER))
      attributes[name!.toLowerCase()] ??= quoted ?? plain.trim();
    return relsOf(attributes.rel).includes(rel) ? { href: href!, attributes } : [];
  });
}

export interface CanonicalClaim {
  /** As it is written. */
  href: string;
  /** Undefined where it is not a web address. */
  url: string | undefined;
  /** The tag that makes it. Absent for a Link header. */
  tag?: SeenTag;
  /** Why the bot skips it. */
  ignored?: string;
  /** Set where that is for the way it is written, which its author can correct. */
  isVoided?: boolean;
}

export interface Canonical {
  claims: CanonicalClaim[];
  /** The other URLs that the claims name. */
  targets: string[];
  conflict: boolean;
}

export const comparable = (url: string): string => originOf(url) + matchedPath(url);

export const isSameAddress = (a: string, b: string): boolean => comparable(a) === comparable(b);

export function assessCanonical(url: string, { tags, response }: PageEvidence, rules: PageRules): Canonical {
  function claim(href: string, attribute?: string, tag?: SeenTag): CanonicalClaim {
    const target = addressOnPage(href, url, tag?.base);
    const made = { href, url: target, tag };
    if (!target) return { ...made, ignored: 'it is not a web URL', isVoided: true };
    if (tag && tag.place !== 'head') return { ...made, ignored: 'it is outside the head', isVoided: true };
    if (attribute) return { ...made, ignored: `it has a ${attribute} attribute`, isVoided: true };
    if (tag?.history === 'carried' && !isSameAddress(target, url))
      return { ...made, ignored: 'it was there before this URL was' };
    const isTaken = rules.canonicalsCrossDomains || bareHostname(target) === bareHostname(url);
    return isTaken ? made : { ...made, ignored: 'this bot takes none on another domain' };
  }
  const claims = [
    ...tags.filter((tag) => tag.kind === 'canonical').map((tag) => claim(tag.value, tag.ignoredFor, tag)),
    ...headerLinks(response, 'canonical').map(({ href, attributes }) => claim(href, skippedFor(attributes))),
  ];
  const named = [...new Set(claims.filter(({ ignored }) => !ignored).map((each) => comparable(each.url!)))];
  return { claims, targets: named.filter((target) => target !== comparable(url)), conflict: named.length > 1 };
}

export interface Alternate {
  url: string;
  languages: string[];
  /** Set where it is not written as a full URL. */
  isRelative?: true;
}

/** The page's hreflang targets, from its tags and its Link headers. */
export function findAlternates(url: string, { tags, response }: PageEvidence): Alternate[] {
  const byUrl = new Map<string, Alternate>();
  function add(href: string, language: string, base?: string): void {
    const target = addressOnPage(href, url, base);
    if (!target) return;
    const alternate = getOrInsertComputed(byUrl, target, (): Alternate => ({ url: target, languages: [] }));
    if (!alternate.languages.includes(language)) alternate.languages.push(language);
    if (!/^https?:\/\//i.test(href)) alternate.isRelative = true;
  }
  for (const tag of tags)
    if (tag.kind === 'hreflang' && tag.place === 'head' && tag.history !== 'carried')
      add(tag.value, tag.language, tag.base);
  for (const { href, attributes } of headerLinks(response, 'alternate'))
    if (attributes.hreflang) add(href, attributes.hreflang);
  return [...byUrl.values()];
}

const REFRESH = /^\s*[\d.]+(?=[\s;,])\s*[;,]?\s*(?:url\s*=\s*)?(?:"([^"]*)|'([^']*)|(.*))/is;

/** Where a refresh leads, read as HTML lays down. Undefined for one that only reloads. */
export function refreshTarget(content: string, base: string): string | undefined {
  const [, ...forms] = REFRESH.exec(content) ?? [];
  const address = forms.join('').trim();
  return address ? pageAddress(address, base) : undefined;
}

/** The other URL that a meta refresh or a Refresh header leads to. One in `<noscript>` is for visitors without scripts. */
export function findRefresh(url: string, { tags, response }: PageEvidence): string | undefined {
  const targets = [
    refreshTarget(response?.refreshHeader ?? '', url),
    ...tags
      .filter(({ kind, place, history }) => kind === 'refresh' && place !== 'noscript' && history !== 'carried')
      .map(({ value, base }) => refreshTarget(value, base)),
  ];
  return targets.find((target) => target && !isSameAddress(target, url));
}
