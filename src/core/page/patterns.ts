// What shows only when a site's pages are seen together.

import { GOOGLEBOT } from '../bots/lookup';
import { pageRulesOf } from '../bots/page-rules';
import { getOrInsertComputed } from '../get-or-insert';
import { isHomePage, isVersionOf, lastStepOf } from '../urls/page-paths';
import { originOf } from '../urls/web-url';
import type { Standing } from './checks/check';
import { evidenceOfEnd, redirectTarget } from './indexing/evidence';
import type { ServedPage } from './indexing/facts';
import { findDirectives, isBindingNoindex } from './indexing/find-directives';
import { assessCanonical } from './indexing/pointers';
import { mayForbid } from './indexing/read-tags';

const FEWEST_SHARING = { canonical: 3, end: 5 };
/** A site counts as noindex from this share of its pages, since a test site often has a few static ones. */
const SITE_NOINDEX = { share: 0.9, pages: 3 };

/** A URL that others may share, and what tells this page from them. */
type Shared = [target: string, distinction: string];

interface Traits {
  canonical?: Shared;
  end?: Shared;
  /** Absent for what is no HTML page. */
  isNoindex?: boolean;
}

function readTraits(served: ServedPage): Traits {
  const { requested, url, response, markup, at } = served;
  const final = redirectTarget(served);
  const end: Shared | undefined = final && !isVersionOf(requested, final) ? [final, lastStepOf(requested)] : undefined;
  if (response?.status !== 200 || !markup) return { end };
  const rules = pageRulesOf(GOOGLEBOT);
  const evidence = evidenceOfEnd(served);
  const [target] = assessCanonical(url, evidence, rules).targets;
  const hasDirectives = markup.tags.some(mayForbid) || response.robotsHeaders.length > 0;
  const directives = hasDirectives ? findDirectives(evidence, rules, at) : [];
  const isNoindex = directives.some(isBindingNoindex);
  if (!target || isVersionOf(url, target)) return { end, isNoindex };
  // Copies of one page share its title. No page is a copy of the home page, whatever its title.
  const distinction = isHomePage(target) ? new URL(url).pathname : (markup.face?.title ?? '');
  return { end, isNoindex, canonical: [target, distinction] };
}

const traitsByPage = new WeakMap<ServedPage, Traits>();

const traitsOf = (served: ServedPage): Traits => getOrInsertComputed(traitsByPage, served, () => readTraits(served));

type Patterns = Pick<Standing, 'sharesCanonical' | 'sharesEnd' | 'isSiteNoindex'>;

export function findPatterns(pages: Iterable<ServedPage>): (served: ServedPage) => Patterns {
  const sharers = { canonical: new Map<string, Set<string>>(), end: new Map<string, Set<string>>() };
  const byOrigin = new Map<string, { pages: number; noindex: number }>();
  for (const page of pages) {
    const traits = traitsOf(page);
    for (const kind of ['canonical', 'end'] as const) {
      const shared = traits[kind];
      if (shared) getOrInsertComputed(sharers[kind], shared[0], () => new Set()).add(shared[1]);
    }
    if (traits.isNoindex === undefined) continue;
    const counts = getOrInsertComputed(byOrigin, originOf(page.url), () => ({ pages: 0, noindex: 0 }));
    counts.pages++;
    if (traits.isNoindex) counts.noindex++;
  }

  return (served) => {
    const traits = traitsOf(served);
    const shares = (kind: keyof typeof sharers): boolean =>
      (sharers[kind].get(traits[kind]?.[0] ?? '')?.size ?? 0) >= FEWEST_SHARING[kind];
    const { pages = 0, noindex = 0 } = byOrigin.get(originOf(served.url)) ?? {};
    return {
      sharesCanonical: shares('canonical'),
      sharesEnd: shares('end'),
      isSiteNoindex: pages >= SITE_NOINDEX.pages && noindex >= SITE_NOINDEX.share * pages,
    };
  };
}
