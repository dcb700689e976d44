// Adds a fetch of robots.txt to a watched site's history, and judges the newest version.
import type { Snapshot } from '../../core/crawl/snapshot';
import { lapse } from '../../core/issues/intended';
import { withPauses } from '../../core/task';
import { withoutHolds } from '../../core/watch/alerts';
import { isConfirmed, snapshotOf, type Version, versionFrom } from '../../core/watch/history';
import type { ListDigest } from '../../core/watch/listed-impact';
import { targetsOf } from '../../core/watch/pages';
import { type HistoryUpdate, isOutdated, updateFor } from '../../core/watch/record-fetch';
import { hasSuspect, ROBOTS, stateOfTarget, withMarks } from '../../core/watch/site-issues';
import { withOnly } from '../../core/watch/track';
import { trackFile, withSums } from '../../core/watch/track-file';
import type { SiteRecords } from '../../core/watch/watch';
import { offscreen } from '../../platform/offscreen';
import { readListDigest } from '../../platform/store/list-digests';
import { changeMarks, listMarks } from '../../platform/store/marks';
import { readSite, updateSite } from '../../platform/store/watches';
import { inShortSlices } from '../../platform/timing';
import { noteDeploy } from './note-deploy';
import { inTurnFor } from './site-turns';

export interface Recorded {
  /** The response differs from the one before it. */
  isNewVersion: boolean;
  hasChanged: boolean;
  /** It showed something that must be seen twice. */
  isInDoubt: boolean;
}

/** An alert without its clicks is better than none, so a list that cannot be read is left out. */
async function digestOf(origin: string): Promise<ListDigest | undefined> {
  return (await readListDigest(origin).catch(console.error)) ?? undefined;
}

/** Gives whether a second try is needed. Without `fetchedAt`, the stored version is judged again. */
async function judgeNewest(origin: string, digest: ListDigest | undefined, fetchedAt?: number): Promise<boolean> {
  const [site, allMarks] = await Promise.all([readSite(origin, 'newest'), listMarks()]);
  const newest = site?.versions[0];
  if (!site || !newest) return false;
  const { watch, keyUrls = [] } = site;
  const marks = allMarks.filter((mark) => mark.origin === origin);
  const found = await offscreen((calls) => calls.fileIssues({ snapshot: snapshotOf(newest), keyUrls, marks, digest }));
  const before = withOnly(withMarks(site.issues, allMarks), targetsOf(origin, watch, keyUrls));
  const issues = trackFile(before, { newest, found, marks, fetchedAt });

  // Most fetches bring what the last one did, and need no more of the history.
  const { summedUpTo, knownUpTo } = before.changes;
  const areSumsCurrent =
    fetchedAt !== undefined &&
    knownUpTo === issues.changes.knownUpTo &&
    (summedUpTo === newest.firstSeen || !isConfirmed(newest));
  const whole = areSumsCurrent ? undefined : await readSite(origin);
  const changes = whole ? await withPauses(withSums({ ...whole, issues }, digest), inShortSlices()) : issues.changes;
  await updateSite(origin, { issues: { ...issues, changes } });
  return hasSuspect(stateOfTarget(issues, ROBOTS)) || (newest.status !== 'failing' && !isConfirmed(newest));
}

/** For when the key URLs or the list have changed, or the user has looked at the changes. */
export function reviewFile(origin: string): Promise<unknown> {
  return inTurnFor(origin, async () => judgeNewest(origin, await digestOf(origin)));
}

async function historyUpdate(site: SiteRecords, version: Version, digest?: ListDigest): Promise<HistoryUpdate> {
  const [newest] = site.versions;
  const isAsBefore = newest?.firstSeen === version.firstSeen && isConfirmed(newest) === isConfirmed(version);
  const whole = isAsBefore ? undefined : await readSite(version.origin);
  return whole ? withPauses(updateFor(whole, version, Date.now(), digest), inShortSlices()) : { version };
}

async function record(snapshot: Snapshot, isForRound: boolean): Promise<Recorded | undefined> {
  const { origin, fetchedAt, validators } = snapshot;
  await changeMarks(origin, (marks) => (marks.length > 0 ? lapse(marks, snapshot) : marks));
  const draft = (await noteDeploy(snapshot, inShortSlices()).catch(console.error)) ?? undefined;
  const site = await readSite(origin, 'newest');
  if (!site || isOutdated(snapshot, site.check, Date.now())) return undefined;

  const [newest] = site.versions;
  const seen = versionFrom(newest, snapshot);
  const isNewVersion = seen.firstSeen !== newest?.firstSeen;
  const last = stateOfTarget(site.issues, ROBOTS);
  // Browsing renews the file often, and the next round judges it anyway.
  const isNeedless =
    !isForRound &&
    !isNewVersion &&
    isConfirmed(newest!) &&
    last?.suspects.length === 0 &&
    last.about === seen.firstSeen;
  const digest = isNeedless ? undefined : await digestOf(origin);
  const history = await historyUpdate(site, isNewVersion && draft ? { ...seen, draft } : seen, digest);
  await updateSite(origin, {
    history,
    issues: (site.check.fetchedAt ?? 0) > fetchedAt ? withoutHolds(site.issues) : undefined,
    check: {
      fetchedAt,
      validators: seen.status === 'file' && validators ? { at: fetchedAt, ...validators } : undefined,
    },
  });
  if (isNeedless) return undefined;
  const isInDoubt = await judgeNewest(origin, digest, fetchedAt);
  const hasChanged = history.event !== undefined && !history.event.isMinor;
  return { isNewVersion: isNewVersion && newest !== undefined, hasChanged, isInDoubt };
}

/** Lets the site's marks lapse, notes its draft's deploy, and records the fetch if the site is watched. */
export function recordFetch(snapshot: Snapshot, isForRound = false): Promise<Recorded | undefined> {
  return inTurnFor(snapshot.origin, () => record(snapshot, isForRound));
}
