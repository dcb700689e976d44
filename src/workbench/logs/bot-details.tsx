import type { ComponentChildren, VNode } from 'preact';
import { botCaveat, knownBot } from '../../core/bots/lookup';
import type { DayRange } from '../../core/import/logs/days';
import type { Query } from '../../core/list/query';
import type { BotCrawling } from '../../core/logs/log-tally';
import { count, formatNumber, formatShare } from '../../core/text/format';
import { readableUrl } from '../../core/text/url-parts';
import { hostOf } from '../../core/urls/web-url';
import { Fold, Folds } from '../../ui/fold';
import { CutUrl } from '../../ui/site-text';
import { SomeOf } from '../../ui/some-of';
import { Table } from '../../ui/table';
import { useWorkbench } from '../model';
import { UrlsLink } from '../urls-link';

interface Props {
  bot: BotCrawling;
  days?: DayRange;
}

interface Share {
  label: ComponentChildren;
  hits: number;
  query: Query;
}

function Shares({ by, shares, bot, days }: Props & { by: string; shares: Share[] }): VNode | null {
  if (shares.length === 0) return null;
  const hitsLink = ({ hits, query }: Share): VNode => (
    <UrlsLink query={{ ...query, crawledBy: bot.name, days }}>{formatNumber(hits)}</UrlsLink>
  );
  return (
    <div>
      <SomeOf items={shares} first={5}>
        {(shown) => (
          <Table
            label={`Hits by ${by.toLowerCase()}`}
            rows={shown}
            rowKey={({ query }) => JSON.stringify(query)}
            columns={[
              { head: by, cell: ({ label }) => label },
              { head: 'Hits', width: 80, isNumber: true, cell: hitsLink },
              { head: 'Share', width: 64, isNumber: true, cell: ({ hits }) => formatShare(hits, bot.hits) },
            ]}
          />
        )}
      </SomeOf>
    </div>
  );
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
export function BotDetails(props: Props): VNode {
  const { address, site } = useWorkbench();
  const { name, statuses, folders, parameters } = props.bot;
  const cut = (text: string): VNode => <CutUrl url={readableUrl(text)} origin={site?.origin} />;
  return (
    <Folds>
      <Fold
        title={name}
        note="by status, folder and parameter"
        isOpen={Boolean(address.params.value.details)}
        onToggle={(isOpen) => address.change({ details: isOpen ? 'open' : undefined })}
      >
        <div class="bot-shares">
          <Shares
            {...props}
            by="Status"
            shares={statuses.map(({ status, hits }) => ({
              label: status || 'None',
              hits,
              query: { got: status || 'unknown' },
            }))}
          />
          <Shares
            {...props}
            by="Folder"
            shares={folders.map((each) => ({ label: cut(each.name), hits: each.hits, query: { folder: each.name } }))}
          />
          <Shares
            {...props}
            by="Parameter"
            shares={parameters.map((each) => ({
              label: cut(`${each.name}=`),
              hits: each.hits,
              query: { parameter: each.name },
            }))}
          />
        </div>
        <p class="muted">{factsOn(props.bot, site?.origin).join(' ')}</p>
      </Fold>
    </Folds>
  );
}
