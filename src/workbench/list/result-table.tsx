import type { VNode } from 'preact';
import { describeNeeds } from '../../core/list/page-results';
import { PAGE_SIZE, type TablePage } from '../../core/list/table-page';
import { formatNumber } from '../../core/text/format';
import { hostOf } from '../../core/urls/web-url';
import type { Judged } from '../../state/list/list';
import { errorOf } from '../../state/reactive';
import { ErrorNotice } from '../../ui/errors';
import { Fold, Folds } from '../../ui/fold';
import { IntendedList } from '../../ui/intended';
import { JobStatus } from '../../ui/job';
import { Code } from '../../ui/site-text';
import { SomeList } from '../../ui/some-of';
import { useAsync } from '../../ui/use-async';
import { LinkButton } from '../links';
import { useWorkbench } from '../model';
import { GroupTable } from './group-table';
import { UrlTable } from './url-table';

function UnusedRules({ judged, bot }: { judged: Judged; bot: string }): VNode {
  const { table, site } = useWorkbench();
  const { value, error } = useAsync((control) => table.unusedRules(bot, control), [judged, bot]);
  if (!value) return <p class="muted">{error ?? 'Looking…'}</p>;
  if (value.count === 0) return <p class="muted">Every rule that we have seen matches at least one URL.</p>;
  return (
    <div>
      <SomeList items={value.rules} first={20} look="">
        {({ origin, line, text }) => (
          <>
            <Code text={text} limit={200} />{' '}
            <small>{origin === site?.origin ? `line ${line}` : `${hostOf(origin)}, line ${line}`}</small>
          </>
        )}
      </SomeList>
      {value.count > value.rules.length && <small>Only the first are listed, of {formatNumber(value.count)}.</small>}
    </div>
  );
}

function whyNoRows({ query, urls, counts }: TablePage, size: number, needs: string): string {
  if (urls > 0) return `None of these URLs has ${query.groupBy === 'issue' ? 'an issue' : 'one'}.`;
  return query.state === 'with-issues' && counts.all === size ? `${needs}.` : 'No URL matches the filters.';
}

function Pager({ page, judged }: { page: TablePage; judged: Judged }): VNode | null {
  const { table, list } = useWorkbench();
  const { start, total } = page;
  if (total === 0)
    return (
      <div class="row pager">
        <span role="status">{whyNoRows(page, judged.info.size, describeNeeds(list.pageSummary.value!))}</span>
        <LinkButton onClick={() => table.setQuery({ sort: page.query.sort })}>Show all URLs</LinkButton>
      </div>
    );
  if (total <= PAGE_SIZE) return null;
  function turnTo(next: number): void {
    table.turnTo(next);
    window.scrollTo(0, 0);
  }
  return (
    <div class="row pager">
      <span class="muted grow" role="status">
        {formatNumber(start + 1)}–{formatNumber(Math.min(start + PAGE_SIZE, total))} of {formatNumber(total)}
      </span>
      <button type="button" disabled={start === 0} onClick={() => turnTo(start - PAGE_SIZE)}>
        Previous
      </button>
      <button type="button" disabled={start + PAGE_SIZE >= total} onClick={() => turnTo(start + PAGE_SIZE)}>
        Next
      </button>
    </div>
  );
}

export function ResultTable({ judged }: { judged: Judged }): VNode {
  const { table, site, intended } = useWorkbench();
  const page = table.page.value;
  const Rows = page?.groups ? GroupTable : UrlTable;
  return (
    <>
      {site && <JobStatus job={site.marking.job} />}
      <JobStatus job={intended.saving} />
      <ErrorNotice error={errorOf(table.page)} />
      {page && (
        <Rows page={page}>
          <Pager page={page} judged={judged} />
        </Rows>
      )}
      {page?.query.groupBy === 'rule' && (
        <>
          <Folds>
            <Fold title="Rules that match no URL" note="of the whole list">
              <UnusedRules judged={judged} bot={page.shownBot} />
            </Fold>
          </Folds>
          <IntendedList intended={intended} site={site?.origin} otherHosts={judged.info.hosts} />
        </>
      )}
    </>
  );
}
