import type { VNode } from 'preact';
import type { Snapshot } from '../core/crawl/snapshot';
import { describeOutcome } from '../core/crawl/verdict-wording';
import { count, formatAge } from '../core/text/format';
import { robotsUrl } from '../core/urls/web-url';
import { Icon } from './icon';
import { WebLink } from './site-text';
import type { LiveSnapshot } from './use-snapshot';
import { useTicks } from './use-ticks';

interface Props {
  /** The site's own, where there is a site. */
  snapshot?: Snapshot;
  /** Those of the other hosts in view. The age shown is the oldest of all. */
  others?: readonly Snapshot[];
  live: LiveSnapshot;
}

export function FetchStatus({ snapshot, others = [], live }: Props): VNode {
  useTicks(5000);
  const hasFailed = snapshot?.outcome.kind === 'unreachable';
  const oldest = Math.min(...[snapshot ?? [], others].flat().map(({ fetchedAt }) => fetchedAt));
  const facts = [
    snapshot && (hasFailed ? 'failed' : describeOutcome(snapshot.outcome)),
    snapshot?.redirects.length && count(snapshot.redirects.length, 'redirect'),
    others.length > 0 && count(others.length, snapshot ? 'other host' : 'host'),
    live.isFetching ? 'fetching…' : formatAge(Date.now() - oldest),
  ];
  return (
    <div class="row fetch-status">
      <span class="muted">
        {snapshot ? <WebLink url={robotsUrl(snapshot.origin)}>robots.txt</WebLink> : 'robots.txt'} ·{' '}
        {facts.filter(Boolean).join(' · ')}
      </span>
      <button type="button" class="quiet" onClick={live.refresh}>
        <Icon name="refresh" />
        {hasFailed ? 'Retry' : 'Refresh'}
      </button>
    </div>
  );
}
