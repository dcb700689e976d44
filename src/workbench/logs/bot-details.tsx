import type { ComponentChildren, VNode } from 'preact';
import { botCaveat, knownBot } from '../../core/bots/lookup';
import { type DayRange, formatDays } from '../../core/import/logs/days';
import { COVERAGES, type Coverage, type Query } from '../../core/list/query';
import type { BotCrawling } from '../../core/logs/log-tally';
import { count, formatNumber, formatShare } from '../../core/text/format';
import { readableUrl } from '../../core/text/url-parts';
import { hostOf } from '../../core/urls/web-url';
import { urlsParams } from '../../state/list/table';
import { Fold, Folds } from '../../ui/fold';
import { CutUrl } from '../../ui/site-text';
import { Table } from '../../ui/table';
import { UrlsLink } from '../links';
import { useWorkbench } from '../model';

/** A status, a folder or a parameter, with the filter for its URLs. */
interface Share {
  label: ComponentChildren;
  hits: number;
  query: Query;
}

function factsOn(bot: BotCrawling, site: string | undefined): string[] {
  const { name, beforeRule, unjudged, hasList, robotsFetches } = bot;
  const known = knownBot(name);
  const caveat = known ? botCaveat(known) : 'unknown to us, so it is tested under this name, and then *';
  const fetches = robotsFetches.map(
    (each) =>
      `${each.origin === site ? '' : `${hostOf(each.origin)}: `}${each.status || 'No status'} × ${formatNumber(each.hits)}`,
  );
  const facts = [
    caveat && `${name}: ${caveat}.`,
    `For robots.txt: ${fetches.join(', ') || 'not requested'}.`,
    beforeRule > 0 && `${count(beforeRule, 'hit')} on URLs that are blocked today came before the rule took hold.`,
    unjudged > 0 && `For ${count(unjudged, 'hit')}, we have not seen the host’s robots.txt.`,
    !hasList && 'We know of no address list for it, so all its hits count.',
  ];
  return facts.flatMap((fact) => fact || []);
}

/** Where the chosen bot's hits went. */
export function BotDetails({ bot, days }: { bot: BotCrawling; days?: DayRange }): VNode {
  const { address, site } = useWorkbench();
  const cut = (text: string): VNode => <CutUrl url={readableUrl(text)} origin={site?.origin} />;
  const shares: Record<string, Share[]> = {
    Status: bot.statuses.map(({ status, hits }) => ({
      label: status || 'None',
      hits,
      query: { got: status || 'unknown' },
    })),
    Folder: bot.folders.map(({ name, hits }) => ({ label: cut(name), hits, query: { folder: name } })),
    Parameter: bot.parameters.map(({ name, hits }) => ({ label: cut(`${name}=`), hits, query: { parameter: name } })),
  };
  const hitsLink = ({ hits, query }: Share): VNode => (
    <UrlsLink query={{ ...query, crawledBy: bot.name, days }}>{formatNumber(hits)}</UrlsLink>
  );
  const tableOf = ([by, rows]: [string, Share[]]): VNode => (
    <div>
      <Table
        label={`Hits by ${by.toLowerCase()}`}
        rows={rows}
        first={5}
        rowKey={({ query }) => JSON.stringify(query)}
        columns={[
          { head: by, cell: ({ label }) => label },
          { head: 'Hits', width: 80, isNumber: true, cell: hitsLink },
          { head: 'Share', width: 64, isNumber: true, cell: ({ hits }) => formatShare(hits, bot.hits) },
        ]}
      />
    </div>
  );
  return (
    <Folds>
      <Fold
        title={bot.name}
        note="by status, folder and parameter"
        isOpen={Boolean(address.params.value.details)}
        onToggle={(isOpen) => address.change({ details: isOpen ? 'open' : undefined })}
      >
        <div class="bot-shares">{Object.entries(shares).map((entry) => entry[1].length > 0 && tableOf(entry))}</div>
        <p class="muted">{factsOn(bot, site?.origin).join(' ')}</p>
      </Fold>
    </Folds>
  );
}

const MEANINGS: Record<Coverage, string> = {
  'not-crawled': 'Sitemap URLs on the log’s hosts without a hit',
  'no-sitemap': 'Pages that none of the loaded sitemaps lists, served to a hit',
  parameters:
    'Audit says which parameters waste crawling. These are all URLs with a query string, by their share of the hits',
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
