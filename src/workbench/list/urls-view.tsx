import type { VNode } from 'preact';
import { describeTotals } from '../../core/list/results';
import { count, formatNumber } from '../../core/text/format';
import type { Judged } from '../../state/list/list';
import { JobStatus, useJob } from '../../ui/job';
import { Empty, PageHeader } from '../../ui/page-header';
import { formatTime, formatWhen } from '../format-time';
import { LinkButton } from '../links';
import { useWorkbench } from '../model';
import { AddDataButton, SourceNotes } from '../sources/add-data';
import { startExport } from '../start-export';
import { WorkbenchBot } from '../workbench-bot';
import { CheckPagesButton, CheckPagesStatus } from './check-pages';
import { Filters } from './filters';
import { JudgingStatus, ListNotices } from './list-notices';
import { ResultTable } from './result-table';
import { UrlDrawer } from './url-drawer';

function Totals({ judged: { info, infos, summaries } }: { judged: Judged }): VNode {
  const { list, adding } = useWorkbench();
  const { checked, period } = list.pageSummary.value ?? {};
  const [first, last] = period ?? [];
  return (
    <span role="status">
      {count(info.size, 'URL')}
      {info.hosts.size > 1 && ` on ${count(info.hosts.size, 'host')}`} from{' '}
      <LinkButton onClick={adding.open}>{count(infos.size, 'source')}</LinkButton>
      {' · '}
      {describeTotals(summaries[0]!, info.weight?.unit)}
      {' · '}
      {period ? (
        <span title={`From ${formatTime(first!)} to ${formatTime(last!)}`}>
          {formatNumber(checked!)} checked {formatWhen(first!)}
        </span>
      ) : (
        <span title="A page may still redirect, fail or say noindex.">by robots.txt alone</span>
      )}
    </span>
  );
}

function NoUrls(): VNode {
  const { sources } = useWorkbench();
  const hasSources = sources.active.value.length > 0;
  const advice = hasSources
    ? 'No URLs were found. Add another source.'
    : 'Drop an export here, paste URLs or read the sitemaps.';
  return (
    <Empty text={advice}>
      <AddDataButton isPrimary />
      {!hasSources && <LinkButton onClick={sources.addExample}>Load an example</LinkButton>}
    </Empty>
  );
}

export function UrlsView(): VNode {
  const { list, sources, table } = useWorkbench();
  const exporting = useJob();
  const judged = list.judged.value;
  const hasUrls = judged !== undefined && judged.info.size > 0;
  const isEmpty = [...sources.infos.value.values()].every(({ urls }) => urls === 0) && !sources.isReading.value;
  const passing = table.page.value?.urls ?? 0;
  return (
    <>
      <PageHeader title="URLs" note={hasUrls && <Totals judged={judged} />}>
        <WorkbenchBot />
        {hasUrls && (
          <>
            <button
              type="button"
              title={`The ${count(passing, 'URL')} that the filters show`}
              disabled={passing === 0}
              onClick={() => startExport(exporting, 'robots-verdicts.csv', table.csvWriter())}
            >
              Export CSV
            </button>
            <CheckPagesButton />
          </>
        )}
        {!isEmpty && <AddDataButton isPrimary />}
      </PageHeader>
      <JobStatus job={exporting} />
      <JudgingStatus />
      <CheckPagesStatus />
      <SourceNotes />
      {isEmpty && <NoUrls />}
      {hasUrls && (
        <section class="stack results" aria-label="Results" aria-busy={list.isBusy.value || table.page.pending.value}>
          <ListNotices judged={judged} />
          <Filters judged={judged} />
          <ResultTable judged={judged} />
        </section>
      )}
      {hasUrls && table.openUrl.value && <UrlDrawer url={table.openUrl.value} />}
    </>
  );
}
