import type { VNode } from 'preact';
import { formatNumber } from '../../core/text/format';
import { hostOf } from '../../core/urls/web-url';
import type { SiteRow } from '../../core/watch/board';
import { withPageChecks } from '../../core/watch/key-url-results';
import { describeKeyUrls } from '../../core/watch/key-urls';
import { unrequestedKeyUrls } from '../../core/watch/status-lines';
import { useWorkbench } from '../model';

/** What a site's key URLs came to, and the switch for requesting its pages. */
export function KeyUrlsCell({ row }: { row: SiteRow }): VNode {
  const { setOptions } = useWorkbench().board;
  const { origin, skipsPages, facts } = row;
  const results = withPageChecks(facts?.keyUrls ?? [], row);
  const unrequested = unrequestedKeyUrls(row).length;
  return (
    <>
      <p class={results.some(({ result }) => result === 'fails') ? undefined : 'muted'}>
        {results.length > 0 ? describeKeyUrls(results) : 'none'}
        {facts?.isByOwnCopy && ', by your copy'}
      </p>
      {unrequested > 0 && <p class="muted">{formatNumber(unrequested)} by robots.txt only</p>}
      <label class="muted">
        <input
          type="checkbox"
          aria-label={`Check pages of ${hostOf(origin)}`}
          checked={!skipsPages}
          onChange={({ currentTarget }) =>
            setOptions([origin], { skipsPages: currentTarget.checked ? undefined : true })
          }
        />{' '}
        Check pages
      </label>
    </>
  );
}
