// What one fetch of a watched site's robots.txt adds to its history.
import type { Snapshot } from '../crawl/snapshot';
import type { Task } from '../task';
import { changeBetween } from './change';
import { type ChangeEvent, surplusEvents } from './events';
import { isConfirmed, knownOutcome, sizeOfHistory, surplusVersions, type Version, versionBefore } from './history';
import { defaultKeyUrls, type KeyUrl, keyUrlsAtLaunch } from './key-urls';
import type { ListDigest } from './listed-impact';
import type { CheckState } from './schedule';
import { type SiteRecords, unseenSince } from './watch';

export interface HistoryUpdate {
  version: Version;
  event?: ChangeEvent;
  surplus?: { versions: Version[]; events: ChangeEvent[] };
  historyBytes?: number;
  /** To be added to the site's key URLs. */
  defaultKeyUrls?: KeyUrl[];
}

/** Whether a later fetch has been recorded, or this one is from before the clock was set back. */
export function isOutdated({ fetchedAt }: Snapshot, { fetchedAt: last = 0 }: CheckState, now: number): boolean {
  return fetchedAt > now || (fetchedAt <= last && last <= now);
}

function addedKeyUrls({ keyUrls }: SiteRecords, before: Version | undefined, after: Version): KeyUrl[] | undefined {
  const [earlier, outcome] = [before && knownOutcome(before), knownOutcome(after)];
  if (!outcome) return undefined;
  if (!keyUrls) return defaultKeyUrls(earlier ?? outcome);
  const added = earlier ? keyUrlsAtLaunch(keyUrls, earlier, outcome) : [];
  return added.length > 0 ? added : undefined;
}

/** For a version that is new, or has just been seen for the second time. */
export function* updateFor(site: SiteRecords, seen: Version, now: number, digest?: ListDigest): Task<HistoryUpdate> {
  const { origin, firstSeen: at } = seen;
  const earlier = site.versions.filter(({ firstSeen }) => firstSeen < at);
  const before = isConfirmed(seen) ? versionBefore(earlier, at) : undefined;
  const change = before && (yield* changeBetween(earlier, before, seen, digest));
  const minor = change?.isMinor ? ({ isMinor: true } as const) : undefined;
  const version: Version = before && !change ? { ...seen, isRestatement: true } : { ...seen, ...minor };
  const event = change && {
    origin,
    at,
    ...(at > now && { seenAt: now }),
    words: change.words,
    from: change.from,
    ...minor,
  };

  const all = [...earlier, version];
  const versions = surplusVersions(all, [unseenSince(site), site.issues.changes.knownUpTo + 1]);
  return {
    version,
    event,
    surplus: { versions, events: surplusEvents(event ? [...site.events, event] : site.events, versions) },
    historyBytes: sizeOfHistory(all) - sizeOfHistory(versions),
    defaultKeyUrls: isConfirmed(seen) ? addedKeyUrls(site, before, seen) : undefined,
  };
}
