import type { VNode } from 'preact';
import { COMPARED_LIMIT, gridDocument } from '../../core/compare-sites/site-grid';
import { count, listSome } from '../../core/text/format';
import { quote } from '../../core/text/sentence';
import { siteName } from '../../core/watch/pasted-sites';
import { JobStatus } from '../../ui/job';
import { DocumentView } from '../document/document-view';
import { ExportDocument } from '../document/export-document';
import { useWorkbench } from '../model';
import { startExport } from '../start-export';

const NAMED_IN_PREVIEW = 10;

export function CompareSitesView(): VNode {
  const { siteGrid, author } = useWorkbench();
  const { text, pasted, job, compare } = siteGrid;
  const grid = siteGrid.grid.value;
  const { origins, skipped } = pasted.value;
  const written = grid && gridDocument(grid, author.name.value);
  return (
    <section class="card" aria-label="Compare sites">
      <h2>Compare sites</h2>
      <div class="row add-sites">
        <textarea
          class="grow"
          aria-label="Sites to compare"
          placeholder={`Paste up to ${COMPARED_LIMIT} domains to see which bots each lets in. They are not watched.`}
          rows={2}
          spellcheck={false}
          value={text.value}
          onInput={(event) => {
            text.value = event.currentTarget.value;
          }}
        />
        <button type="button" disabled={!text.value.trim() || job.isRunning.value} onClick={compare}>
          Compare these sites
        </button>
      </div>
      {text.value.trim() && (
        <p class="muted">
          {origins.length > 0 &&
            `Requests the robots.txt of ${count(origins.length, 'site')}: ${listSome(origins.map(siteName), NAMED_IN_PREVIEW)}. `}
          {skipped.length > 0 && `Left out: ${listSome(skipped.map(quote))}.`}
        </p>
      )}
      <JobStatus job={job} />
      {written && (
        <>
          <div class="row">
            <button type="button" onClick={() => startExport(job, 'compared-sites.csv', siteGrid.csvWriter())}>
              Export CSV of all {grid.bots.length} bots
            </button>
            <ExportDocument of={written} fileName="compared-sites" />
          </div>
          <DocumentView of={written} />
        </>
      )}
    </section>
  );
}
