import { isSameOutcome } from '../crawl/snapshot';
import { atOnce } from '../task';
import { changeBetween } from '../watch/change';
import { EVENTS_KEPT, goodVersions, surplusVersions, VERSIONS_KEPT, type Version } from '../watch/history';
import type { ChangeEvent, SiteIssues, Spell, TrackedIssue } from '../watch/records';

export interface History {
  versions: Version[];
  events: ChangeEvent[];
}

/** What is to be added. */
interface MergedHistory extends History {
  /** The change between the file's history and the one here, which neither had seen. It is among the added events. */
  missed?: ChangeEvent;
  /** How many versions and events are from the time that the history here covers, or later. */
  overlapping: number;
  pastLimit: number;
}

const byTime = (a: Version, b: Version): number => a.firstSeen - b.firstSeen;

/** The file's versions that fit beside those here, newest first, without pushing any out. */
function versionsThatFit(here: readonly Version[], offered: readonly Version[]): Version[] {
  // A restored history comes back whole. The limit on each kind of version applies from its next new version.
  if (here.length === 0 && offered.length <= VERSIONS_KEPT)
    return [...new Map(offered.map((each) => [each.firstSeen, each])).values()];
  const surplus = new Set(surplusVersions(offered.toSorted(byTime)));
  const fitting: Version[] = [];
  for (const version of offered.toSorted(byTime).reverse()) {
    if (surplus.has(version)) continue;
    const history = [...here, ...fitting];
    if (history.some(({ firstSeen }) => firstSeen === version.firstSeen)) continue;
    if (surplusVersions([...history, version].sort(byTime)).length === 0) fitting.push(version);
  }
  return fitting;
}

function missedChange(older: readonly Version[], here: History): ChangeEvent | undefined {
  const before = goodVersions(older).at(-1);
  const after = here.versions.find(({ status }) => status === 'file');
  if (!before || !after || isSameOutcome(before.outcome, after.outcome)) return undefined;
  if (here.events.some(({ at }) => at === after.firstSeen)) return undefined;
  const change = atOnce(changeBetween(older, before, after));
  return change && { origin: after.origin, at: after.firstSeen, words: change.words, from: change.from };
}

/**
 * Adds only what came before a site's own history. The next check is compared with the newest version, so a later one
 * from elsewhere would hide a change.
 */
export function mergeHistory(here: History, file: History): MergedHistory {
  const start = here.versions[0]?.firstSeen ?? Number.POSITIVE_INFINITY;
  const isHere = (version: Version): boolean =>
    here.versions.some((own) => own.firstSeen === version.firstSeen && isSameOutcome(own.outcome, version.outcome));
  const offeredVersions = file.versions.filter((version) => !isHere(version));
  const olderVersions = offeredVersions.filter(({ firstSeen }) => firstSeen < start);
  const versions = versionsThatFit(here.versions, olderVersions).sort(byTime);

  const times = new Set(here.events.map(({ at }) => at));
  const offeredEvents = file.events.filter(({ at }) => times.size < times.add(at).size);
  const olderEvents = offeredEvents.filter(({ at }) => at < start).sort((a, b) => a.at - b.at);
  const missed = missedChange(versions, here);
  const room = Math.max(0, EVENTS_KEPT - here.events.length - (missed ? 1 : 0));
  const surplus = olderEvents.filter(({ isMinor }) => !isMinor).slice(0, room === 0 ? undefined : -room);
  const events = olderEvents.filter((event) => !surplus.includes(event));

  const older = olderVersions.length + olderEvents.length;
  return {
    versions,
    events: missed ? [...events, missed] : events,
    missed,
    overlapping: offeredVersions.length + offeredEvents.length - older,
    pastLimit: older - versions.length - events.length,
  };
}

/**
 * Adds the issues' spells from before `start`, when this browser began to watch the site. One that was still open ends
 * where it was last seen, or it would be shown as open here. Gives `here` itself where nothing is new.
 */
export function mergeIssues(here: SiteIssues, file: SiteIssues, start: number): SiteIssues {
  const issues = new Map(here.issues.map((issue) => [issue.key, issue]));
  let hasGrown = false;
  for (const offered of file.issues) {
    const own = issues.get(offered.key);
    const earlier = offered.spells
      .filter(({ from }) => from < Math.min(start, own?.spells[0]?.from ?? start))
      .map((spell): Spell => (spell.to === undefined ? { ...spell, to: spell.lastSeen, isUnfixed: true } : spell));
    if (earlier.length === 0) continue;
    const past: TrackedIssue = { ...offered, spells: [], needsAlert: false, isNotified: false, knownBefore: undefined };
    issues.set(offered.key, { ...(own ?? past), spells: [...earlier, ...(own?.spells ?? [])] });
    hasGrown = true;
  }
  return hasGrown ? { ...here, issues: [...issues.values()] } : here;
}
