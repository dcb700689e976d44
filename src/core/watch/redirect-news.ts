import type { Snapshot } from '../crawl/snapshot';
import { DAY } from '../durations';
import { withoutWww } from '../urls/host-variants';
import type { RedirectEvent, SiteEvent } from './events';

/** A redirect that comes and goes is told once in this time. */
const TOLD_FOR_MS = 7 * DAY;

/** The other host that robots.txt redirects to, or '' for none. The site's own www form is no other host. */
export function redirectHost({ origin, redirects }: Snapshot): string {
  const end = redirects.at(-1)?.to;
  const { host } = new URL(end || origin);
  return withoutWww(host) === withoutWww(new URL(origin).host) ? '' : host;
}

/** `before` is undefined at the first sight of a site. `at` is a free time for the event. */
export function redirectNews(
  { origin, at, host }: Omit<RedirectEvent, 'kind'>,
  before: string | undefined,
  events: readonly SiteEvent[],
): RedirectEvent[] {
  const wasTold = events.some(
    (event) => event.kind === 'redirect' && event.host === host && at - event.at < TOLD_FOR_MS,
  );
  const isNew = host !== '' && before !== undefined && host !== before && !wasTold;
  return isNew ? [{ kind: 'redirect', origin, at, isPending: true, host }] : [];
}
