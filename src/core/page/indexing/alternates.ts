import { pageAddress } from '../../urls/web-url';
import type { PageEvidence } from './evidence';
import { headerLinks } from './link-header';

export interface Alternate {
  url: string;
  languages: string[];
}

/** The page's hreflang targets, from its tags and its Link headers. */
export function findAlternates(url: string, { tags, response }: PageEvidence): Alternate[] {
  const named = [
    ...tags.flatMap((tag) =>
      tag.kind === 'hreflang' && tag.place === 'head' && tag.history !== 'carried'
        ? { url: pageAddress(tag.value, tag.base), language: tag.language }
        : [],
    ),
    ...headerLinks(response?.linkHeaders, 'alternate').flatMap(({ uri, hreflang }) =>
      hreflang ? { url: pageAddress(uri, url), language: String(hreflang) } : [],
    ),
  ];
  return [...Map.groupBy(named, (each) => each.url)].flatMap(([target, same]) =>
    target ? { url: target, languages: [...new Set(same.map(({ language }) => language))] } : [],
  );
}
