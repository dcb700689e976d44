import type { VNode } from 'preact';
import { auditMarkdown } from '../../core/audit/audit-markdown';
import { botLabel } from '../../core/bots/lookup';
import type { Snapshot } from '../../core/crawl/snapshot';
import { namedSitemaps } from '../../core/import/sitemaps/named-sitemaps';
import { listSome } from '../../core/text/format';
import { hostVariants } from '../../core/urls/host-variants';
import { ErrorBoundary } from '../../ui/errors';
import { download } from '../../ui/files';
import { JobStatus } from '../../ui/job';
import { Notice } from '../../ui/status';
import { WithheldFile } from '../../ui/withheld-file';
import { useSite } from '../model';
import { AuditDocument } from './audit-document';
import { auditHtml } from './audit-html';

function Requests({ snapshot }: { snapshot: Snapshot }): VNode {
  const { origin } = snapshot;
  const sitemaps = namedSitemaps(snapshot).length;
  return (
    <>
      <p>It will request, without cookies:</p>
      <ul class="bullets">
        <li>robots.txt on {listSome([origin, ...hostVariants(origin)], 4)}</li>
        <li>the home page, but none of its scripts, styles or links</li>
        <li>
          the sitemaps that robots.txt names ({sitemaps || 'none seen'}) and those that they list, but none of their
          URLs
        </li>
        <li>robots.txt on the other hosts that the home page, the sitemaps and your lists name</li>
      </ul>
    </>
  );
}

export function AuditView(): VNode {
  const {
    origin,
    live,
    bot,
    audit: { report, staleness, job, run },
  } = useSite();
  const [audit, file] = [report.value, live.file.value!];
  const save = (text: string, type: string, ending: string): void =>
    download(new Blob([text], { type }), `audit-${new URL(origin).hostname.replace(/[^\w.-]/g, '')}.${ending}`);
  return (
    <div class="stack">
      <section class="card" aria-label="Audit">
        {!audit && (
          <>
            <h2>A report that you can send as it is</h2>
            <p>
              It covers the file’s faults, the http and www versions, sitemaps, the home page, AI bots and key URLs. Add
              an export or a log under URLs, and it covers blocked clicks and real crawling too.
            </p>
            <Requests snapshot={file.inUse} />
          </>
        )}
        <WithheldFile file={file} />
        <div class="row">
          {audit && (
            <>
              <button type="button" class="primary" onClick={() => save(auditHtml(audit), 'text/html', 'html')}>
                Export HTML
              </button>
              <button type="button" onClick={() => save(auditMarkdown(audit), 'text/markdown', 'md')}>
                Export Markdown
              </button>
            </>
          )}
          <button type="button" class={audit ? undefined : 'primary'} disabled={job.isRunning.value} onClick={run}>
            {audit ? 'Run it again' : `Run the audit for ${botLabel(bot.value)}`}
          </button>
        </div>
        <JobStatus job={job} />
        {staleness.value && <Notice>{staleness.value} Run it again before you send it.</Notice>}
      </section>
      {audit && (
        <div class="card">
          <ErrorBoundary key={audit}>
            <AuditDocument audit={audit} />
          </ErrorBoundary>
        </div>
      )}
    </div>
  );
}
