import type { Sentence } from '../text/sentence';
import type { Version, VersionPair } from './history';

/** Besides the minor ones, each of which goes with its version. */
export const EVENTS_KEPT = 200;

/** A change of meaning in a watched site's robots.txt. */
export interface ChangeEvent {
  origin: string;
  /** The `firstSeen` of the version that brought it. With the origin, it is the event's key. */
  at: number;
  /** Set where a wrong clock has left the keys ahead of the time. */
  seenAt?: number;
  words: Sentence;
  /** The `firstSeen` of the version whose rules it was compared with. */
  from?: number;
  /** As on its version. */
  isMinor?: true;
}

export const timeOf = ({ at, seenAt }: ChangeEvent): number => seenAt ?? at;

/** The two versions that show an event. Undefined where it compared no rules, or one of them is no longer kept. */
export function versionsOf({ from, at }: ChangeEvent, versions: readonly Version[]): Required<VersionPair> | undefined {
  const [before, after] = [from, at].map((time) => versions.find(({ firstSeen }) => firstSeen === time));
  return before && after && { before, after };
}

/** The events past the limit, once these versions have been deleted. */
export function surplusEvents(events: readonly ChangeEvent[], deleted: readonly Version[]): ChangeEvent[] {
  const isDeleted = ({ at }: ChangeEvent): boolean => deleted.some(({ firstSeen }) => firstSeen === at);
  return [
    ...events.filter((event) => event.isMinor && isDeleted(event)),
    ...events.filter(({ isMinor }) => !isMinor).slice(0, -EVENTS_KEPT),
  ];
}
