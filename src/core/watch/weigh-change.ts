import type { Task } from '../task';
import { versionsOf } from './event-versions';
import type { ChangeEvent, SiteEvent } from './events';
import type { Version } from './history';
import { type ListDigest, listedHarm } from './listed-harm';

/** A new change, with what it blocks of the site's list, or else with the last change's harm if it ends that. */
export function* weighChange(
  change: ChangeEvent,
  versions: readonly Version[],
  earlier: readonly SiteEvent[],
  digest: ListDigest,
): Task<ChangeEvent> {
  const { before, after } = versionsOf(change, versions);
  if (!before || !after || change.isUndo) return change;
  const harm = yield* listedHarm({ before: before.outcome, after: after.outcome }, digest);
  if (harm) return { ...change, harm };
  const last = earlier.findLast((event) => event.kind === 'change');
  const sound = last?.harm && versionsOf(last, versions).before;
  const isHealed = sound && !(yield* listedHarm({ before: sound.outcome, after: after.outcome }, digest));
  return isHealed ? { ...change, healed: last.harm } : change;
}
