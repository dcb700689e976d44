// Brings a site's history from formats 1 and 2 to format 3, for the database and for an export alike.
import { fileStatus } from '../crawl/file-status';
import type { Failure, Outcome } from '../crawl/snapshot';
import { isSameOutcome, outcomeOfStatus } from '../crawl/snapshot';
import { atOnce } from '../task';
import type { ChangeEvent, OutageEvent, SiteEvent } from '../watch/events';
import { EVENTS_KEPT } from '../watch/events';
import type { Version } from '../watch/history';
import { goodVersions } from '../watch/history';
import type { Reply } from '../watch/reply';
import { replyOf } from '../watch/reply';
import { storedChange } from '../watch/stored-change';
import type { History } from './merge-history';

type Format2Outage = Omit<OutageEvent, keyof Reply> & { cause: number | 'web-page' | 'too-many-redirects' | Failure };

export interface Format2History {
  versions: Omit<Version, 'status'>[];
  events: ((ChangeEvent | Format2Outage) & { isUntold?: true })[];
}

function replyIn({ cause, at, endedAt = Number.POSITIVE_INFINITY }: Format2Outage, versions: Version[]): Reply {
  if (cause === 'web-page') {
    // Format 2 called a login form a web page. The stored page shows which it was.
    const page = versions.findLast(
      ({ firstSeen, outcome }) => firstSeen >= at && firstSeen < endedAt && outcome.kind === 'found',
    );
    return page?.status === 'withheld' ? replyOf(page) : { status: 'web-page' };
  }
  const outcome: Outcome =
    typeof cause === 'number'
      ? outcomeOfStatus(cause)
      : cause === 'too-many-redirects'
        ? { kind: cause }
        : { kind: 'unreachable', failure: cause };
  return { status: fileStatus({ outcome }), cause };
}

/**
 * Format 1 kept no events and marked no restatements, and format 2 left its versions so. Each such version becomes a
 * restatement, or gets the change that it brought, the newest first while there is room for events.
 */
function withMissingChanges({ versions, events }: History): History {
  const good = goodVersions(versions);
  const changes: ChangeEvent[] = [];
  const restatements = new Set<Version>();
  for (let place = good.length - 1; place > 0 && events.length + changes.length < EVENTS_KEPT; place--) {
    const before = good[place - 1]!.outcome;
    const version = good[place]!;
    const { origin, firstSeen: at, outcome, status } = version;
    if (version.isRestatement || events.some((event) => event.at === at)) continue;
    const change = !isSameOutcome(before, outcome) && atOnce(storedChange(before, outcome, []));
    if (change) changes.push({ kind: 'change', origin, at, ...change, ...(status === 'none' && { isRemoval: true }) });
    else if (status === 'file') restatements.add(version);
  }
  return {
    versions: versions.map((version) => (restatements.has(version) ? { ...version, isRestatement: true } : version)),
    events: [...events, ...changes].sort((a, b) => a.at - b.at),
  };
}

/** Takes the records of one site. No redirects were stored, so each status follows from the outcome alone. */
export function upgradeHistory(old: Format2History): History {
  const versions = old.versions
    .map((version) => ({ ...version, status: fileStatus(version) }))
    .sort((a, b) => a.firstSeen - b.firstSeen);
  const events = old.events.map(({ isUntold, ...event }): SiteEvent => {
    const pending = isUntold && { isPending: isUntold };
    if (event.kind === 'change') return { ...event, ...pending };
    const { cause: _, ...outage } = event;
    return { ...outage, ...replyIn(event, versions), ...pending };
  });
  return withMissingChanges({ versions, events });
}
