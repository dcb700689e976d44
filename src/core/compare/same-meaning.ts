import type { RobotsFile } from '../robots/file';
import type { Task } from '../task';
import { changesNothing, effectOf } from './effect';
import { statementChanges } from './statements';

/** Whether it is proved that two files give every verdict alike, and state the same sitemaps, delays and preferences. */
export function* meanTheSame(a: RobotsFile, b: RobotsFile): Task<boolean> {
  return statementChanges(a, b).length === 0 && changesNothing(yield* effectOf(a, b));
}
