// Where the page that a signed-out visitor is served differs from the one in the tab.
import type { PageRules } from '../../bots/page-rules';
import { formatNumber } from '../../text/format';
import { pageAddress } from '../../urls/web-url';
import { isTurnedAway, redirectTarget, type SeenTag } from './evidence';
import type { Markup, Observed, PageResponse, Tag } from './facts';
import { speaksToBots } from './find-directives';
import type { ContentSize } from './page-content';
import { headerLinks } from './pointers';
import { statusInTab } from './visit';

export interface Discrepancy {
  aspect: string;
  served: string[];
  inTab: string[];
}

/** The values of each aspect, by its name. One that was not seen is absent. */
type Account = Partial<Record<string, string[]>>;

function accountOf(url: string, rules: PageRules, response?: PageResponse, markup?: Markup<SeenTag | Tag>): Account {
  const tags = markup?.tags.filter((tag) => !('history' in tag && tag.history === 'removed'));
  return {
    'X-Robots-Tag': response?.robotsHeaders,
    'Link header': response && headerLinks(response, 'canonical').map(({ href }) => pageAddress(href, url) ?? href),
    'Meta tags': tags?.filter((tag) => speaksToBots(tag, rules)).map(({ name, value }) => `${name}: ${value}`),
    Canonical: tags?.flatMap(({ kind, value }) =>
      kind === 'canonical' ? (pageAddress(value, markup!.base) ?? value) : [],
    ),
  };
}

/** Counts always differ a little, by a banner or a greeting. */
const isFar = (a: number, b: number): boolean => Math.abs(a - b) >= Math.max(5, Math.max(a, b) / 4);

const sizeAccount = ({ words, links }: ContentSize): Account => ({
  Words: [formatNumber(words)],
  Links: [formatNumber(links)],
});

export function findDifferences(
  url: string,
  observed: Observed,
  rules: PageRules,
  rendered?: ContentSize,
): Discrepancy[] {
  const { served, navigation, page } = observed;
  if (!served?.response) return [];
  const { response, markup, hops } = served;
  const isThePage = !redirectTarget(served) && !isTurnedAway(observed);
  const raw = markup?.size;
  const sizesDiffer = raw && rendered && (isFar(raw.words, rendered.words) || isFar(raw.links, rendered.links));
  const ours: Account = {
    Status: [String(redirectTarget(served) ? hops[0]!.status : response.status)],
    ...(isThePage && accountOf(url, rules, response, markup)),
    ...(isThePage && sizesDiffer && sizeAccount(raw)),
  };
  const status = statusInTab(observed);
  const tabs: Account = {
    Status: status ? [String(status)] : undefined,
    ...accountOf(url, rules, navigation?.response, page),
    ...(rendered && sizeAccount(rendered)),
  };
  return Object.entries(ours).flatMap(([aspect, values]) => {
    const inTab = tabs[aspect];
    // Joined as a browser joins headers, so that the same lines are equal however they were handed to us.
    return values && inTab && values.join(', ') !== inTab.join(', ') ? { aspect, served: values, inTab } : [];
  });
}
