import type { VNode } from 'preact';
import { formatDays } from '../../core/import/logs/days';
import { COVERAGES, type Coverage } from '../../core/list/query';
import { formatNumber, formatShare } from '../../core/text/format';
import { urlsParams } from '../../state/list/table';
import { useWorkbench } from '../model';

const MEANINGS: Record<Coverage, string> = {
  'not-crawled': 'Sitemap URLs on the log’s hosts without a hit',
  'no-sitemap': 'Pages that none of the loaded sitemaps lists, served to a hit',
  parameters: 'URLs with a query string, by their share of the hits',
};

export function CoverageChips(): VNode | null {
  const { address, adding, logs } = useWorkbench();
  if (!logs.coverage.value) return null;
  const { filter, hits, counts } = logs.coverage.value;
  const days = filter.days ?? logs.whole.value?.days;
  const scope = `of ${filter.crawledBy} ${days ? formatDays(days) : 'in the log'}`;
  return (
    <fieldset class="row chips" aria-label={`The URLs of ${filter.crawledBy}`}>
      {counts.map(([coverage, count]) =>
        'whyUnknown' in count ? (
          <button key={coverage} type="button" class="chip" title={count.whyUnknown} onClick={adding.open}>
            {COVERAGES[coverage]} <span class="muted">Unknown</span>
          </button>
        ) : (
          <button
            key={coverage}
            type="button"
            class="chip"
            title={`${MEANINGS[coverage]} ${scope}`}
            onClick={() => address.go('urls', urlsParams({ ...filter, coverage }))}
          >
            {COVERAGES[coverage]}{' '}
            <strong>
              {coverage === 'parameters' ? `${formatShare(count.hits, hits)} of hits` : formatNumber(count.urls)}
            </strong>
          </button>
        ),
      )}
    </fieldset>
  );
}
