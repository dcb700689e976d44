import { majorBotsTurned } from '../compare/versions';
import type { Outcome, Snapshot } from '../crawl/snapshot';
import { isRefusal, isSameOutcome } from '../crawl/snapshot';
import type { Steps } from '../steps';
import { changeOfMeaning } from './change-of-meaning';
import type { OutageEvent, SiteEvent } from './events';
import { isOngoing, isUnseen, outageCause, stopsCrawling } from './events';
import type { Version, Watch } from './history';
import { goodVersions, isFile, isOutage, isRemoval, surplusVersions, versionFrom } from './history';
import type { KeyUrl } from './key-urls';
import { defaultKeyUrls } from './key-urls';
import type { CheckState } from './schedule';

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
  defaultKeyUrls?: KeyUrl[];
}

/** Two fetches this close together are one try. */
const LEAST_GAP_OF_TRIES_MS = 1000;

/** These say something about this computer, and nothing about the site. */
export function isOwnFailure(outcome: Outcome): boolean {
  return outcome.kind === 'unreachable' && (outcome.failure === 'offline' || outcome.failure === 'no-access');
}

function troubleUpdate(
  { watch, check, events }: SiteRecords,
  version: Version,
  now: number,
  mayConfirm: boolean,
): Pick<SiteUpdate, 'check' | 'events'> {
  const { origin, outcome } = version;
  const cause = outageCause(outcome);
  const isAlike = (event: SiteEvent): boolean =>
    event.kind === 'outage' && stopsCrawling(event.cause) === stopsCrawling(cause);
  const ongoing = events.find(isOngoing);
  if (ongoing && isAlike(ongoing))
    return {
      check: { origin, checkedAt: now, failures: check.failures + 1, failingSince: ongoing.at },
      events: ongoing.cause === cause ? [] : [{ ...ongoing, cause }],
    };

  // A file that was gone and now fails, or the reverse, is another outage: crawlers do the opposite.
  const isFirstTry = check.failingSince === undefined || check.failingSince === ongoing?.at;
  const failingSince = isFirstTry ? version.firstSeen : check.failingSince!;
  const isConfirmed = mayConfirm && !isFirstTry && now - failingSince >= LEAST_GAP_OF_TRIES_MS;
  const next = { origin, checkedAt: now, failures: isConfirmed ? 2 : 1, failingSince, isWanted: !isConfirmed };
  if (!isConfirmed) return { check: next, events: [] };
  // A host that keeps coming and going is told of once, until the user has looked.
  const sinceLastChange = events.slice(events.findLastIndex(({ kind }) => kind === 'change') + 1);
  const isRepeat = sinceLastChange.some((event) => isAlike(event) && isUnseen(event, watch));
  const outage: OutageEvent = { kind: 'outage', origin, at: failingSince, cause };
  const ended = ongoing ? [{ ...ongoing, endedAt: failingSince }] : [];
  return { check: next, events: [...ended, isRepeat ? outage : { ...outage, isUntold: true }] };
}

/** The outage turns out to have been a change, and is not told a second time. */
function* removalEvents(site: SiteRecords, removal: Version, before: Version): Steps<SiteEvent[]> {
  const { origin, firstSeen: at, outcome } = removal;
  const outage = site.events.find(isOngoing);
  const ended = outage ? [{ ...outage, endedAt: outage.at < at ? at : removal.lastSeen }] : [];
  const change = yield* changeOfMeaning(before.outcome, outcome, site.keyUrls ?? []);
  if (!change) return ended;
  const isUntold = outage && !stopsCrawling(outage.cause) ? outage.isUntold : true;
  return [
    ...ended.filter((each) => each.at !== at),
    { kind: 'change', origin, at, isUntold, isRemoval: true, ...change },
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
): Steps<SiteUpdate | undefined> {
  const { origin, outcome, fetchedAt, validators } = snapshot;
  const { check, versions, events } = site;
  const isOvertaken = fetchedAt <= check.checkedAt && check.checkedAt - fetchedAt < 60_000;
  if (isOwnFailure(outcome) || isOvertaken) return undefined;

  const newest = versions.at(-1);
  const version = versionFrom(newest, snapshot);
  const isNew = version.firstSeen !== newest?.firstSeen;
  const lastGood = goodVersions(versions).at(-1);
  const isNews = isNew && newest !== undefined;
  const surplus = (): Version[] => (isNew ? surplusVersions([...versions, version]) : []);
  if (isRemoval(version) && lastGood && isFile(lastGood.outcome))
    return {
      check: { origin, checkedAt: fetchedAt, failures: 0 },
      version,
      isNews,
      surplus: [],
      events: yield* removalEvents(site, version, lastGood),
    };
  if (isOutage(outcome, lastGood))
    return {
      ...troubleUpdate(site, version, fetchedAt, isOnline || outcome.kind !== 'unreachable'),
      version,
      isNews,
      surplus: surplus(),
    };

  const basis = lastGood?.outcome ?? (isRefusal(outcome) ? undefined : outcome);
  const defaults = site.keyUrls || !basis ? undefined : defaultKeyUrls(basis);
  const news: SiteEvent[] = events
    .filter(isOngoing)
    .map((outage) => ({ ...outage, endedAt: Math.max(fetchedAt, outage.at) }));
  // A first file is news after a refusal, and after any other trouble if it closes the site.
  const isFirstNews = (): boolean =>
    versions.some((each) => isRefusal(each.outcome)) ||
    (isNews && majorBotsTurned({ after: outcome }, 'out').length > 0);
  if (isNew && isFile(outcome) && (lastGood || isFirstNews())) {
    const isSame = lastGood !== undefined && isSameOutcome(lastGood.outcome, outcome);
    const change = isSame
      ? undefined
      : yield* changeOfMeaning(lastGood?.outcome, outcome, site.keyUrls ?? defaults ?? []);
    if (change) news.push({ kind: 'change', origin, at: version.firstSeen, isUntold: true, ...change });
    else version.isRestatement = true;
  }
  return {
    check: {
      origin,
      checkedAt: fetchedAt,
      failures: 0,
      validators: isFile(outcome) && validators ? { at: fetchedAt, ...validators } : undefined,
    },
    version,
    isNews,
    surplus: surplus(),
    events: news,
    defaultKeyUrls: defaults,
  };
}
