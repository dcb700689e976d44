// Brings a site's history from formats 1 and 2 to format 3, for the database and for an export alike.
import * as v from 'valibot';
import { fileStatus, gateOf } from '../crawl/file-status';
import { type Outcome, outcomeOfStatus } from '../crawl/snapshot';
import type { Version } from '../watch/history';
import { FAILURE_NAMES, Format3ChangeSchema, type Format3Event, type Format3Reply, lasting } from './format-3-history';

const Format2OutageSchema = v.object({
  kind: v.literal('outage'),
  ...lasting,
  cause: v.union([v.number(), v.picklist(['web-page', 'too-many-redirects', ...FAILURE_NAMES])]),
});

export const Format2EventSchema = v.variant('kind', [Format3ChangeSchema, Format2OutageSchema]);

export interface Format2History {
  versions: Omit<Version, 'status'>[];
  events: (v.InferOutput<typeof Format2EventSchema> & { isUntold?: true })[];
}

function replyIn(outage: v.InferOutput<typeof Format2OutageSchema>, versions: Version[]): Format3Reply {
  const { cause, at, endedAt = Number.POSITIVE_INFINITY } = outage;
  if (cause === 'web-page') {
    // Format 2 called a login form a web page. The stored page shows which it was.
    const page = versions.findLast(
      ({ firstSeen, outcome }) => firstSeen >= at && firstSeen < endedAt && outcome.kind === 'found',
    );
    if (page?.status !== 'withheld') return { status: 'web-page' };
    return { status: 'withheld', cause: gateOf(page) === 'bot-check' ? 'bot-check' : 'login' };
  }
  const outcome: Outcome =
    typeof cause === 'number'
      ? outcomeOfStatus(cause)
      : cause === 'too-many-redirects'
        ? { kind: cause }
        : { kind: 'unreachable', failure: cause };
  return { status: fileStatus({ outcome }), cause };
}

/** Takes the records of one site. No redirects were stored, so each status follows from the outcome alone. */
export function upgradeHistory(old: Format2History): { versions: Version[]; events: Format3Event[] } {
  const versions = old.versions
    .map((version) => ({ ...version, status: fileStatus(version) }))
    .sort((a, b) => a.firstSeen - b.firstSeen);
  const events = old.events.map(({ isUntold, ...event }): Format3Event => {
    const pending = isUntold && { isPending: isUntold };
    if (event.kind === 'change') return { ...event, ...pending };
    const { cause: _, ...outage } = event;
    return { ...outage, ...replyIn(event, versions), ...pending };
  });
  return { versions, events };
}
