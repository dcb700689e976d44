import type { VNode } from 'preact';
import { formatDays } from '../../core/import/logs/days';
import { CATALOGUE } from '../../core/issues/catalogue';
import { describeErrorRun } from '../../core/logs/error-runs';
import { type LogIssue, logIssues } from '../../core/logs/log-issues';
import { proofLabel } from '../../core/logs/log-tally';
import type { LogTotals } from '../../core/logs/log-totals';
import { count, listSome } from '../../core/text/format';
import { revealHidden, shorten } from '../../core/text/site-text';
import { readableUrl } from '../../core/text/url-parts';
import { relativeTo } from '../../core/urls/web-url';
import { Empty, PageHeader } from '../../ui/page-header';
import { Code } from '../../ui/site-text';
import { Notice } from '../../ui/status';
import { RowButton, Table } from '../../ui/table';
import { SeverityTag } from '../../ui/tag';
import { JudgingStatus } from '../list/list-notices';
import { useWorkbench } from '../model';
import { AddDataButton } from '../sources/add-data';
import { SourceNotes } from '../sources/source-notes';
import { UrlsLink } from '../urls-link';
import { BotTable } from './bot-table';
import { DayRangePicker, VerificationNotices, VerifyButton } from './log-controls';
import { OverlapNotices } from './overlap-notices';
import { Spending } from './spending';

const keyOf = ({ bot, run }: LogIssue): string => `${bot.name} ${run.kind} ${run.days?.from ?? ''}`;

const describeIssue = ({ bot, run }: LogIssue): string => `${bot.name} (${proofLabel(bot)}) ${describeErrorRun(run)}`;

function LogIssues({ issues }: { issues: LogIssue[] }): VNode {
  const { address, site } = useWorkbench();
  const openKey = address.params.value.issue;
  const toggle = (issue: LogIssue): void =>
    address.change({ issue: keyOf(issue) === openKey ? undefined : keyOf(issue) });
  const detail = (issue: LogIssue): VNode => (
    <div class="issue-detail">
      <div class="stack">
        <p>
          {describeIssue(issue)} For example{' '}
          <Code text={readableUrl(relativeTo(site?.origin, issue.run.example))} limit={120} />.{' '}
        </p>
        <p>
          <strong>Fix:</strong> {CATALOGUE[issue.id].fix}
        </p>
        <UrlsLink query={{ crawledBy: issue.bot.name, got: issue.run.kind }}>Show the URLs</UrlsLink>
      </div>
    </div>
  );
  return (
    <Table
      label="Issues"
      rows={issues}
      rowKey={keyOf}
      onRowClick={toggle}
      detail={(issue) => keyOf(issue) === openKey && detail(issue)}
      columns={[
        { head: 'Severity', width: 88, cell: ({ severity }) => <SeverityTag severity={severity} /> },
        {
          head: 'Issue',
          cell: (issue) => (
            <RowButton isOpen={keyOf(issue) === openKey} onClick={() => toggle(issue)}>
              <strong>{CATALOGUE[issue.id].name}</strong> <span class="muted">{describeIssue(issue)}</span>
            </RowButton>
          ),
        },
      ]}
    />
  );
}

function LogResults({ totals }: { totals: LogTotals }): VNode {
  const { address } = useWorkbench();
  const { bots, all, stops } = totals;
  const issues = logIssues(bots);
  const bot = bots.find(({ name }) => name === address.params.value.bot);
  return (
    <section class="stack logs" aria-label="Bots in the log">
      {stops.length > 0 && <Notice>These figures are partial: a log was not read to its end. {stops[0]}</Notice>}
      <OverlapNotices />
      <VerificationNotices totals={totals} />
      {issues.length > 0 && <LogIssues issues={issues} />}
      <BotTable totals={totals} />
      {all.blockedUndated > 0 && (
        <small>
          For {count(all.blockedUndated, 'hit')} on blocked URLs we do not have the robots.txt of that day, so the rule
          may be newer.
        </small>
      )}
      <div class="columns">
        <Spending by="folder" of={bot ?? all} bot={bot?.name} />
        <Spending by="parameter" of={bot ?? all} bot={bot?.name} />
      </div>
    </section>
  );
}

export function LogsView(): VNode {
  const { list, sources, logs } = useWorkbench();
  const totals = list.judged.value?.logs;
  const names = logs.records.value.map(({ name }) => revealHidden(shorten(name, 40)));
  const days = totals?.days;
  const note = [listSome(names), days && formatDays(days), logs.verifies.value && 'bots are verified by IP address'];
  return (
    <>
      <PageHeader title="Logs" note={names.length > 0 && note.filter(Boolean).join(' · ')}>
        {days && days.from < days.to && <DayRangePicker days={days} />}
        {totals && <VerifyButton />}
        {names.length > 0 && <AddDataButton isPrimary />}
      </PageHeader>
      <JudgingStatus />
      {names.length > 0 && <SourceNotes />}
      {names.length === 0 && !sources.isReading.value && (
        <Empty text="Drop an access log here to see what each bot got.">
          <AddDataButton isPrimary />
        </Empty>
      )}
      {totals && <LogResults totals={totals} />}
    </>
  );
}
