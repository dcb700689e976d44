import type { VNode } from 'preact';
import { JobStatus } from '../../ui/job';
import { useWorkbench } from '../model';
import { AddSources } from './add-sources';
import { Results, SOURCES_ID } from './results';
import { SourceList } from './source-list';

function Welcome({ onExample }: { onExample: () => void }): VNode {
  return (
    <section class="card" aria-label="What this view is for">
      <h2>Which blocked URLs matter?</h2>
      <p>Add URLs to see which of them robots.txt blocks, and by which rule. Draft and Changes test the same URLs.</p>
      <ul class="bullets">
        <li>
          <strong>An export</strong> (.csv, .xlsx, or Search Console’s .zip) shows the clicks that each rule costs.
        </li>
        <li>
          <strong>Sitemaps</strong> show the URLs that are submitted but blocked.
        </li>
        <li>
          <strong>An access log</strong> (plain or .gz) shows what each bot crawls. No IP address is kept.
        </li>
      </ul>
      <div class="row">
        <button type="button" onClick={onExample}>
          Load an example
        </button>
        <span class="muted">Files are read in this browser, and never uploaded.</span>
      </div>
    </section>
  );
}

export function UrlsView({ tabId }: { tabId?: number }): VNode {
  const { jobs, infos, active, records, isReading, addExample } = useWorkbench().sources;
  return (
    <>
      <section class="card" aria-label="URLs to test">
        <AddSources tabId={tabId} />
        {jobs.map((job) => (
          <JobStatus job={job} />
        ))}
      </section>
      {infos.value.size > 0 && <Results />}
      {records.value.length > 0 && (
        <section class="card" id={SOURCES_ID} tabIndex={-1}>
          <h2>Sources</h2>
          <SourceList />
        </section>
      )}
      {active.value.length === 0 && !isReading.value && <Welcome onExample={addExample} />}
    </>
  );
}
