// The popup's card, for a URL of the list.
import type { ComponentChildren, VNode } from 'preact';
import { useState } from 'preact/hooks';
import { finalPageOf } from '../../core/page/page-check';
import type { PageRow } from '../../core/page/page-rows';
import { describeStop } from '../../core/page/requests/page-requests';
import { formatAge } from '../../core/text/format';
import { plainText } from '../../core/text/sentence';
import type { UrlCardFacts } from '../../state/list/url-card';
import { AllBots } from '../../ui/card/all-bots';
import { Alternates } from '../../ui/card/alternates';
import { Facts, PageFact } from '../../ui/card/facts';
import { Canonicals, Directives, describeLoad, Hops, Remarks } from '../../ui/card/row-details';
import { Verdict } from '../../ui/card/verdict';
import { Why } from '../../ui/card/why';
import { ErrorBoundary } from '../../ui/errors';
import { JobStatus } from '../../ui/job';
import { OwnCopyLabel } from '../../ui/own-copy';
import { Code } from '../../ui/site-text';
import { Notice } from '../../ui/status';
import { Tabs } from '../../ui/tabs';
import { useTicks } from '../../ui/use-ticks';
import { formatTime } from '../format-time';
import { useWorkbench } from '../model';
import { useBotChoice, WorkbenchBot } from '../workbench-bot';
import '../../ui/card/card.css';

const TABS = { page: 'Page', why: 'Why', bots: 'All bots' };

/** What the stored page adds to an open row. */
function evidenceFor({ id }: PageRow, { report, page }: UrlCardFacts): VNode | undefined {
  if (!page) return undefined;
  const { url, indexing } = finalPageOf(report);
  if (id === 'indexing') return <Directives indexing={indexing!} />;
  if (id === 'canonical') return <Canonicals indexing={indexing!} url={url} />;
  if (id === 'hreflang' && page.alternates[0]) return <Alternates alternates={page.alternates} page={url} />;
  if (id !== 'status') return undefined;
  return (
    <>
      <Hops title="Redirects" hops={page.hops} />
      <p>{plainText(describeLoad(page.served, report.url))}</p>
    </>
  );
}

function Row({ row, facts }: { row: PageRow; facts: UrlCardFacts }): VNode {
  const { intended } = useWorkbench();
  const [isOpen, setOpen] = useState(false);
  const evidence = evidenceFor(row, facts);
  const details = (
    <>
      <Remarks row={row} intended={intended} />
      {evidence}
    </>
  );
  const hasDetails = evidence || row.scope || row.issues.length > 0;
  return (
    <PageFact row={row} folding={hasDetails ? { isOpen, onToggle: () => setOpen(!isOpen), details } : undefined} />
  );
}

function CheckStrip({ facts, actions }: { facts: UrlCardFacts; actions: ComponentChildren }): VNode {
  const { pageRun } = useWorkbench();
  const [askedFor, setAskedFor] = useState<string>();
  const { report, page, isHeldBack } = facts;
  const { url } = report;
  const served = page?.served;
  const wasAsked = askedFor === url;
  const isRunning = wasAsked && pageRun.job.isRunning.value;
  useTicks(5000);
  function check(): void {
    setAskedFor(url);
    void pageRun.requestUrl(url, isHeldBack ? 'asked' : undefined);
  }
  const unchecked = isHeldBack ? 'Skipped: a request may change something' : 'Not checked';
  const age = served ? `Checked ${formatAge(Date.now() - served.at)}` : unchecked;
  const hint = isHeldBack
    ? 'Requests it and follows its redirects, though that may change something, such as a logout'
    : 'Requests this page, its canonical and hreflang targets and one made-up URL, without cookies';
  const [stopped] = wasAsked && !isRunning ? pageRun.stopped.value : [];
  return (
    <>
      <div class="strip">
        <span class="grow" title={served && formatTime(served.at)}>
          {isRunning ? 'Checking…' : age}
        </span>
        {actions}
        <button type="button" title={hint} disabled={isRunning} onClick={check}>
          {isHeldBack ? 'Request it' : served ? 'Check again' : 'Check page'}
        </button>
      </div>
      {stopped && <Notice>{describeStop(stopped)}</Notice>}
      {wasAsked && !isRunning && pageRun.job.failures.value[0] && <JobStatus job={pageRun.job} />}
    </>
  );
}

interface Props {
  /** Further `Fact`s, in a `Facts` of their own. */
  children?: ComponentChildren;
  /** Buttons for the last strip. */
  actions?: ComponentChildren;
}

/** The last URL's card stays until the next is ready. */
export function UrlCard({ children, actions }: Props): VNode | null {
  const { urlCard, table, settings } = useWorkbench();
  const chooseBot = useBotChoice();
  const [tab, setTab] = useState<keyof typeof TABS>('page');
  const facts = urlCard.facts.value;
  if (!table.facts.value) return null;
  if (!facts)
    return (
      <div class="url-card">
        <p class="panel">
          <Code text={table.facts.value.url} />: its host’s robots.txt has not been fetched.
        </p>
        {children}
      </div>
    );
  const { report, check, rows } = facts;
  const { ownTokens } = settings.current.value;
  return (
    <div class="url-card outdates" aria-busy={report.url !== table.openUrl.value}>
      <Verdict report={report} check={check} Heading="h2">
        <WorkbenchBot shown={report.bot} />
      </Verdict>
      <Tabs label="Details" tabs={TABS} current={tab} onChoose={setTab}>
        {report.snapshot.suppliedBy && <OwnCopyLabel copy={report.snapshot} />}
        <ErrorBoundary key={tab}>
          {tab === 'page' && (
            <>
              <Facts>
                {rows.map((row) => (
                  <Row key={row.id} row={row} facts={facts} />
                ))}
              </Facts>
              {children}
            </>
          )}
          {tab === 'why' && <Why report={report} url={report.url} explain={() => urlCard.explain(report)} />}
          {tab === 'bots' && (
            <AllBots
              report={report}
              ownTokens={ownTokens}
              judge={() => urlCard.allBots(report, ownTokens)}
              onChooseBot={chooseBot}
            />
          )}
        </ErrorBoundary>
      </Tabs>
      <CheckStrip facts={facts} actions={actions} />
    </div>
  );
}
