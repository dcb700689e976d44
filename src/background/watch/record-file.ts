// Adds a fetch of robots.txt to a watched site's history, and judges the newest version.
import { meanTheSame } from '../../core/compare/same-meaning';
import type { Snapshot } from '../../core/crawl/snapshot';
import { liveFileOf, withLiveCdnLines } from '../../core/draft/handover/draft';
import { followDeploy } from '../../core/draft/handover/follow-deploy';
import { lapse } from '../../core/issues/intended';
import { parseExactText } from '../../core/robots/exact-text';
import { withPauses } from '../../core/task';
import { withoutHolds } from '../../core/watch/alerts';
import type { ListDigest } from '../../core/watch/change';
import { isConfirmed, ownEndOf, snapshotOf, type Version, versionFrom } from '../../core/watch/history';
import type { SiteIssues, SiteRecords } from '../../core/watch/records';
import { hasSuspect, ROBOTS, stateOfTarget } from '../../core/watch/site-issues';
import { isOutdated, trackFile, updateFor, withSums } from '../../core/watch/track-file';
import { offscreen } from '../../platform/offscreen';
import { readCheck } from '../../platform/store/checks';
import { readDraft, updateDraft } from '../../platform/store/drafts';
import { readListDigest } from '../../platform/store/list-digests';
import { changeMarks, readMarks } from '../../platform/store/marks';
import { readOwnCopy } from '../../platform/store/own-copies';
import { readSite, updateSite } from '../../platform/store/watches';
import { inShortSlices } from '../../platform/timing';
import { inTurnFor } from './steps';

/** Notes on a site's draft how much of it a fetch found live. Gives whether this fetch found it alone, or found it undone. */
export async function noteDeploy(snapshot: Snapshot): Promise<Version['draft']> {
  const stored = await readDraft(snapshot.origin);
  // A copy from before the draft was saved cannot show its deploy, and might pass for a rollback.
  if (!stored || snapshot.fetchedAt < stored.savedAt) return undefined;
  const { kind, text } = liveFileOf(snapshot);
  if (kind === 'unknown' || (kind === 'none' && (await readOwnCopy(snapshot.origin))?.overrulesSite)) return undefined;
  const current = withLiveCdnLines(stored, text);
  const draft = (await withPauses(followDeploy(current, text, snapshot.fetchedAt), inShortSlices())) ?? current;
  if (draft !== stored) await updateDraft(stored, draft);

  if (draft.handover?.since !== snapshot.fetchedAt) return undefined;
  const { stage, after } = draft.handover;
  if (stage !== 'shipped') return stage === 'rolled-back' ? stage : undefined;
  const isAlone = await withPauses(meanTheSame(parseExactText(after), parseExactText(text)), inShortSlices());
  return isAlone ? stage : undefined;
}

export interface Recorded {
  /** The response differs from the one before it. */
  isNewVersion: boolean;
  hasChanged: boolean;
  /** It showed something that must be seen twice. */
  isInDoubt: boolean;
}

/**
 * The site's list, or else that of the form of its host which serves its robots.txt. An alert without its clicks is
 * better than none, so a list that cannot be read is left out.
 */
async function digestOf(origin: string, fileOrigin = origin): Promise<ListDigest | undefined> {
  for (const each of new Set([origin, fileOrigin])) {
    const digest = await readListDigest(each).catch(console.error);
    if (digest) return digest;
  }
  return undefined;
}

/** The site's issues once its newest version is judged. Without `fetchedAt`, that version is judged again. */
async function judgeNewest(site: SiteRecords, digest: ListDigest | undefined, fetchedAt?: number): Promise<SiteIssues> {
  const { origin } = site.watch;
  const newest = site.versions[0]!;
  const marks = site.marks.filter((mark) => mark.origin === origin);
  const file = { snapshot: snapshotOf(newest), keyUrls: site.keyUrls ?? [], marks, digest };
  const found = await offscreen((calls) => calls.fileIssues(file));
  const issues = trackFile(site, newest, { issues: found, digest }, fetchedAt);

  // Most fetches bring what the last one did, and need no more of the history.
  const { summedUpTo, knownUpTo } = site.issues.changes;
  const areSumsCurrent =
    fetchedAt !== undefined &&
    knownUpTo === issues.changes.knownUpTo &&
    (summedUpTo === newest.firstSeen || !isConfirmed(newest));
  const whole = areSumsCurrent ? undefined : await readSite(origin);
  const changes = whole ? await withPauses(withSums({ ...whole, issues }, digest), inShortSlices()) : issues.changes;
  return { ...issues, changes };
}

async function judgeStored(
  origin: string,
  digest: ListDigest | undefined,
  fetchedAt?: number,
): Promise<SiteIssues | undefined> {
  const site = await readSite(origin, 'newest');
  if (!site?.versions[0]) return undefined;
  const issues = await judgeNewest(site, digest, fetchedAt);
  await updateSite(origin, { issues });
  return issues;
}

const isInDoubt = (issues: SiteIssues, newest: Version): boolean =>
  hasSuspect(stateOfTarget(issues, ROBOTS)) || (newest.status !== 'failing' && !isConfirmed(newest));

/** For when the key URLs or the list have changed, or the user has looked at the changes. */
export function reviewFile(origin: string): Promise<unknown> {
  return inTurnFor(origin, async () =>
    judgeStored(origin, await digestOf(origin, (await readCheck(origin))?.fileOrigin)),
  );
}

/** A write waits for every other site's, so the marks are read first. Few sites have any. */
async function lapseMarks(snapshot: Snapshot): Promise<void> {
  const { origin } = snapshot;
  if ((await readMarks(origin)).length > 0) await changeMarks(origin, (marks) => lapse(marks, snapshot));
}

async function record(snapshot: Snapshot, isForRound: boolean): Promise<Recorded | undefined> {
  const { origin, fetchedAt, validators } = snapshot;
  const [draft] = await Promise.all([noteDeploy(snapshot).catch(console.error), lapseMarks(snapshot)]);
  const site = await readSite(origin, 'newest');
  if (!site || isOutdated(snapshot, site.check, Date.now())) return undefined;

  const [newest] = site.versions;
  const seen = versionFrom(newest, snapshot);
  const isNewVersion = seen.firstSeen !== newest?.firstSeen;
  const version = isNewVersion && draft ? { ...seen, draft } : seen;
  const wasClockSetBack = (site.check.fetchedAt ?? 0) > fetchedAt;
  const fetched = {
    history: { version },
    issues: wasClockSetBack ? withoutHolds(site.issues) : site.issues,
    check: {
      fetchedAt,
      fileOrigin: ownEndOf(snapshot),
      validators: seen.status === 'file' && validators ? { at: fetchedAt, ...validators } : undefined,
    },
  };
  const isAsBefore = !isNewVersion && isConfirmed(newest!) === isConfirmed(version);
  const last = stateOfTarget(site.issues, ROBOTS);
  const isSettled = isAsBefore && isConfirmed(version) && last?.suspects.length === 0 && last.about === seen.firstSeen;
  // Browsing renews the file often, and the next round judges it anyway.
  if (isSettled && !isForRound) return updateSite(origin, fetched).then(() => undefined);

  const digest = await digestOf(origin, fetched.check.fileOrigin);
  if (isAsBefore) {
    const issues = await judgeNewest({ ...site, issues: fetched.issues, versions: [version] }, digest, fetchedAt);
    await updateSite(origin, { ...fetched, issues });
    return { isNewVersion, hasChanged: false, isInDoubt: isInDoubt(issues, version) };
  }

  // What is new is stored before it is judged, so that the history has it even if that fails.
  const whole = await readSite(origin);
  const history = whole && (await withPauses(updateFor(whole, version, Date.now(), digest), inShortSlices()));
  await updateSite(origin, { ...fetched, history });
  const issues = await judgeStored(origin, digest, fetchedAt);
  return {
    isNewVersion: isNewVersion && newest !== undefined,
    hasChanged: history?.event !== undefined && !history.event.isMinor,
    isInDoubt: issues !== undefined && isInDoubt(issues, version),
  };
}

/** Lets the site's marks lapse, notes its draft's deploy, and records the fetch if the site is watched. */
export function recordFetch(snapshot: Snapshot, isForRound = false): Promise<Recorded | undefined> {
  return inTurnFor(snapshot.origin, () => record(snapshot, isForRound));
}
