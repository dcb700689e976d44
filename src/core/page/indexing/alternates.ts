import { getOrInsertComputed } from '../../get-or-insert';
import { addressOnPage } from '../../urls/web-url';
import type { PageEvidence } from './evidence';
import { headerLinks } from './link-header';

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
  for (const { uri, hreflang } of headerLinks(response?.linkHeaders, 'alternate'))
    if (hreflang) add(uri, String(hreflang));
  return [...byUrl.values()];
}
