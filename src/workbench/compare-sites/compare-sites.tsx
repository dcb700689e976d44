import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import {
  COMPARED_LIMIT,
  GRID_KEY,
  gridDocument,
  gridRemarks,
  gridSummary,
  type SiteGrid,
} from '../../core/compare-sites/site-grid';
import { count } from '../../core/text/format';
import { plainText, type Sentence } from '../../core/text/sentence';
import { Dialog } from '../../ui/dialog';
import { ErrorNotice } from '../../ui/errors';
import { Fold, Folds } from '../../ui/fold';
import { JobStatus, useJob } from '../../ui/job';
import { Menu, MenuItem } from '../../ui/menu';
import { Empty, PageHeader } from '../../ui/page-header';
import { Notice } from '../../ui/status';
import { Words } from '../document/document-view';
import { ReportPreview } from '../document/export-document';
import { formatTime } from '../format-time';
import { useWorkbench } from '../model';
import { startExport } from '../start-export';
import { WorkbenchBot } from '../workbench-bot';
import { ChooseSites, LabelMenu } from './choose-sites';
import { GridTable } from './grid-table';

const linesOf = (sentences: readonly Sentence[]): VNode[] =>
  sentences.map((sentence) => (
    <p>
      <Words of={sentence} />
    </p>
  ));

function LinesFold({ title, lines }: { title: string; lines: readonly Sentence[] }): VNode | null {
  if (lines.length === 0) return null;
  return (
    <Fold title={title} note={lines.map(plainText).join(' ')}>
      {linesOf(lines)}
    </Fold>
  );
}

function GridReport({ grid, onClose }: { grid: SiteGrid; onClose: () => void }): VNode {
  const written = gridDocument(grid, useWorkbench().author.name.value);
  return (
    <Dialog title="Report" isWide onClose={onClose}>
      <ReportPreview of={written} fileName="compared-sites" />
    </Dialog>
  );
}

export function CompareSitesView(): VNode {
  const { siteGrid } = useWorkbench();
  const { fetching } = siteGrid;
  const exporting = useJob();
  const [choosingFrom, setChoosingFrom] = useState<readonly string[]>();
  const [isReporting, setReporting] = useState(false);
  const origins = siteGrid.origins.value;
  const grid = origins.length > 0 ? siteGrid.grid.value : undefined;
  const missing = siteGrid.missing.value;
  const chooseButton = (
    <button type="button" class="primary" onClick={() => setChoosingFrom(origins)}>
      Choose sites
    </button>
  );
  return (
    <>
      <PageHeader
        title="Compare sites"
        note={grid && `${count(grid.rows.length, 'site')} · as of ${formatTime(grid.at)}`}
      >
        {origins.length > 0 && (
          <>
            <WorkbenchBot />
            <Menu label="Export" isDisabled={!grid}>
              <MenuItem onChoose={() => startExport(exporting, 'compared-sites.csv', siteGrid.csvWriter())}>
                CSV of all {grid?.bots.length} bots
              </MenuItem>
              <MenuItem onChoose={() => setReporting(true)}>Report…</MenuItem>
            </Menu>
            <button type="button" onClick={siteGrid.refresh}>
              Check again
            </button>
            {chooseButton}
          </>
        )}
      </PageHeader>
      {origins.length === 0 && (
        <Empty text={`Choose up to ${COMPARED_LIMIT} sites, to see which bots each lets in.`}>
          {chooseButton}
          <LabelMenu
            label="Start from a label"
            onChoose={(sites) => (sites.length > COMPARED_LIMIT ? setChoosingFrom(sites) : siteGrid.compare(sites))}
          />
        </Empty>
      )}
      <JobStatus job={fetching} />
      <JobStatus job={exporting} />
      <ErrorNotice error={siteGrid.error.value} />
      {missing > 0 && !fetching.isRunning.value && (
        <Notice>
          {count(missing, 'site has', 'sites have')} not been checked.{' '}
          <button type="button" class="link" onClick={siteGrid.resume}>
            Go on
          </button>
        </Notice>
      )}
      {grid && (
        <>
          <GridTable grid={grid} />
          <Folds>
            <LinesFold title="Remarks" lines={gridRemarks(grid)} />
            <LinesFold title="Summary" lines={gridSummary(grid)} />
            <Fold title="How to read it" note="Allowed does not count what a site blocks for all bots alike">
              {linesOf(GRID_KEY)}
            </Fold>
          </Folds>
          {isReporting && <GridReport grid={grid} onClose={() => setReporting(false)} />}
        </>
      )}
      {choosingFrom && <ChooseSites initial={choosingFrom} onClose={() => setChoosingFrom(undefined)} />}
    </>
  );
}
