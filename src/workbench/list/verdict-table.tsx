import type { VNode } from 'preact';
import { botLabel, botNamed } from '../../core/bots/lookup';
import { HIGHEST_WEIGHT_FIRST, type Sort } from '../../core/list/query';
import type { TablePage } from '../../core/list/table-page';
import { formatNumber } from '../../core/text/format';
import { revealHidden, shorten } from '../../core/text/site-text';
import { readableUrl } from '../../core/text/url-parts';
import { relativeTo } from '../../core/urls/web-url';
import { WebLink } from '../../ui/site-text';
import { MarkButtons } from './marking';
import { PageCells, RuleCell, VerdictCell } from './row-cells';

const plain = (text: string): string => revealHidden(text.replace(/\s+/g, ' '));

interface Props {
  page: TablePage;
  site?: string;
  sort?: Sort;
  isBusy: boolean;
  onSort: (sort: Sort) => void;
}

export function VerdictTable({
  page: { bots, shownBot, hasPages, weightName, columns, rows },
  site,
  sort = HIGHEST_WEIGHT_FIRST,
  isBusy,
  onSort,
}: Props): VNode {
  const shown = bots.indexOf(shownBot);
  function header(label: string, by: Sort['by'], of?: string, isNumeric = false, title?: string): VNode {
    const own = sort.by === by && sort.of === of ? sort : undefined;
    return (
      <th class={isNumeric ? 'number' : undefined} aria-sort={own && (own.descending ? 'descending' : 'ascending')}>
        <button
          type="button"
          class="quiet"
          title={title}
          onClick={() => onSort({ by, of, descending: own ? !own.descending : isNumeric })}
        >
          {plain(shorten(label, 40))} <span aria-hidden="true">{own && (own.descending ? '↓' : '↑')}</span>
        </button>
      </th>
    );
  }
  return (
    <div class="table-scroll">
      <table class={hasPages && columns.length > 0 ? 'verdicts crowded' : 'verdicts'} aria-busy={isBusy}>
        <thead>
          <tr>
            {header('URL', 'url')}
            {weightName && header(weightName, 'weight', undefined, true)}
            {bots.map((bot) => header(botLabel(botNamed(bot)), 'verdict', bot))}
            {header(bots.length > 1 ? `Rule for ${botLabel(botNamed(shownBot))}` : 'Line and rule', 'rule', shownBot)}
            {hasPages && [header('Status', 'status'), header('Indexability', 'page'), header('Issues', 'issue')]}
            {columns.map(({ key, name, source, isNumeric }) =>
              header(name, 'column', key, isNumeric, `From ${source}`),
            )}
          </tr>
        </thead>
        <tbody>
          {rows.map(({ url, rows: repeats, weight, decisions, page, cells }) => (
            <tr>
              <td class="url">
                <WebLink url={url}>{shorten(readableUrl(relativeTo(site, url)), 300)}</WebLink>{' '}
                {repeats > 1 && (
                  <span
                    class="tag muted"
                    title="The weight is their sum. The other columns show the first row, and the export has them all."
                  >
                    {formatNumber(repeats)} rows
                  </span>
                )}
                <MarkButtons url={url} />
              </td>
              {weightName && <td class="number">{weight !== undefined && formatNumber(weight)}</td>}
              {decisions.map((decision, at) => (
                <VerdictCell decision={decision} beside={decisions[shown]!} bot={bots[at]!} />
              ))}
              <RuleCell decision={decisions[shown]!} />
              {page && <PageCells url={url} page={page} />}
              {cells.map((cell, at) => (
                <td
                  class={columns[at]!.isNumeric ? 'number' : 'cell'}
                  title={cell.length > 30 ? plain(cell) : undefined}
                >
                  {plain(relativeTo(site, cell))}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
