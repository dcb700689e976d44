// A page with its blocked resources kept from loading: what to stop, and what the page then loses.
import type { Bot } from '../bots/bot';
import { fileOf, judgeFor } from '../crawl/judge';
import { isUnknown, type Snapshots } from '../crawl/judge-url';
import { wordsIn } from '../indexing/page-content';
import type { RenderedContent, ResourceKind } from '../indexing/page-protocol';
import type { Pattern } from '../robots/pattern';
import { patternsOf } from '../robots/rule-set';
import { selectGroups } from '../robots/select-groups';
import { count, formatNumber, listSome } from '../text/format';
import { originOf } from '../urls/web-url';
import { isRendered, type JudgedResource } from './resources';

/** In the syntax of the browser's request rules. The highest priority wins. */
export interface UrlFilter {
  filter: string;
  allows: boolean;
  priority: number;
}

export interface PreviewPlan {
  filters: UrlFilter[];
  blockedKinds: ResourceKind[];
  blocked: number;
  /** How many resources load although their verdict is not known. */
  unknown: number;
}

/** The browser holds 5,000 rules for all tabs together. */
export const MOST_FILTERS = 1000;
const MOST_EXACT_URLS = 400;
/** Above the rank of any pattern. */
const EXACT = 1_000_000;

/** A filter has no way to spell `^` or `|`, so a pattern with one is left to the filters for exact URLs. */
function filtersOf(origin: string, { pieces, anchored, rank, rule }: Pattern): UrlFilter[] {
  const text = pieces.join('*');
  if (!/^[/*][^^|]*$/.test(text)) return [];
  // A leading star must not run on into the host's name, and may stand for nothing before the path's own slash.
  const rest = text.replace(/^\*+/, '');
  const paths = text === rest ? [text] : [`/*${rest}`, ...(rest.startsWith('/') ? [rest] : [])];
  const end = anchored ? '|' : '';
  return paths.map((path) => ({ filter: `|${origin}${path}${end}`, allows: rule.field === 'allow', priority: rank }));
}

/** A host's rules, for the addresses that differ from one load to the next. Past the limit, those that decided go first. */
function hostFilters(
  origin: string,
  blocked: readonly JudgedResource[],
  snapshots: Snapshots,
  bot: Bot,
): UrlFilter[][] {
  const { outcome } = snapshots.get(origin)!;
  const { groups, dialect } = selectGroups(fileOf(outcome)!, bot);
  const deciding = new Set(blocked.map(({ url }) => judgeFor(outcome, bot)(url).verdict?.rule));
  const urgency = ({ rule }: Pattern): number => (deciding.has(rule) ? 0 : rule.field === 'allow' ? 1 : 2);
  const patterns = patternsOf(groups, dialect);
  return [0, 1, 2].map((level) =>
    patterns.filter((each) => urgency(each) === level).flatMap((each) => filtersOf(origin, each)),
  );
}

/** The matcher's verdict on each address that the page has loaded overrules the filters made from patterns. */
export function planPreview(resources: readonly JudgedResource[], snapshots: Snapshots, bot: Bot): PreviewPlan {
  const shown = resources.filter(isRendered);
  const blocked = shown.filter((each) => each.state === 'blocked' && !each.isWithheld);
  const byHost = Map.groupBy(blocked, ({ url }) => originOf(url));
  const allowed = shown.filter(({ url, state }) => state === 'allowed' && byHost.has(originOf(url)));
  const exact = [...blocked, ...allowed]
    .slice(0, MOST_EXACT_URLS)
    .map(({ url, state }) => ({ filter: `|${url}|`, allows: state === 'allowed', priority: EXACT }));
  const general = [...byHost].map(([origin, urls]) => hostFilters(origin, urls, snapshots, bot));
  return {
    filters: [...exact, ...[0, 1, 2].flatMap((level) => general.flatMap((host) => host[level]!))].slice(
      0,
      MOST_FILTERS,
    ),
    blockedKinds: [...new Set(blocked.map(({ kind }) => kind))],
    blocked: new Set(blocked.map(({ url }) => url)).size,
    unknown: shown.filter(isUnknown).length,
  };
}

/** How many of the things in `whole` are in `part` too, each as often as it is there. */
function kept(whole: readonly string[], part: readonly string[]): [kept: number, of: number] {
  const left = new Map<string, number>();
  for (const each of part) left.set(each, (left.get(each) ?? 0) + 1);
  const take = (each: string): boolean => {
    const amount = left.get(each) ?? 0;
    left.set(each, amount - 1);
    return amount > 0;
  };
  return [whole.filter(take).length, whole.length];
}

/** What these change cannot be told from a page's words, links and number of images. */
const UNCOUNTED: Partial<Record<ResourceKind, string>> = {
  style: 'styles',
  font: 'fonts',
  image: 'images',
  frame: 'frames',
};

export interface PreviewResult {
  lacksContent: boolean;
  text: string;
}

/** Both are what is visible. */
export function comparePreview(
  whole: RenderedContent | undefined,
  preview: RenderedContent | undefined,
  { blockedKinds, unknown }: Pick<PreviewPlan, 'blockedKinds' | 'unknown'>,
): PreviewResult {
  const told = (text: string): PreviewResult => ({ lacksContent: false, text });
  if (!whole) return told('Could not tell what is lost: the first tab no longer shows this page.');
  if (!preview) return told('Could not tell what is lost: this page could not be read.');
  if (whole.isCut || preview.isCut) return told('Could not tell what is lost: the page is too large to read whole.');
  const wordsOf = ({ passages }: RenderedContent): string[] => passages.flatMap(({ text }) => wordsIn(text));
  const [words, links] = [kept(wordsOf(whole), wordsOf(preview)), kept(whole.links, preview.links)];
  const lacksImages = preview.images < whole.images;
  if (words[0] < words[1] || links[0] < links[1] || lacksImages) {
    const share = ([part, all]: [number, number], unit: string): string =>
      `${formatNumber(part)} of ${count(all, unit)}`;
    const images = lacksImages ? ` ${share([preview.images, whole.images], 'image')},` : '';
    return { lacksContent: true, text: `Shows ${share(words, 'word')},${images} and ${share(links, 'link')}.` };
  }
  if (whole.hasServiceWorker || preview.hasServiceWorker)
    return told('Could not tell what is lost: the site’s service worker may have loaded them all the same.');
  const uncounted = blockedKinds.flatMap((kind) => UNCOUNTED[kind] ?? []);
  const text =
    uncounted.length > 0
      ? `Shows all its words and links, but lacks the blocked ${listSome(uncounted, 4)}.`
      : 'Nothing visible is lost.';
  return told(unknown > 0 ? `${text} It did load ${count(unknown, 'resource')} whose verdict is not known.` : text);
}
