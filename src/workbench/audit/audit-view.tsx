import type { VNode } from 'preact';
import { useRef, useState } from 'preact/hooks';
import type { Bot } from '../../core/bots/bot';
import { botLabel } from '../../core/bots/lookup';
import type { Outcome, Snapshot } from '../../core/crawl/snapshot';
import { isSameOutcome } from '../../core/crawl/snapshot';
import { EXAMPLE_ORIGIN } from '../../core/example-site';
import { namedSitemaps } from '../../core/import/sitemaps/named-sitemaps';
import { LOG_HITS } from '../../core/lists/weights';
import type { Audit } from '../../core/report/audit/audit';
import { auditMarkdown } from '../../core/report/audit/audit-markdown';
import type { AuditFacts } from '../../core/report/audit/facts';
import { listSome } from '../../core/text/format';
import { hostVariants } from '../../core/urls/host-variants';
import { forgetAudit, keepAudit, readAudit } from '../../platform/store/kept-audits';
import type { OwnCopy } from '../../platform/store/own-copies';
import { pause } from '../../platform/timing';
import { ErrorBoundary } from '../../ui/errors';
import { download } from '../../ui/files';
import { Notice } from '../../ui/status';
import { useAsyncOrThrow } from '../../ui/use-async';
import { useJob } from '../../ui/use-job';
import { useOwnCopy } from '../../ui/use-own-copy';
import { WithheldFile } from '../../ui/withheld-file';
import type { List } from '../lists/use-list';
import type { Sources } from '../lists/use-sources';
import { EXAMPLE } from '../lists/use-sources';
import { AuditDocument } from './audit-document';
import { auditHtml } from './audit-html';
import { runAudit } from './run-audit';

const LIST_POLL_MS = 50;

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
        <li>robots.txt on the other hosts that the home page and the sitemaps name</li>
      </ul>
    </>
  );
}

interface Props {
  isShown: boolean;
  snapshot: Snapshot;
  bot: Bot;
  list: List;
  sources: Sources;
}

/** What the lists under URLs say. The example's made-up clicks have no place in a real site's report. */
function loadedFacts({
  snapshot,
  list: { judged, isCurrent },
  sources: { shelf },
}: Props): Pick<AuditFacts, 'list' | 'logs'> {
  const isMadeUp = snapshot.origin !== EXAMPLE_ORIGIN && shelf.active.some(({ identity }) => identity === EXAMPLE);
  if (shelf.active.length === 0 || isMadeUp) return {};
  if (!judged || !isCurrent) return { list: 'not-ready' };
  const { weight } = judged.info;
  return {
    list: { summary: judged.summaries[0]!, unit: weight?.key === LOG_HITS ? undefined : weight?.unit },
    logs: judged.logs,
  };
}

/** What a report was made from. */
interface Basis {
  outcome: Outcome;
  copy?: OwnCopy;
  bot: Bot;
  lists: Sources['shelf']['infos'];
}

/** A report that was kept from before this page loaded has no basis. */
function whyStale(
  basis: Basis | undefined,
  { snapshot, bot, sources }: Props,
  copy: OwnCopy | undefined,
): string | undefined {
  if (!basis) return 'This report is from earlier, and the site may have changed since.';
  if (!isSameOutcome(basis.outcome, snapshot.outcome)) return 'robots.txt has changed since this audit.';
  if (basis.copy?.snapshot.fetchedAt !== copy?.snapshot.fetchedAt)
    return 'Your copy of robots.txt has changed since this audit.';
  if (basis.bot.name !== bot.name) return `This report is for ${botLabel(basis.bot)}, not ${botLabel(bot)}.`;
  return basis.lists === sources.shelf.infos ? undefined : 'The lists under URLs have changed since this audit.';
}

/** It stays while another view is shown, so that neither a run nor its report is lost. */
export function AuditView(props: Props): VNode {
  const { isShown, snapshot, bot } = props;
  const { origin } = snapshot;
  const kept = useAsyncOrThrow(() => readAudit(origin), [origin]).value;
  const [audit = kept, setAudit] = useState<Audit>();
  const [basis, setBasis] = useState<Basis>();
  const copy = useOwnCopy(snapshot);
  const job = useJob();
  const latest = useRef(props);
  latest.current = props;
  async function loaded(): Promise<ReturnType<typeof loadedFacts>> {
    // The audit has just renewed the file, so the lists are being tested against it again.
    const isBusy = ({ list, sources }: Props): boolean =>
      list.judging.isRunning || sources.queues.some(({ isRunning }) => isRunning);
    do await pause(LIST_POLL_MS);
    while (isBusy(latest.current));
    return loadedFacts(latest.current);
  }
  const run = (): void =>
    job.start(async (control) => {
      const done = await runAudit(origin, bot.name, loaded, control);
      if (control.signal.aborted) return;
      setAudit(done.audit);
      setBasis({ outcome: done.outcome, copy, bot, lists: latest.current.sources.shelf.infos });
      // It would quote the user's copy of the file after they have had that forgotten.
      await (copy ? forgetAudit(origin) : keepAudit(done.audit));
    });
  const staleness = audit && !job.isRunning && whyStale(basis, props, copy);
  const save = (text: string, type: string, ending: string): void =>
    download(new Blob([text], { type }), `audit-${new URL(origin).hostname.replace(/[^\w.-]/g, '')}.${ending}`);
  return (
    <div class="stack" hidden={!isShown}>
      <section class="card" aria-label="Audit">
        {!audit && (
          <>
            <h2>A report that you can send as it is</h2>
            <p>
              It covers the file’s faults, the http and www versions, sitemaps, the home page, AI bots and key URLs. Add
              an export or a log under URLs, and it covers blocked clicks and real crawling too.
            </p>
            <Requests snapshot={copy?.snapshot ?? snapshot} />
          </>
        )}
        {isShown && <WithheldFile snapshot={snapshot} copy={copy} />}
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
          <button type="button" class={audit ? undefined : 'primary'} disabled={job.isRunning} onClick={run}>
            {audit ? 'Run it again' : `Run the audit for ${botLabel(bot)}`}
          </button>
        </div>
        {job.status}
        {staleness && <Notice>{staleness} Run it again before you send it.</Notice>}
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
