import type { Outcome } from '../core/crawl/snapshot';
import { isSameAnswer } from '../core/crawl/snapshot';

const OUTCOMES_KEPT = 4;

let recent: Outcome[] = [];

/** Every call brings a new copy of the live file. The one from before has been parsed and indexed already. */
export function known(outcome: Outcome): Outcome {
  const same = recent.find((each) => isSameAnswer(each, outcome)) ?? outcome;
  recent = [same, ...recent.filter((each) => each !== same)].slice(0, OUTCOMES_KEPT);
  return same;
}
