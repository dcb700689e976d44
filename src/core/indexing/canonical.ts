import { matchedPath } from '../robots/path';
import { originOf, pageAddress } from '../urls/web-url';
import type { Navigation, PageFacts } from './facts';

export interface CanonicalClaim {
  /** Undefined where it is not a web address. */
  url: string | undefined;
  source: string;
  /** Why Google skips this claim. */
  ignored?: string;
}

export interface Canonical {
  claims: CanonicalClaim[];
  conflict: boolean;
  /** Set where the claims agree on another URL. */
  elsewhere?: string;
}

/** Reads each link on its own, so that a malformed preload beside it cannot hide a canonical. */
function headerTargets(header: string): string[] {
  return [...header.matchAll(/<([^<>]*)>((?:"[^"]*"|[^"<])*)/g)].flatMap(([, target, parameters]) => {
    const pairs = [...parameters!.matchAll(/;\s*([\w*-]+)\s*=\s*("[^"]*"|[^\s;,]*)/g)];
    const relations = pairs.find(([, name]) => name!.toLowerCase() === 'rel')?.[2] ?? '';
    return /(^|[\s"'])canonical([\s"']|$)/i.test(relations) ? target!.trim() : [];
  });
}

const comparable = (url: string): string => originOf(url) + matchedPath(url);

export function assessCanonical(url: string, page?: PageFacts, navigation?: Navigation): Canonical {
  const claim = (href: string, source: string, ignored?: string): CanonicalClaim => {
    const target = pageAddress(href, url);
    return { url: target, source, ignored: target ? ignored : 'it is not a web address' };
  };
  const claims = [
    ...(page?.canonicals ?? []).map(({ href, inHead, ignoredFor }) =>
      claim(
        href,
        'link tag',
        inHead ? (ignoredFor ? `it has a ${ignoredFor} attribute` : undefined) : 'it is outside the head',
      ),
    ),
    ...(navigation?.linkHeaders ?? []).flatMap(headerTargets).map((href) => claim(href, 'Link header')),
  ];
  const targets = [...new Set(claims.flatMap((each) => (each.url && !each.ignored ? comparable(each.url) : [])))];
  const elsewhere = targets.length === 1 && targets[0] !== comparable(url) ? targets[0] : undefined;
  return { claims, conflict: targets.length > 1, elsewhere };
}
