import type { FileStatus } from '../crawl/file-status';
import { DAY } from '../durations';
import type { SiteEvent } from './events';
import { freeTime, ongoing } from './events';
import type { Version } from './history';
import type { SiteRecords } from './record-fetch';
import type { Reply } from './reply';
import { isAlike, replyOf } from './reply';
import type { CheckState } from './schedule';
import type { Streak } from './streaks';
import { endsPattern, fetchesIn, recentStreaks, withFetch } from './streaks';

export const TRIES_TO_CONFIRM = 2;
/** Four single failures, or two outages, make a pattern. */
const TRIES_OF_A_PATTERN = 4;
/** Intermittent trouble becomes an outage after this many fetches, and this many times its longest streak. */
const LASTING = { fetches: 8, factor: 3, fetchesOverADay: 6 };

type Statuses = readonly Streak<FileStatus>[];

export interface Fetched {
  version: Version;
  now: number;
  /** The last version before it that said what the site means. */
  lastGood: Version | undefined;
}

export interface StatusNews {
  check: Pick<CheckState, 'failures' | 'isWanted' | 'standing' | 'statuses'>;
  events: SiteEvent[];
  /** The fetch is one more case of trouble that is known to come and go. */
  isPartOfPattern?: boolean;
}

function keepsComing(statuses: Statuses, now: number): boolean {
  const tries = recentStreaks(statuses, now)
    .filter(({ value }) => value === statuses.at(-1)!.value)
    .reduce((sum, { fetches }) => sum + Math.min(TRIES_TO_CONFIRM, fetches), 0);
  return tries >= TRIES_OF_A_PATTERN;
}

/** How many fetches each earlier streak of the present status took. */
function earlierLengths(statuses: Statuses): number[] {
  const { value } = statuses.at(-1)!;
  return statuses.slice(0, -1).flatMap((streak) => (streak.value === value ? streak.fetches : []));
}

function hasComeToStay(statuses: Statuses, now: number): boolean {
  const { since, fetches } = statuses.at(-1)!;
  const needed = Math.max(LASTING.fetches, ...earlierLengths(statuses).map((length) => LASTING.factor * length));
  return fetches >= (now - since >= DAY ? LASTING.fetchesOverADay : needed);
}

/** Whether intermittent trouble is over, because it has been absent, or constant, for long enough. */
function isSteady(status: FileStatus, statuses: Statuses, now: number): boolean {
  if (statuses.at(-1)!.value === status) return endsPattern(statuses.slice(-1), earlierLengths(statuses), now);
  const places = [...statuses.keys()].filter((at) => statuses[at]!.value === status);
  const pauses = places.slice(1).map((at, nth) => fetchesIn(statuses.slice(places[nth]! + 1, at)));
  return endsPattern(statuses.slice((places.at(-1) ?? -1) + 1), pauses, now);
}

/** For a history that came without the state of its checks, as an imported one does. */
function standingIn({ versions, events }: SiteRecords, hasFile: boolean): Reply | undefined {
  const replies: Reply[] = hasFile
    ? [{ status: 'file' }, ...ongoing(events, 'outage').map(({ status, cause }) => ({ status, cause }))]
    : versions.map(replyOf);
  return replies.findLast(({ status }) => status !== 'failing');
}

/** When the history first shows the status that its newest version has. */
function startOf(status: FileStatus, history: readonly Version[]): number {
  return history[history.findLastIndex((version) => version.status !== status) + 1]!.firstSeen;
}

/** What a fetch says about whether the file can be had: outages, turns, and trouble that comes and goes. */
export function statusNews(site: SiteRecords, { version, now, lastGood }: Fetched, isOnline: boolean): StatusNews {
  const { check, events, versions } = site;
  const { origin, outcome, status, lastSeen } = version;
  const reply = replyOf(version);
  const hasFile = lastGood?.status === 'file';
  const standing = check.standing ?? standingIn(site, hasFile);
  const [outage] = ongoing(events, 'outage');
  const isSameOutage = outage !== undefined && isAlike(outage, reply);
  if (status === 'failing' && outcome.kind === 'unreachable' && !isOnline && !isSameOutage)
    return { check: { failures: 1, isWanted: true, standing, statuses: check.statuses }, events: [] };

  const all = withFetch(check.statuses ?? [], status, now);
  const patterns = ongoing(events, 'intermittent');
  const over = patterns.filter((pattern) => isSteady(pattern.status, all, now));
  const statuses = over.length > 0 ? all.slice(-1) : all;
  const ended = <Event extends SiteEvent>(event: Event | undefined, time: number): Event[] =>
    event ? [{ ...event, endedAt: Math.max(time, event.at) }] : [];
  const news = (changes: Partial<StatusNews['check']>, ...added: SiteEvent[]): StatusNews => ({
    check: { failures: 0, standing, statuses, ...changes },
    events: [...over.flatMap((pattern) => ended(pattern, lastSeen)), ...added],
  });
  const pendingAt = (time: number) => ({ origin, at: freeTime(events, time), isPending: true }) as const;

  // An imported outage ends at its last version, since nothing is known of the time after the export.
  const endedOutage = ended(outage, check.checkedAt === 0 ? (versions.at(-1)?.lastSeen ?? 0) : lastSeen);
  const turnFrom = (from: Reply, isFix?: true): SiteEvent => ({
    kind: 'turn',
    ...pendingAt(lastSeen),
    from,
    to: reply,
    ...(isFix && { isMend: true }),
  });
  // While trouble comes and goes, one good answer is no fix. Nor do we know when an imported outage ended.
  const isFix = outage !== undefined && patterns.length === 0 && check.checkedAt > 0;
  const fix = isFix ? [turnFrom({ status: outage.status, cause: outage.cause }, true)] : [];
  if (status === 'file') {
    const isTurn = standing !== undefined && standing.status !== 'file' && !(isFix && hasFile);
    return news({ standing: reply }, ...endedOutage, ...(isTurn ? [turnFrom(standing)] : fix));
  }
  if (isSameOutage)
    return news({ failures: check.failures + 1 }, ...(outage.cause === reply.cause ? [] : [{ ...outage, ...reply }]));
  const isAsBefore = standing === undefined || (isAlike(standing, reply) && !(hasFile && outage));
  if (status !== 'failing' && isAsBefore) return news({ standing: reply }, ...endedOutage, ...fix);

  const isConfirmed = statuses.at(-1)!.fetches >= TRIES_TO_CONFIRM;
  const pattern = patterns.find((each) => each.status === status);
  if (pattern ? !hasComeToStay(statuses, now) : keepsComing(statuses, now)) {
    const begun: SiteEvent[] = pattern ? [] : [{ kind: 'intermittent', ...pendingAt(lastSeen), ...reply }];
    // Streaks from before the pattern are dropped, or they would count as its pauses.
    const changes = { failures: 1, statuses: pattern ? statuses : recentStreaks(statuses, now) };
    return { ...news(changes, ...(isConfirmed ? endedOutage : []), ...begun), isPartOfPattern: true };
  }
  if (!isConfirmed) return news({ failures: 1, isWanted: true });

  const start = pendingAt(startOf(status, [...versions, version]));
  const replaced = ended(outage, start.at);
  if (status !== 'failing' && !hasFile)
    return news({ standing: reply }, ...replaced, { kind: 'turn', ...start, from: standing!, to: reply });
  return news({ failures: TRIES_TO_CONFIRM, standing: status === 'failing' ? standing : reply }, ...replaced, {
    kind: 'outage',
    ...start,
    ...reply,
  });
}
