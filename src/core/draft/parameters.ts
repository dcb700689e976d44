// Which query parameters make copies of a page, and which say what is on it. Blocking the second kind hides content.
import type { ListedPaths } from '../compare/listed-flips';
import { addImpact, type Impact, noImpact } from '../explain/rule-impact';
import { getOrInsertComputed } from '../get-or-insert';
import type { Task } from '../task';

export type ParameterRole = 'copies' | 'pages' | 'names';

const COPYING = /sess|^sid$|sort|^order(_?by)?$|^utm_|clid$|^ref(_?id)?$|^aff|filter|print|cart|reply/i;
const PAGING = /^(p|pg|paged?|page_?(no|nr|num|number)|pagen_\d+|start|offset|seite|pagina)$/i;
const NAMING =
  /^(lang|cat|category|c?path|product|item|article|post|topic|sku|slug|title|route|(\w+[_-]|[pc]|cat|category|product|item|article|post|page)?id|id_\w+)$/i;
/** What shops let visitors filter by, in the languages that are most common among them. */
const FILTERS =
  /^(colou?r|farbe|couleur|colore|kleur|size|groesse|taille|talla|taglia|maat|brand|marke|marque|marca|price|preis|prix|precio|material|rating|filter|sort)$/i;
const MOST_PARAMETERS = 20;

export const isFacetName = (name: string): boolean => FILTERS.test(name);

export function roleByName(name: string, path: string): ParameterRole | undefined {
  if (COPYING.test(name)) return 'copies';
  // At the root, as in WordPress's /?p=12, it is the post.
  if (NAMING.test(name) || (name === 'p' && /^\/(index\.php)?$/.test(path))) return 'names';
  return PAGING.test(name) ? 'pages' : undefined;
}

export const withoutQuery = (url: string): string => url.split('?', 1)[0]!;

export function pairsOf(url: string): { name: string; pair: string }[] {
  const pairs = url.slice(withoutQuery(url).length + 1).split('&');
  const distinct = new Set(pairs.filter(Boolean).slice(0, MOST_PARAMETERS));
  return [...distinct].map((pair) => ({ name: pair.split('=', 1)[0]!, pair }));
}

/** The URL without its other parameters. */
export function withOnly(name: string, url: string): string {
  return `${withoutQuery(url)}?${pairsOf(url).find((each) => each.name === name)?.pair ?? ''}`;
}

/** What the user's list says of one parameter, the URLs to block aside. */
export interface ListedUse extends Impact {
  /** Set where the list shows that it leads to content. */
  role?: 'pages' | 'names';
}

/** URLs with only this parameter are content where they earn this share of the list's visits. */
const TELLING_SHARE = 0.05;
const TELLING_VALUES = 3;
const PAUSE_EVERY = 2048;

interface ParameterTally extends Impact {
  /** Of the URLs that have no other parameter: their weight, and how many each page has. */
  weightAlone: number;
  byPage: Map<string, number>;
}

/** `isDemand` is false for a weight such as a bot's hits, which useless URLs get too. */
export function* listedUses(
  { paths, weights }: ListedPaths,
  isDemand: boolean,
  blocked: ReadonlySet<string>,
): Task<Map<string, ListedUse>> {
  const tallies = new Map<string, ParameterTally>();
  const plain = new Set<string>();
  let total = 0;
  for (const [place, url] of paths.entries()) {
    if (place % PAUSE_EVERY === 0) yield;
    const pairs = pairsOf(url);
    const weight = weights?.[place] ?? 0;
    const page = withoutQuery(url);
    total += weight;
    if (pairs.length === 0) plain.add(url);
    for (const { name } of blocked.has(url) ? [] : pairs) {
      const tally = getOrInsertComputed(tallies, name, () => ({ ...noImpact(), weightAlone: 0, byPage: new Map() }));
      addImpact(tally, 1, weight);
      if (pairs.length > 1) continue;
      tally.weightAlone += weight;
      tally.byPage.set(page, (tally.byPage.get(page) ?? 0) + 1);
    }
  }
  function roleIn({ weightAlone, byPage }: ParameterTally): ListedUse['role'] {
    if (isDemand && weightAlone > 0 && weightAlone >= TELLING_SHARE * total) return 'names';
    const isNeeded = [...byPage].some(([page, values]) => values >= TELLING_VALUES && !plain.has(page));
    return isNeeded ? 'pages' : undefined;
  }
  return new Map(
    [...tallies].map(([name, tally]) => [name, { urls: tally.urls, weight: tally.weight, role: roleIn(tally) }]),
  );
}

/** By name: a parameter that the user wants blocked, or wants left alone. */
export type ParameterTicks = ReadonlyMap<string, boolean>;

export function roleOf(name: string, url: string, uses: ReadonlyMap<string, ListedUse>): ParameterRole | undefined {
  return roleByName(name, withoutQuery(url)) ?? uses.get(name)?.role;
}

/**
 * For each URL to block, the parameters that must not be taken as the reason. One that leads to content is the reason
 * only where nothing else tells the URL from those to keep. One that names content needs several such URLs too.
 */
export function sparedParameters(
  blocked: readonly string[],
  kept: readonly string[],
  uses: ReadonlyMap<string, ListedUse>,
  ticks: ParameterTicks,
): Map<string, string[]> {
  const keptPairs = new Set(kept.flatMap(pairsOf).map(({ pair }) => pair));
  const isContent = (name: string, url: string): boolean => (roleOf(name, url, uses) ?? 'copies') !== 'copies';
  const unexplained = new Set(
    blocked.filter((url) => pairsOf(url).every(({ name, pair }) => isContent(name, url) || keptPairs.has(pair))),
  );
  const needs = new Map<string, number>();
  for (const { name } of [...unexplained].flatMap(pairsOf)) needs.set(name, (needs.get(name) ?? 0) + 1);
  const keptUrls = new Set(kept);
  function isSpared(name: string, url: string): boolean {
    if (ticks.has(name)) return !ticks.get(name);
    if (!isContent(name, url)) return false;
    if (!unexplained.has(url)) return true;
    if (roleOf(name, url, uses) === 'pages') return false;
    const isShown = needs.get(name)! >= TELLING_VALUES || keptUrls.has(withoutQuery(url));
    return (
      !isShown ||
      uses.get(name)?.role === 'names' ||
      pairsOf(url).some((other) => roleOf(other.name, url, uses) === 'pages')
    );
  }
  return new Map(blocked.map((url) => [url, pairsOf(url).flatMap(({ name }) => (isSpared(name, url) ? name : []))]));
}
