import type { VNode } from 'preact';
import { PAGE_COUNT_LIMIT, type PagePlan } from '../../core/list/page-plan';
import { REQUESTS_AT_A_TIME } from '../../core/page/requests/back-off';
import { describeStop } from '../../core/page/requests/page-requests';
import { count, formatNumber, listSome } from '../../core/text/format';
import { oneLine } from '../../core/text/site-text';
import { readableUrl } from '../../core/text/url-parts';
import { relativeTo } from '../../core/urls/web-url';
import { errorOf } from '../../state/reactive';
import { ConfirmButton } from '../../ui/confirm-button';
import { Dialog, DialogActions } from '../../ui/dialog';
import { ErrorNotice } from '../../ui/errors';
import { JobStatus } from '../../ui/job';
import { Code } from '../../ui/site-text';
import { SomeList, SomeOf } from '../../ui/some-of';
import { Notice } from '../../ui/status';
import { useWorkbench } from '../model';
import { PageCount } from '../page-count';

function Requests({ plan: { targets, hosts, blocked, answered } }: { plan: PagePlan }): VNode {
  const done = answered > 0 && `${count(answered, 'page has', 'pages have')} a result already. `;
  if (targets.length === 0) return <p>{done}There is nothing to request.</p>;
  return (
    <p>
      {done}This sends{' '}
      <SomeOf items={hosts} first={5}>
        {(shown) => (
          <strong>{shown.map(([host, requests]) => `${count(requests, 'request')} to ${host}`).join(', ')} </strong>
        )}
      </SomeOf>{' '}
      without cookies, {REQUESTS_AT_A_TIME} at a time. It follows their redirects, and requests their canonical and
      hreflang targets, and one made-up URL on each site.
      {blocked > 0 &&
        ` ${count(blocked, 'URL that robots.txt blocks is', 'URLs that robots.txt blocks are')} among them.`}
    </p>
  );
}

function Skipped({ skipped }: Pick<PagePlan, 'skipped'>): VNode | null {
  const site = useWorkbench().site?.origin;
  if (skipped.count === 0) return null;
  return (
    <details>
      <summary>
        {count(skipped.count, 'URL is', 'URLs are')} skipped, since a request may change something, such as a logout or
        a one-time link
      </summary>
      <SomeList items={skipped.urls} first={10} look="">
        {(url) => <Code text={readableUrl(relativeTo(site, url))} limit={200} />}
      </SomeList>
    </details>
  );
}

function Plan(): VNode {
  const { pageRun, pages, list } = useWorkbench();
  const plan = pageRun.plan.value;
  const unit = list.info.value?.weight?.unit;
  const isReady = !pageRun.plan.pending.value && !list.isBusy.value;
  return (
    <>
      <p>
        Check the <PageCount value={pageRun.most.value} onChange={pageRun.setMost} />{' '}
        {unit ? `URLs with most ${oneLine(unit, 40)}` : 'first URLs'} that pass the filters{' '}
        <span class="muted">(up to {formatNumber(PAGE_COUNT_LIMIT)})</span>
      </p>
      <ErrorNotice error={errorOf(pageRun.plan)} />
      {plan && <Requests plan={plan} />}
      {plan && <Skipped skipped={plan.skipped} />}
      <DialogActions>
        {Boolean(list.pageSummary.value?.checked) && (
          <ConfirmButton
            label="Delete the results"
            confirmation="Delete all checked pages?"
            onConfirm={pages.deleteAll}
          />
        )}
        {plan && plan.answered > 0 && (
          <button type="button" onClick={pageRun.includeAnswered}>
            Check {plan.targets.length > 0 ? 'all' : plan.answered === 1 ? 'it' : 'them'} again…
          </button>
        )}
        {plan && plan.onlyRandom.length > 0 && (
          <button
            type="button"
            disabled={!isReady}
            title="They hold a code, as product pages and one-time links both do, and no word such as logout."
            onClick={pageRun.requestSkipped}
          >
            Request {count(plan.onlyRandom.length, 'skipped URL')} with a code
          </button>
        )}
        {plan && plan.targets.length > 0 && (
          <button type="button" class="primary" disabled={!isReady} onClick={pageRun.start}>
            {plan.answered > 0 ? 'Go on with' : 'Request'} {count(plan.targets.length, 'page')}
          </button>
        )}
      </DialogActions>
    </>
  );
}

/** It opens a dialog that says what would be requested. */
export function CheckPagesButton(): VNode {
  const { job, isOpen } = useWorkbench().pageRun;
  const setOpen = (next: boolean) => (): void => {
    isOpen.value = next;
  };
  return (
    <>
      <button type="button" disabled={job.isRunning.value} onClick={setOpen(true)}>
        Check pages
      </button>
      {isOpen.value && (
        <Dialog title="Check pages" onClose={setOpen(false)}>
          <Plan />
        </Dialog>
      )}
    </>
  );
}

/** How a run goes. */
export function CheckPagesStatus(): VNode {
  const { pageRun, pages } = useWorkbench();
  const { slowed } = pages;
  return (
    <>
      <JobStatus job={pageRun.job} />
      {slowed.value.length > 0 && (
        <Notice tone="muted">{listSome(slowed.value)} turned some requests away, so we have slowed down.</Notice>
      )}
      {pageRun.stopped.value.map((host) => (
        <Notice>{describeStop(host)}</Notice>
      ))}
      {pages.error.value && <Notice tone="bad">{pages.error.value}</Notice>}
    </>
  );
}
