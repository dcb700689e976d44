import { fileStatus } from '../crawl/file-status';
import type { Outcome, Snapshot } from '../crawl/snapshot';
import type { Task } from '../task';
import { gapsAfter } from './clock-correction';
import type { SiteEvent } from './events';
import { endsOutage, freeTime, isOngoing, ongoing } from './events';
import { fileNews } from './file-news';
import type { Version, Watch } from './history';
import {
  goodVersions,
  isRemoval,
  isSameState,
  knownOutcome,
  newVersion,
  sizeOfHistory,
  surplusVersions,
  versionFrom,
} from './history';
import type { KeyUrl } from './key-urls';
import { defaultKeyUrls, keyUrlsAtLaunch } from './key-urls';
import { redirectHost, redirectNews } from './redirect-news';
import { replyOf } from './reply';
import type { CheckState } from './schedule';
import { statusNews } from './status-news';
import { storedChange } from './stored-change';

/** All that is stored of a watched site. */
export interface SiteRecords {
  watch: Watch;
  check: CheckState;
  versions: Version[];
  events: SiteEvent[];
  /** Undefined until the default has been set. */
  keyUrls: KeyUrl[] | undefined;
}

/** What one fetch changes in them. */
export interface SiteUpdate {
  check: CheckState;
  version: Version;
  /** Whether the answer differs from an earlier one. */
  isNews: boolean;
  surplus: Version[];
  /** New, or in place of a stored one. */
  events: SiteEvent[];
  /** To be added to the site's key URLs. */
  defaultKeyUrls?: KeyUrl[];
}

/** These say something about this computer, and nothing about the site. */
export function isOwnFailure(outcome: Outcome): boolean {
  return outcome.kind === 'unreachable' && (outcome.failure === 'offline' || outcome.failure === 'no-access');
}

/**
 * Whether the versions from the last file on are enough for `updateFromFetch`. They are for most fetches, which bring
 * what the last one did.
 */
export function needsOnlyRecent({ check, versions, events }: SiteRecords, snapshot: Snapshot): boolean {
  const newest = versions.at(-1);
  const status = fileStatus(snapshot);
  return (
    newest !== undefined &&
    isSameState(newest, { outcome: snapshot.outcome, status }) &&
    check.historyBytes !== undefined &&
    (status !== 'file' || check.files !== undefined) &&
    events.every((event) => !isOngoing(event) || event.kind === 'outage')
  );
}

/** The outage turns out to have been a change, and is not told a second time. */
function* removalEvents(site: SiteRecords, removal: Version, before: Version): Task<SiteEvent[]> {
  const { origin, firstSeen: at, outcome } = removal;
  const [outage] = ongoing(site.events, 'outage');
  const ended = site.events
    .filter(isOngoing)
    .map((event) => ({ ...event, endedAt: event.at < at ? at : removal.lastSeen }));
  const change = yield* storedChange(before.outcome, outcome, site.keyUrls ?? []);
  if (!change) return ended;
  const isPending = outage?.status === 'none' ? outage.isPending : true;
  return [
    ...ended.filter((each) => each.at !== at),
    { kind: 'change', origin, at, isPending, isRemoval: true, ...change },
  ];
}

/**
 * Undefined where the fetch tells nothing new. `isOnline` says that other sites answered meanwhile; without that,
 * no answer from this one confirms no outage.
 */
export function* updateFromFetch(
  site: SiteRecords,
  snapshot: Snapshot,
  isOnline: boolean,
): Task<SiteUpdate | undefined> {
  const { origin, outcome, fetchedAt: now, validators } = snapshot;
  const { check, versions } = site;
  if (isOwnFailure(outcome) || now <= check.checkedAt) return undefined;

  const newest = versions.at(-1);
  const lastGood = goodVersions(versions).at(-1);
  const answer = { outcome, status: fileStatus(snapshot) };
  const fetched = { version: versionFrom(site, answer, now), now, lastGood };
  const checked = {
    origin,
    checkedAt: now,
    gaps: gapsAfter(check, now),
    redirectsTo: check.redirectsTo,
    historyBytes: check.historyBytes ?? sizeOfHistory(versions),
  };
  const isNews = newest !== undefined && !isSameState(newest, answer);
  const access = statusNews(site, fetched, isOnline);
  function launched(): KeyUrl[] | undefined {
    const added = lastGood ? keyUrlsAtLaunch(site.keyUrls ?? [], lastGood.outcome, outcome) : [];
    return added.length > 0 ? added : undefined;
  }
  if (isRemoval(fetched.version) && !access.isPartOfPattern && lastGood?.status === 'file')
    return {
      check: { ...checked, failures: 0, standing: replyOf(answer) },
      version: fetched.version,
      isNews,
      surplus: [],
      events: yield* removalEvents(site, fetched.version, lastGood),
      defaultKeyUrls: launched(),
    };

  const basis = lastGood?.outcome ?? knownOutcome(answer);
  const defaults = site.keyUrls || !basis ? undefined : defaultKeyUrls(basis);
  const rules =
    answer.status === 'file' ? yield* fileNews({ ...site, keyUrls: site.keyUrls ?? defaults }, fetched) : undefined;
  // Two 404s on either side of a weekend are no removal, where the file is known to come and go.
  const isFalseRemoval = access.isPartOfPattern && isRemoval(fetched.version);
  const version = rules?.version ?? (isFalseRemoval ? newVersion(site, answer, now) : fetched.version);
  // A change of rules already shows that the file can be read, so it needs no turn beside it.
  const accessEvents = access.events.filter(
    ({ kind }) => kind !== 'turn' || !rules?.events.some(({ isPending }) => isPending),
  );
  const isOutageOver = access.events.some(endsOutage);
  const ruleEvents = rules?.events.map(
    (event): SiteEvent => (isOutageOver && event.kind === 'change' ? { ...event, endsOutage: true } : event),
  );
  const events = [...accessEvents, ...(ruleEvents ?? [])];
  // Trouble says nothing of where the file is, and a lone odd answer may be a Wi-Fi network's sign-in page.
  const redirectsTo = rules || (knownOutcome(answer) && !access.check.isWanted) ? redirectHost(snapshot) : undefined;
  const at = Math.max(freeTime(site.events, now), version.firstSeen + 1, ...events.map((event) => event.at + 1));
  const isNewVersion = version.firstSeen !== newest?.firstSeen;
  const surplus = isNewVersion ? surplusVersions([...versions, version]) : [];
  return {
    check: {
      ...checked,
      ...access.check,
      files: rules?.files ?? check.files,
      validators: rules && validators ? { at: now, ...validators } : undefined,
      redirectsTo: redirectsTo ?? check.redirectsTo,
      historyBytes: isNewVersion
        ? sizeOfHistory([...versions, version]) - sizeOfHistory(surplus)
        : checked.historyBytes,
    },
    version,
    isNews,
    surplus,
    events: [...events, ...redirectNews({ origin, at, host: redirectsTo ?? '' }, check.redirectsTo, site.events)],
    defaultKeyUrls: (rules && isNews ? launched() : undefined) ?? defaults,
  };
}
