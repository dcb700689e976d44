import { pageAddress } from '../../urls/web-url';
import type { PageElement } from './facts';
import type { PageResources, ResourceKind } from './page-protocol';
import { relsOf } from './read-tags';

export const RESOURCE_ELEMENTS = ['script', 'link', 'img', 'meta'];

const SHARE_IMAGE = /^(og:image(:url|:secure_url)?|twitter:image(:src)?)$/i;
const RUNNING_SCRIPT_TYPE = /^(module)?$|javascript/i;

const KIND_BY_REL: [rel: string, ResourceKind][] = [
  ['stylesheet', 'style'],
  ['modulepreload', 'script'],
  ['prefetch', 'prefetch'],
  ['manifest', 'manifest'],
  ['icon', 'favicon'],
];

const KIND_BY_AS = new Map<string | undefined, ResourceKind>([
  ['script', 'script'],
  ['style', 'style'],
  ['font', 'font'],
  ['image', 'image'],
  ['fetch', 'data'],
]);

function kindOfLink({ rel, as }: PageElement['attributes']): ResourceKind | undefined {
  const rels = relsOf(rel);
  const byRel = KIND_BY_REL.find(([each]) => rels.includes(each))?.[1];
  if (byRel || !rels.includes('preload')) return byRel;
  return KIND_BY_AS.get(as?.toLowerCase()) ?? 'other';
}

const isPixel = ({ width, height, style = '' }: PageElement['attributes']): boolean =>
  /display:\s*none/i.test(style) || [width, height].every((side) => Number.parseInt(side ?? '', 10) <= 1);

function addressesIn({ name, attributes }: PageElement): [address?: string, kind?: ResourceKind][] {
  const { src, srcset, href, content, type = '' } = attributes;
  switch (name) {
    case 'script':
      return RUNNING_SCRIPT_TYPE.test(type) && !('nomodule' in attributes) ? [[src, 'script']] : [];
    case 'link':
      return [[href, kindOfLink(attributes)]];
    case 'img':
      if (isPixel(attributes)) return [[src, 'other']];
      // Of a srcset only the first candidate is taken, since a crawler's choice depends on its screen.
      return [src || srcset?.trim().split(/,?\s/)[0], attributes['data-src']].map((address) => [address, 'image']);
    default:
      return [attributes.property, attributes.name].some((key) => SHARE_IMAGE.test(key ?? ''))
        ? [[content, 'share image']]
        : [];
  }
}

/** What a document's markup names. That includes lazy images, which a crawler loads without scrolling. */
export function resourcesOf(elements: readonly PageElement[], base: string): PageResources['declared'] {
  return RESOURCE_ELEMENTS.flatMap((wanted) =>
    elements.filter(({ name, place }) => name === wanted && place !== 'noscript'),
  )
    .flatMap(addressesIn)
    .flatMap(([address, kind]) => {
      const url = kind && address?.trim() && pageAddress(address, base);
      return url ? [{ url, kind }] : [];
    });
}
