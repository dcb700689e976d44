import type { VNode } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import { reasonFor } from '../../core/crawl/verdict-wording';
import type { Observed } from '../../core/indexing/facts';
import type { Finding } from '../../core/lint';
import type { PageReport } from '../../core/report/page-report';
import type { Surroundings } from '../../core/report/surroundings';
import { describeGate } from '../../core/report/withheld';
import { Notice } from '../../ui/status';
import type { Scans } from '../use-scans';
import { AllBots } from './all-bots';
import { Faults } from './faults';
import { FileView } from './file-view';
import { PageView } from './page-view';
import { Why } from './why';

export type View = 'overview' | 'why' | 'bots' | 'page' | 'file' | 'faults';

interface Props {
  view: View;
  /** The line to show in the file, in place of the deciding one. */
  line?: number;
  report: PageReport;
  /** The URL with its fragment. */
  target: string;
  scans: Scans;
  observed?: Observed;
  surroundings?: Surroundings;
  findings?: Finding[];
  lintError?: string;
  ownTokens: readonly string[];
  onChooseBot: (name: string) => void;
  onShowLine: (line: number) => void;
}

export function Details({
  view,
  line,
  report,
  target,
  scans,
  observed,
  surroundings,
  findings,
  lintError,
  ownTokens,
  onChooseBot,
  onShowLine,
}: Props): VNode {
  const { file, crawl, snapshot, bot } = report;
  // The tabs share one panel, which would stay scrolled to where the last one was left.
  useLayoutEffect(() => () => document.getElementById('panel')?.scrollTo(0, 0), [view]);
  if (view === 'bots')
    return <AllBots report={report} ownTokens={ownTokens} onChooseBot={onChooseBot} onShowLine={onShowLine} />;
  if (view === 'page') {
    if (!observed || !surroundings)
      return (
        <p class="muted">
          Tags, headers, resources and links are read from an open page, and this URL is only being tested.
        </p>
      );
    return <PageView key={report.url} report={report} scans={scans} observed={observed} surroundings={surroundings} />;
  }
  if (!file)
    return <p>{describeGate(snapshot) ?? `There is no file to read. ${reasonFor(crawl, snapshot.outcome, bot)}`}</p>;
  if (view === 'why' && !crawl.verdict) return <p>{reasonFor(crawl, snapshot.outcome, bot)}</p>;
  if (view === 'why') return <Why report={report} url={target} onShowLine={onShowLine} />;
  if (view === 'file') return <FileView file={file} report={report} findings={findings} line={line} />;
  if (lintError !== undefined) return <Notice tone="bad">The file could not be checked for faults: {lintError}</Notice>;
  if (!findings?.length) return <p class="muted">{findings ? 'No faults found.' : 'Checking the file…'}</p>;
  return <Faults report={report} findings={findings} onShowLine={onShowLine} />;
}
