// The request rules that keep a page's blocked resources from loading.
import type { Bot } from '../bots/bot';
import { fileOf, judgeFor } from '../crawl/judge';
import { isUnknown, type Snapshots } from '../crawl/judge-url';
import type { Snapshot } from '../crawl/snapshot';
import { PREVIEW_FILTER_LIMIT } from '../input-limits';
import type { Pattern } from '../robots/pattern';
import { patternsOf } from '../robots/rule-set';
import { selectGroups } from '../robots/select-groups';
import { originOf } from '../urls/web-url';
import type { ResourceKind } from './indexing/page-protocol';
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

/** A host's rules, for the addresses that differ from one load to the next, each with its turn past the limit. */
function hostFilters(
  { origin, outcome }: Snapshot,
  blocked: readonly JudgedResource[],
  bot: Bot,
): [number, UrlFilter[]][] {
  const { groups, dialect } = selectGroups(fileOf(outcome)!, bot);
  const deciding = new Set(blocked.map(({ url }) => judgeFor(outcome, bot)(url).verdict?.rule));
  function turnOf({ rule }: Pattern): number {
    if (deciding.has(rule)) return 0;
    return rule.field === 'allow' ? 1 : 2;
  }
  return patternsOf(groups, dialect).map((pattern) => [turnOf(pattern), filtersOf(origin, pattern)]);
}

/** The matcher's verdict on each address that the page has loaded overrules the filters made from patterns. */
export function planPreview(resources: readonly JudgedResource[], snapshots: Snapshots, bot: Bot): PreviewPlan {
  const shown = resources.filter(isRendered);
  const blocked = shown.filter((each) => each.state === 'blocked');
  const byHost = Map.groupBy(blocked, ({ url }) => originOf(url));
  const allowed = shown.filter(({ url, state }) => state === 'allowed' && byHost.has(originOf(url)));
  const exact = [...blocked, ...allowed]
    .slice(0, MOST_EXACT_URLS)
    .map(({ url, state }) => ({ filter: `|${url}|`, allows: state === 'allowed', priority: EXACT }));
  const general = [...byHost]
    .flatMap(([origin, urls]) => hostFilters(snapshots.get(origin)!, urls, bot))
    .sort(([a], [b]) => a - b)
    .flatMap(([, filters]) => filters);
  return {
    filters: [...exact, ...general].slice(0, PREVIEW_FILTER_LIMIT),
    blockedKinds: [...new Set(blocked.map(({ kind }) => kind))],
    blocked: new Set(blocked.map(({ url }) => url)).size,
    unknown: shown.filter(isUnknown).length,
  };
}
