import type { VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { type DayRange, formatDay, shortDays } from '../../core/import/logs/days';
import { type HitsByDay, hitsByDay } from '../../core/logs/hits-by-day';
import type { LogTotals } from '../../core/logs/log-totals';
import { listSome } from '../../core/text/format';
import { oneLine } from '../../core/text/site-text';
import { errorOf } from '../../state/reactive';
import { ErrorNotice } from '../../ui/errors';
import { HitsChart } from '../../ui/hits-chart';
import { Empty, PageHeader } from '../../ui/page-header';
import { Notice } from '../../ui/status';
import { JudgingStatus } from '../list/list-notices';
import { useWorkbench } from '../model';
import { AddDataButton, SourceNotes } from '../sources/add-data';
import { BotDetails, CoverageChips } from './bot-details';
import { BotTable } from './bot-table';
import { DayRangePicker, OverlapNotices, VerificationNotices, VerifyButton } from './log-controls';
import { LogIssues } from './log-issues';

/** Drawn at the card's own width, so that its text keeps its size. */
function ChartCard({ chart }: { chart: HitsByDay }): VNode {
  const frame = useRef<HTMLDivElement>(null);
  const [width, setWidth] = useState(0);
  useLayoutEffect(() => {
    const measure = (): void => setWidth(frame.current!.clientWidth);
    const observer = new window.ResizeObserver(() => requestAnimationFrame(() => frame.current && measure()));
    measure();
    observer.observe(frame.current!);
    return () => observer.disconnect();
  }, []);
  return (
    <div class="card">
      <div ref={frame}>
        <HitsChart of={chart} width={width || undefined} height={248} />
      </div>
    </div>
  );
}

function LogResults({ totals, days }: { totals: LogTotals; days?: DayRange }): VNode {
  const { logs } = useWorkbench();
  const bot = totals.bots.find(({ name }) => name === logs.botName.value);
  const chart = hitsByDay(totals, bot?.name, days);
  return (
    <section class="stack logs" aria-label="Bots in the log">
      <ErrorNotice error={errorOf(logs.narrowed, logs.coverage)} />
      {totals.stops.length > 0 && (
        <Notice>These figures are partial: a log was not read to its end. {totals.stops[0]}</Notice>
      )}
      <OverlapNotices />
      <VerificationNotices totals={logs.whole.value!} />
      {chart && <ChartCard chart={chart} />}
      <LogIssues />
      <BotTable totals={totals} days={days} />
      <CoverageChips />
      {bot && <BotDetails bot={bot} days={days} />}
    </section>
  );
}

function withYear(days: DayRange): string {
  const year = formatDay(days.to).slice(0, 4);
  return shortDays(days).endsWith(year) ? shortDays(days) : `${shortDays(days)} ${year}`;
}

export function LogsView(): VNode {
  const { sources, logs } = useWorkbench();
  const whole = logs.whole.value;
  const shown = logs.shown.value;
  const names = sources.logs.value.map(({ name }) => oneLine(name, 40));
  const days = whole?.days;
  const proof = whole?.bots.some(({ verified }) => verified > 0) ? 'bots verified by IP address' : 'bots not verified';
  const note = [listSome(names), days && withYear(days), whole && proof];
  return (
    <>
      <PageHeader title="Logs" note={names.length > 0 && note.filter(Boolean).join(' · ')}>
        {days && days.from < days.to && <DayRangePicker days={days} />}
        {whole && <VerifyButton />}
        {names.length > 0 && <AddDataButton isPrimary />}
      </PageHeader>
      <JudgingStatus />
      <SourceNotes kind="log" />
      {names.length === 0 && !sources.isReading.value && (
        <Empty text="Drop an access log here to see what each bot got.">
          <AddDataButton isPrimary />
        </Empty>
      )}
      {shown && <LogResults totals={shown.totals} days={shown.days} />}
    </>
  );
}
