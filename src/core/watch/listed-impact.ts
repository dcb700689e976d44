// What a change to the rules costs a site, by the list that is loaded in its workspace.
import { GOOGLEBOT } from '../bots/lookup';
import { byPath } from '../compare/listed-flips';
import type { Versions } from '../compare/versions';
import { judgeFor } from '../crawl/judge';
import { addImpact, byImpact, describeImpact, noImpact, type RuleImpact, totalImpact } from '../explain/rule-impact';
import { getOrInsertComputed } from '../get-or-insert';
import type { Task } from '../task';
import { count } from '../text/format';
import { countsVisits } from '../text/visit-units';

const PATHS_KEPT = 100_000;
const PAUSE_EVERY = 1024;

/** A site's listed paths, in a form that the worker can read without the readers of lists. */
export interface ListDigest {
  paths: string[];
  weight?: { unit: string; values: number[] };
  /** Only the paths with most clicks were kept. */
  isPartial?: true;
}

/** The listed URLs that Googlebot may no longer crawl, in the shape that events store. */
export interface ListedImpact {
  urls: number;
  /** Absent where they weigh nothing. */
  weight?: { unit: string; amount: number };
  /** The line that blocks most, and how many others block some. */
  line: number;
  otherLines: number;
  isPartial?: true;
}

export function listDigest(urls: readonly string[], weight?: { unit: string; values: ArrayLike<number> }): ListDigest {
  const visits = weight && countsVisits(weight.unit) ? weight : undefined;
  const visitsAt = (index: number): number => visits?.values[index] || 0;
  const isPartial = urls.length > PATHS_KEPT;
  const all = [...urls.keys()];
  const ranked =
    isPartial && visits ? all.filter((at) => visitsAt(at) > 0).sort((a, b) => visitsAt(b) - visitsAt(a)) : all;
  const kept = ranked.slice(0, PATHS_KEPT);
  const { paths, weights } = byPath(
    kept.map((index) => urls[index]!),
    kept.map(visitsAt),
  );
  return { paths, weight: visits && { unit: visits.unit, values: weights! }, ...(isPartial && { isPartial }) };
}

/** Undefined where no listed URL is newly blocked, other than by a rule that is intended. */
export function* listedImpact(
  { before, after }: Versions,
  digest: ListDigest,
  isIntended: (line: number) => boolean = () => false,
): Task<ListedImpact | undefined> {
  const { paths, weight, isPartial } = digest;
  const was = judgeFor(before, GOOGLEBOT);
  const is = judgeFor(after, GOOGLEBOT);
  const byLine = new Map<number, RuleImpact>();
  for (const [index, path] of paths.entries()) {
    if (index % PAUSE_EVERY === 0) yield;
    const { state, verdict } = is(path);
    if (state !== 'blocked' || was(path).state !== 'allowed') continue;
    const { line } = verdict!.rule!;
    const rule = getOrInsertComputed(byLine, line, () => ({ line, ...noImpact() }));
    addImpact(rule, 1, weight?.values[index] ?? 0);
  }
  const rules = [...byLine.values()].filter(({ line }) => !isIntended(line)).sort(byImpact);
  const total = totalImpact(rules);
  // Where clicks are lost, only the lines that cost some are counted.
  const [worst, ...others] = rules.filter((rule) => total.weight === 0 || rule.weight > 0);
  if (!worst) return undefined;
  const lost = weight && total.weight > 0 ? { unit: weight.unit, amount: total.weight } : undefined;
  return { urls: total.urls, weight: lost, line: worst.line, otherLines: others.length, isPartial };
}

/** With its verb: "2 URLs with 29,304 clicks are". */
function subjectOf({ urls, weight, isPartial }: ListedImpact): string {
  const impact = describeImpact({ urls, weight: weight?.amount ?? 0 }, weight?.unit, weight ? 'URL' : 'listed URL');
  return `${isPartial ? 'At least ' : ''}${impact} ${urls === 1 ? 'is' : 'are'}`;
}

export function describeNewlyBlocked(impact: ListedImpact): string {
  const others = impact.otherLines > 0 ? ` and ${count(impact.otherLines, 'other')}` : '';
  return `${subjectOf(impact)} newly blocked by line ${impact.line}${others}`;
}

export const describeNoLongerBlocked = (impact: ListedImpact): string => `${subjectOf(impact)} no longer blocked`;
