/** What is left to spend on a proof, in characters walked and patterns tried. A million take about 20 ms. */
export interface Budget {
  left: number;
}

/** For one bot. */
export const PROOF_BUDGET = 30_000_000;

/** For all bots together. */
export const TOTAL_BUDGET = 5 * PROOF_BUDGET;

/** A smaller budget for lint, which needs only one example and must be quick. */
export const lintBudget = (): Budget => ({ left: PROOF_BUDGET / 20 });

export function costOfTries(patterns: number, path: string): number {
  return path.length + patterns * (2 + (path.length >> 4));
}
