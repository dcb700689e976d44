import type { VNode } from 'preact';
import type { Observed } from '../core/page/indexing/facts';
import type { ReasonToWait } from '../core/page/requests/live-test';
import { usePage } from './model';

const REASONS_TO_WAIT: Record<ReasonToWait, string> = {
  setting: 'Your options ask for a click.',
  paused: 'This site is paused.',
  post: 'This page came from a form, so a new request might repeat it.',
  query: 'With a query, a new request may change something.',
  secret: 'Its URL may hold a secret, which a new request might spend.',
  action: 'A new request for this URL may change something, such as a logout.',
  unseen: 'We did not see this page load.',
  status: 'Only a page that returned 200 is requested unasked.',
  'not-crawlable': 'Only a page that robots.txt allows is requested unasked.',
  noindex: 'A page with a noindex is never requested unasked.',
  following: 'As you browse, only robots.txt is requested.',
  'not-canonical': 'Only a page that names itself as canonical is requested unasked.',
};

function sourceOf(observed: Observed | undefined, isByLiveTest: boolean): string {
  if (!observed?.served) return 'From this tab';
  return isByLiveTest ? 'Tested live, without cookies' : 'From this tab: the live test got no page';
}

/** Says where the rows come from. */
export function LiveTest(): VNode {
  const { open, verdict, isTested } = usePage();
  if (isTested.value) return <p class="strip">From robots.txt alone. Open the page for the rest.</p>;
  const { observed, indexing } = verdict.value!;
  const reason = open.reasonToWait.value;
  const isRunning = open.fetching.isRunning.value;
  return (
    <div class="strip" aria-busy={isRunning || !observed}>
      <span class="grow" role="status">
        {isRunning ? 'Testing live…' : sourceOf(observed, indexing?.basis === 'served')}
      </span>
      <button
        type="button"
        title={`Requests this page without cookies, as a crawler would. ${reason ? REASONS_TO_WAIT[reason] : ''}`}
        disabled={isRunning || !observed}
        onClick={open.testLiveUrl}
      >
        Test live URL
      </button>
    </div>
  );
}
