// What a change to the rules costs a site, by the list that is loaded in its workspace.
import { GOOGLEBOT } from '../bots/lookup';
import { byPath } from '../compare/listed-flips';
import type { Versions } from '../compare/versions';
import { judgeFor } from '../crawl/judge';
import type { Task } from '../task';
import { count, formatWeight } from '../text/format';
import { countsVisits } from '../text/visit-units';

const PATHS_KEPT = 100_000;
const PAUSE_EVERY = 1024;

/** A site's listed paths, in a form that the worker can read without the readers of lists. */
export interface ListDigest {
  paths: string[];
  weight?: { unit: string; values: number[] };
  /** Only the heaviest paths were kept. */
  isPartial?: true;
}

/** The listed URLs that Googlebot may no longer crawl. */
export interface ListedHarm {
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
  const visitsAt = (place: number): number => visits?.values[place] || 0;
  const isPartial = urls.length > PATHS_KEPT;
  const all = [...urls.keys()];
  const ranked =
    isPartial && visits ? all.filter((at) => visitsAt(at) > 0).sort((a, b) => visitsAt(b) - visitsAt(a)) : all;
  const kept = ranked.slice(0, PATHS_KEPT);
  const { paths, weights } = byPath(
    kept.map((place) => urls[place]!),
    kept.map(visitsAt),
  );
  return { paths, weight: visits && { unit: visits.unit, values: weights! }, ...(isPartial && { isPartial }) };
}

/** Undefined where no listed URL is newly blocked, other than by a rule that is intended. */
export function* listedHarm(
  { before, after }: Versions,
  digest: ListDigest,
  isIntended: (line: number) => boolean = () => false,
): Task<ListedHarm | undefined> {
  const { paths, weight, isPartial } = digest;
  const [was, is] = [judgeFor(before, GOOGLEBOT), judgeFor(after, GOOGLEBOT)];
  const byLine = new Map<number, { urls: number; amount: number }>();
  let [urls, amount] = [0, 0];
  for (const [place, path] of paths.entries()) {
    if (place % PAUSE_EVERY === 0) yield;
    const { state, verdict } = is(path);
    if (state !== 'blocked' || was(path).state !== 'allowed') continue;
    const [{ line }, value] = [verdict!.rule!, weight?.values[place] ?? 0];
    if (isIntended(line)) continue;
    const sum = byLine.get(line) ?? { urls: 0, amount: 0 };
    byLine.set(line, { urls: sum.urls + 1, amount: sum.amount + value });
    urls++;
    amount += value;
  }
  const lines = [...byLine]
    .filter(([, sum]) => amount === 0 || sum.amount > 0)
    .sort(([, a], [, b]) => b.amount - a.amount || b.urls - a.urls);
  if (!lines[0]) return undefined;
  const weighed = weight && amount > 0 ? { unit: weight.unit, amount } : undefined;
  return { urls, weight: weighed, line: lines[0][0], otherLines: lines.length - 1, isPartial };
}

/** With its verb: "29,304 clicks are". */
function subjectOf({ urls, weight, isPartial }: ListedHarm): string {
  const what = weight ? formatWeight(weight.amount, weight.unit) : count(urls, 'listed URL');
  return `${isPartial ? 'At least ' : ''}${what} ${(weight?.amount ?? urls) === 1 ? 'is' : 'are'}`;
}

export function describeHarm(harm: ListedHarm): string {
  const others = harm.otherLines > 0 ? ` and ${count(harm.otherLines, 'other')}` : '';
  return `${subjectOf(harm)} newly blocked by line ${harm.line}${others}`;
}

export const describeHealed = (harm: ListedHarm): string => `${subjectOf(harm)} no longer blocked`;
