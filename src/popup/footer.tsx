import type { VNode } from 'preact';
import type { Observed } from '../core/page/indexing/facts';
import { CopyButton } from '../ui/copy-button';
import { FetchStatus } from '../ui/fetch-status';
import { WatchButton, WatchNotices } from '../ui/watch-switch';
import { usePage } from './model';

function sourceOf(observed: Observed | undefined, isByLiveTest: boolean): string {
  if (!observed?.served) return 'From this tab';
  return isByLiveTest ? 'Tested live, without cookies' : 'From this tab: the live test got no page';
}

/** Says where the rows come from. */
export function LiveTest(): VNode {
  const { liveTest, verdict, isTested } = usePage();
  if (isTested.value) return <p class="strip">From robots.txt alone. Open the page for the rest.</p>;
  const { observed, indexing } = verdict.value!;
  const isRunning = liveTest?.job.isRunning.value;
  const isBusy = isRunning || !liveTest || !observed;
  return (
    <div class="strip" aria-busy={isBusy}>
      <span class="grow" role="status">
        {isRunning ? 'Testing live…' : sourceOf(observed, indexing?.basis === 'served')}
      </span>
      <button
        type="button"
        title={`Requests this page without cookies, as a crawler would. ${liveTest?.whyItWaits.value ?? ''}`}
        disabled={isBusy}
        onClick={liveTest?.start}
      >
        Test live URL
      </button>
    </div>
  );
}

export function Footer(): VNode {
  const { site, watching, lintIssues, markdown, refresh } = usePage();
  return (
    <>
      <div class="row footer">
        <FetchStatus file={site.file.value} isFetching={site.fetching.isRunning.value} onRefresh={refresh} />
        <WatchButton watching={watching} />
        <CopyButton label="Copy a Markdown summary for a ticket" isDisabled={!lintIssues?.value} text={markdown!}>
          Copy report
        </CopyButton>
      </div>
      <WatchNotices watching={watching} />
    </>
  );
}
