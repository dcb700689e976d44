import type { VNode } from 'preact';
import { CopyButton } from '../ui/copy-button';
import { FetchStatus } from '../ui/fetch-status';
import { WatchButton, WatchNotices } from '../ui/watch-switch';
import { type LaterViews, usePage } from './model';

export function Footer({ later }: { later?: LaterViews }): VNode {
  const page = usePage();
  const { site, watching, lintIssues, refresh } = page;
  return (
    <>
      <div class="row footer">
        <FetchStatus file={site.file.value} isFetching={site.fetching.isRunning.value} onRefresh={refresh} />
        <WatchButton watching={watching} />
        <CopyButton
          label="Copy a Markdown summary for a ticket"
          isDisabled={!later || !lintIssues.value}
          text={() => later!.detailsOf(page).markdown()}
        >
          Copy report
        </CopyButton>
      </div>
      <WatchNotices watching={watching} />
    </>
  );
}
