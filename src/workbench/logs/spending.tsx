import type { VNode } from 'preact';
import { GROUPINGS } from '../../core/list/query';
import type { Crawling } from '../../core/logs/log-tally';
import { formatNumber, formatShare } from '../../core/text/format';
import { readableUrl } from '../../core/text/url-parts';
import { CutUrl } from '../../ui/site-text';
import { SomeOf } from '../../ui/some-of';
import { Table } from '../../ui/table';
import { useWorkbench } from '../model';
import { UrlsLink } from '../urls-link';

interface Props {
  by: 'folder' | 'parameter';
  of: Crawling;
  /** Absent for all bots together. */
  bot?: string;
}

/** Where the hits went. */
export function Spending({ by, of, bot }: Props): VNode | null {
  const site = useWorkbench().site?.origin;
  const spent = by === 'folder' ? of.folders : of.parameters;
  if (spent.length === 0) return null;
  return (
    <div>
      <SomeOf items={spent} first={5}>
        {(shown) => (
          <Table
            label={`Hits by ${by}`}
            rows={shown}
            rowKey={({ name }) => name}
            columns={[
              {
                head: `${GROUPINGS[by]}, for ${bot ?? 'all bots'}`,
                cell: ({ name }) => <CutUrl url={readableUrl(by === 'folder' ? name : `${name}=`)} origin={site} />,
              },
              {
                head: 'Hits',
                width: 80,
                isNumber: true,
                cell: ({ name, hits }) => (
                  <UrlsLink query={{ [by]: name, crawledBy: bot }}>{formatNumber(hits)}</UrlsLink>
                ),
              },
              { head: 'Share', width: 56, isNumber: true, cell: ({ hits }) => formatShare(hits, of.hits) },
              {
                head: 'Blocked',
                width: 80,
                isNumber: true,
                cell: ({ blocked }) => blocked > 0 && formatNumber(blocked),
              },
            ]}
          />
        )}
      </SomeOf>
    </div>
  );
}
