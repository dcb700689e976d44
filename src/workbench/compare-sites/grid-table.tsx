import type { VNode } from 'preact';
import {
  type GridResult,
  type GridRow,
  gridLabel,
  meaningOf,
  purposeOf,
  RESULT_LABELS,
  RESULT_SHADES,
  remarksOn,
  type SiteGrid,
} from '../../core/compare-sites/site-grid';
import { plainText } from '../../core/text/sentence';
import { siteName } from '../../core/watch/pasted-sites';
import { workbenchUrl } from '../../platform/own-urls';
import { Menu, MenuItem } from '../../ui/menu';
import { Code } from '../../ui/site-text';
import type { Column } from '../../ui/table';
import { Tag } from '../../ui/tag';
import { Words } from '../document/document-view';
import { useWorkbench } from '../model';
import { OpeningTable } from '../opening-table';

/** Most cells are Allowed, so that stays plain and the rest stands out. */
function Result({ result }: { result: GridResult }): VNode {
  if (result === 'open') return <small title={meaningOf(result)}>{RESULT_LABELS.open}</small>;
  return (
    <Tag tone={RESULT_SHADES[result]} title={meaningOf(result)}>
      {RESULT_LABELS[result]}
    </Tag>
  );
}

function Detail({ row, bots }: { row: GridRow; bots: readonly string[] }): VNode {
  const { origin, results, platform, signals } = row;
  const remarks = remarksOn(row);
  const heldBack = Map.groupBy(
    [...bots.keys()].filter((at) => results[at] !== 'open' && results[at] !== 'not-seen'),
    (at) => results[at]!,
  );
  return (
    <dl class="row-facts">
      <dt>Site</dt>
      <dd>
        <a class="brief" href={workbenchUrl({ origin })}>
          {siteName(origin)}
        </a>{' '}
        <Words of={remarks} />
      </dd>
      <dt>Platform</dt>
      <dd>{platform || 'Unknown'}</dd>
      {signals.length > 0 && (
        <>
          <dt>Content-Signal</dt>
          <dd>
            <Code text={signals.join('\n')} />
          </dd>
        </>
      )}
      {[...heldBack].map(([result, places]) => (
        <>
          <dt>{RESULT_LABELS[result]}</dt>
          <dd>{places.map((at) => gridLabel(bots[at]!)).join(', ')}</dd>
        </>
      ))}
    </dl>
  );
}

export function GridTable({ grid: { bots, shown, rows, client } }: { grid: SiteGrid }): VNode {
  const { markClient } = useWorkbench().siteGrid;
  const columns: Column<GridRow>[] = [
    {
      head: 'Site',
      isButton: true,
      cell: (row) => (
        <span class="grid-site" title={plainText(remarksOn(row)) || row.origin}>
          <strong>{siteName(row.origin)}</strong> {row.origin === client && <Tag tone="info">Client</Tag>}{' '}
          <small>{row.platform}</small>
        </span>
      ),
    },
    ...bots.slice(0, shown).map((name, at) => ({
      head: gridLabel(name),
      group: purposeOf(name),
      cell: ({ results }: GridRow) => <Result result={results[at]!} />,
    })),
    {
      head: 'Actions',
      isHeadHidden: true,
      cell: ({ origin }) => (
        <Menu title={`Actions for ${siteName(origin)}`}>
          <MenuItem isChecked={origin === client} onChoose={() => markClient(origin === client ? undefined : origin)}>
            The client’s site
          </MenuItem>
          <MenuItem onChoose={() => location.assign(workbenchUrl({ origin }))}>Open its Audit</MenuItem>
        </Menu>
      ),
    },
  ];
  return (
    <div class="site-grid">
      <OpeningTable
        label="Sites and bots"
        columns={columns}
        rows={rows}
        rowKey={({ origin }) => origin}
        param="open"
        detail={(row) => <Detail row={row} bots={bots} />}
      />
    </div>
  );
}
