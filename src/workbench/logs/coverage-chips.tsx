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
  const { filter, hits: allHits, counts } = logs.coverage.value;
  const days = filter.days ?? logs.whole.value?.days;
  const scope = `of ${filter.crawledBy} ${days ? formatDays(days) : 'in the log'}`;
  return (
    <fieldset class="row chips" aria-label={`The URLs of ${filter.crawledBy}`}>
      {counts.map(({ coverage, whyUnknown, urls, hits }) => {
        const amount = coverage === 'parameters' ? `${formatShare(hits, allHits)} of hits` : formatNumber(urls);
        const open = whyUnknown ? adding.open : () => address.go('urls', urlsParams({ ...filter, coverage }));
        return (
          <button type="button" class="chip" title={whyUnknown ?? `${MEANINGS[coverage]} ${scope}`} onClick={open}>
            {COVERAGES[coverage]} {whyUnknown ? <span class="muted">Unknown</span> : <strong>{amount}</strong>}
          </button>
        );
      })}
    </fieldset>
  );
}
