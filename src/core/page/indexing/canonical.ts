import type { PageRules } from '../../bots/page-rules';
import { matchedPath } from '../../robots/path';
import { bareHostname } from '../../urls/host-variants';
import { addressOnPage, originOf } from '../../urls/web-url';
import type { PageEvidence, SeenTag } from './evidence';
import { headerLinks } from './link-header';
import { skippedFor } from './read-tags';

export interface CanonicalClaim {
  /** Undefined where it is not a web address. */
  url: string | undefined;
  /** The tag that makes it. Absent for a Link header. */
  tag?: SeenTag;
  /** Why the bot skips this claim. */
  ignored?:
    | { kind: 'not-a-url' | 'outside-head' | 'earlier-route' | 'other-domain' }
    | { kind: 'attribute'; name: string };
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
  function whyIgnored(target: string | undefined, attribute?: string, tag?: SeenTag): CanonicalClaim['ignored'] {
    if (!target) return { kind: 'not-a-url' };
    if (tag && tag.place !== 'head') return { kind: 'outside-head' };
    if (attribute) return { kind: 'attribute', name: attribute };
    if (tag?.history === 'carried' && !isSameAddress(target, url)) return { kind: 'earlier-route' };
    return rules.canonicalsCrossDomains || bareHostname(target) === bareHostname(url)
      ? undefined
      : { kind: 'other-domain' };
  }
  function claim(href: string, attribute?: string, tag?: SeenTag): CanonicalClaim {
    const target = addressOnPage(href, url, tag?.base);
    return { url: target, tag, ignored: whyIgnored(target, attribute, tag) };
  }
  const claims = [
    ...tags.filter((tag) => tag.kind === 'canonical').map((tag) => claim(tag.value, tag.ignoredFor, tag)),
    ...headerLinks(response?.linkHeaders, 'canonical').map((link) =>
      claim(
        link.uri,
        skippedFor((name) => name in link),
      ),
    ),
  ];
  const named = [...new Set(claims.filter(({ ignored }) => !ignored).map((each) => comparable(each.url!)))];
  return { claims, targets: named.filter((target) => target !== comparable(url)), conflict: named.length > 1 };
}
