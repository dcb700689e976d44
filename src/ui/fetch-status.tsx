import type { VNode } from 'preact';
import type { SiteFile } from '../core/crawl/site-file';
import { describeOutcome } from '../core/crawl/verdict-wording';
import { count, formatAge } from '../core/text/format';
import { robotsUrl } from '../core/urls/web-url';
import { IconButton } from './icon';
import { WebLink } from './site-text';
import { useTicks } from './use-ticks';
import './fetch-status.css';

interface Props {
  /** The site's own, where there is a site. */
  file?: SiteFile;
  /** Those of the other hosts in view. The age shown is the oldest of all, the user's copies included. */
  others?: readonly SiteFile[];
  isFetching: boolean;
  onRefresh: () => void;
}

export function FetchStatus({ file, others = [], isFetching, onRefresh }: Props): VNode {
  useTicks(5000);
  const snapshot = file?.snapshot;
  const all = [file ?? [], others].flat().flatMap((each) => [each.snapshot, each.inUse]);
  const hasFailed = snapshot?.outcome.kind === 'unreachable';
  const oldest = all.reduce((a, b) => (b.fetchedAt < a.fetchedAt ? b : a));
  const age = `${oldest.suppliedBy ? 'your copy ' : ''}${formatAge(Date.now() - oldest.fetchedAt)}`;
  const status = snapshot && ('status' in snapshot.outcome ? snapshot.outcome.status : 'failed');
  const particulars = [
    snapshot && describeOutcome(snapshot.outcome),
    snapshot?.redirects.length && count(snapshot.redirects.length, 'redirect'),
    others.length > 0 && count(others.length, snapshot ? 'other host' : 'host'),
  ];
  // A login is sent only on a click that says so.
  const usesLogin = all.some(({ suppliedBy }) => suppliedBy === 'login');
  return (
    <div class="fetch-status" title={particulars.filter(Boolean).join(' · ')}>
      {snapshot ? <WebLink url={robotsUrl(snapshot.origin)}>robots.txt</WebLink> : 'robots.txt'}{' '}
      <span>
        {[status, isFetching ? 'fetching…' : age].filter(Boolean).join(' · ')}
        {!usesLogin && <IconButton icon="refresh" label={hasFailed ? 'Retry' : 'Refresh'} onClick={onRefresh} />}
      </span>
      {usesLogin && (
        <button type="button" class="link" onClick={onRefresh}>
          Refresh with my login
        </button>
      )}
    </div>
  );
}
