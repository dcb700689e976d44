import { ongoing, type SiteEvent } from './events';
import { goodVersions, knownOutcome, type Version, type VersionPair, versionsAround } from './history';

/** The two versions that show an event. Of files that take turns, the first and the last to join. */
export function versionsOf(event: SiteEvent, versions: readonly Version[]): VersionPair {
  const seenAt = (time: number | undefined): Version | undefined =>
    versions.find(({ firstSeen }) => firstSeen === time);
  if (event.kind === 'alternation') return { before: seenAt(event.files[0]), after: seenAt(event.files.at(-1)) };
  const pair = versionsAround(versions, event.at, event.at);
  return event.kind === 'change' && event.from ? { ...pair, before: seenAt(event.from) } : pair;
}

/** The last file and what stands in its place, while an outage leaves crawlers with no rules. */
export function lostFile(
  versions: readonly Version[],
  events: readonly SiteEvent[],
): Required<VersionPair> | undefined {
  const before = goodVersions(versions).at(-1);
  const after = versions.at(-1);
  const isLost = ongoing(events, 'outage').length > 0 && before?.status === 'file' && after && after !== before;
  return isLost && knownOutcome(after) ? { before, after } : undefined;
}
