import { getOrInsertComputed } from '../../get-or-insert';
import { addressOnPage } from '../../urls/web-url';
import type { PageEvidence } from './evidence';
import { headerLinks } from './link-header';

export interface Alternate {
  url: string;
  languages: string[];
}

/** The page's hreflang targets, from its tags and its Link headers. */
export function findAlternates(url: string, { tags, response }: PageEvidence): Alternate[] {
  const byUrl = new Map<string, Alternate>();
  function add(target: string | undefined, language: string): void {
    if (!target) return;
    const { languages } = getOrInsertComputed(byUrl, target, () => ({ url: target, languages: [] }));
    if (!languages.includes(language)) languages.push(language);
  }
  for (const tag of tags)
    if (tag.kind === 'hreflang' && tag.place === 'head' && tag.history !== 'carried')
      add(addressOnPage(tag.value, url, tag.base), tag.language);
  for (const { uri, hreflang } of headerLinks(response?.linkHeaders, 'alternate'))
    if (hreflang) add(addressOnPage(uri, url), String(hreflang));
  return [...byUrl.values()];
}
