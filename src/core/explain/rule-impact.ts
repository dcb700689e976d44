// How many of a list's URLs a rule decides, and their clicks. Every view adds, orders and words them this way.
import { count, formatWeight } from '../text/format';

export interface Impact {
  urls: number;
  /** Their clicks, or whichever column the list is weighed by. It is shown only where the list has such a column. */
  weight: number;
}

/** `Rule` is whatever names the rule for the caller. */
export type RuleImpact<Rule = { line: number }> = Rule & Impact;

export const noImpact = (): Impact => ({ urls: 0, weight: 0 });

/** Adds in place, since it runs for each of a million URLs. */
export function addImpact(total: Impact, urls: number, weight: number): void {
  total.urls += urls;
  total.weight += weight;
}

export function totalImpact(impacts: Iterable<Impact>): Impact {
  const total = noImpact();
  for (const { urls, weight } of impacts) addImpact(total, urls, weight);
  return total;
}

/** The most clicks first, and then the most URLs. */
export const byImpact = (a: Impact, b: Impact): number => b.weight - a.weight || b.urls - a.urls;

/** "37 URLs with 4,107 clicks", or "37 URLs" where the list has no unit of weight. */
export function describeImpact({ urls, weight }: Impact, unit: string | undefined, noun = 'URL'): string {
  return unit ? `${count(urls, noun)} with ${formatWeight(weight, unit)}` : count(urls, noun);
}
