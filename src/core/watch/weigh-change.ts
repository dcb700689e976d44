import type { Task } from '../task';
import { versionsOf } from './event-versions';
import type { ChangeEvent, SiteEvent } from './events';
import type { Version } from './history';
import { type ListDigest, listedImpact } from './listed-impact';

/** A new change, with what it blocks of the site's list, or else with the last change's impact if it ends that. */
export function* weighChange(
  change: ChangeEvent,
  versions: readonly Version[],
  earlier: readonly SiteEvent[],
  digest: ListDigest,
): Task<ChangeEvent> {
  const { before, after } = versionsOf(change, versions);
  if (!before || !after || change.isUndo) return change;
  const impact = yield* listedImpact({ before: before.outcome, after: after.outcome }, digest);
  if (impact) return { ...change, harm: impact };
  const last = earlier.findLast((event) => event.kind === 'change');
  const sound = last?.harm && versionsOf(last, versions).before;
  const isFixed = sound && !(yield* listedImpact({ before: sound.outcome, after: after.outcome }, digest));
  return isFixed ? { ...change, healed: last.harm } : change;
}
