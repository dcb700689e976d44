// Where the page that a signed-out visitor is served differs from the one in the tab.
import type { PageRules } from '../../bots/page-rules';
import { formatNumber } from '../../text/format';
import { pageAddress } from '../../urls/web-url';
import { isTurnedAway, redirectTarget, type SeenTag } from './evidence';
import type { Markup, Observed, PageResponse } from './facts';
import { speaksToBots } from './find-directives';
import type { ContentSize } from './page-content';
import { headerLinks } from './pointers';
import { statusInTab } from './visit';

export type Aspect =
  'status' | 'robots-header' | 'canonical-header' | 'robots-tags' | 'canonical-tags' | 'words' | 'links';

export interface Discrepancy {
  aspect: Aspect;
  served: string[];
  inTab: string[];
}

/** An aspect that was not seen is absent. */
type Account = Partial<Record<Aspect, string[]>>;

function headerAccount(url: string, response: PageResponse | undefined): Account {
  if (!response) return {};
  return {
    'robots-header': response.robotsHeaders,
    'canonical-header': headerLinks(response, 'canonical').map(({ href }) => pageAddress(href, url) ?? href),
  };
}

function tagAccount(markup: Markup | undefined, rules: PageRules): Account {
  if (!markup) return {};
  const { base } = markup;
  const tags = markup.tags
    .map((tag): SeenTag => ({ history: 'loaded', ...tag, base }))
    .filter(({ history }) => history !== 'removed');
  return {
    'robots-tags': tags.filter((tag) => speaksToBots(tag, rules)).map(({ name, value }) => `${name}: ${value}`),
    'canonical-tags': tags.flatMap(({ kind, value }) =>
      kind === 'canonical' ? (pageAddress(value, base) ?? value) : [],
    ),
  };
}

/** Counts always differ a little, by a banner or a greeting. */
function sizeAccounts(served: ContentSize | undefined, inTab: ContentSize | undefined): [Account, Account] {
  if (!served || !inTab) return [{}, {}];
  const isFar = (a: number, b: number): boolean => Math.abs(a - b) >= Math.max(5, Math.max(a, b) / 4);
  if (!isFar(served.words, inTab.words) && !isFar(served.links, inTab.links)) return [{}, {}];
  const account = ({ words, links }: ContentSize): Account => ({
    words: [formatNumber(words)],
    links: [formatNumber(links)],
  });
  return [account(served), account(inTab)];
}

export function findDifferences(
  url: string,
  observed: Observed,
  rules: PageRules,
  rendered?: ContentSize,
): Discrepancy[] {
  const { served, navigation, page } = observed;
  if (!served?.response) return [];
  const isThePage = !redirectTarget(served) && !isTurnedAway(observed);
  const [servedSize, sizeInTab] = sizeAccounts(served.markup?.size, rendered);
  const asServed: Account = {
    status: [String(redirectTarget(served) ? served.hops[0]!.status : served.response.status)],
    ...(isThePage && { ...headerAccount(url, served.response), ...tagAccount(served.markup, rules), ...servedSize }),
  };
  const status = statusInTab(observed);
  const inTab: Account = {
    status: status ? [String(status)] : undefined,
    ...headerAccount(url, navigation?.response),
    ...tagAccount(page, rules),
    ...sizeInTab,
  };
  return (Object.keys(asServed) as Aspect[]).flatMap((aspect) => {
    const ours = asServed[aspect]!;
    const tabs = inTab[aspect];
    // Joined as a browser joins headers, so that the same lines are equal however they were handed to us.
    return tabs && ours.join(', ') !== tabs.join(', ') ? { aspect, served: ours, inTab: tabs } : [];
  });
}
