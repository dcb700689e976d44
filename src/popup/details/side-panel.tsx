// What the side panel adds to the popup's view.
import type { VNode } from 'preact';
import { pageEntry } from '../../core/issues/page-issues';
import { type SeenPage, seenPagesTable } from '../../core/page/seen-pages';
import { formatNumber } from '../../core/text/format';
import { readableUrl } from '../../core/text/url-parts';
import { originOf, relativeTo } from '../../core/urls/web-url';
import { deliver } from '../../platform/changes';
import { onActiveTab } from '../../platform/side-panel';
import { createSeenPages, type SeenPages } from '../../state/page/seen-pages';
import type { WholePage } from '../../state/page/whole-page';
import { CopyButton } from '../../ui/copy-button';
import { JobStatus, useJob } from '../../ui/job';
import { Menu, MenuItem } from '../../ui/menu';
import { WebLink } from '../../ui/site-text';
import { SomeList } from '../../ui/some-of';
import { detailsIo } from './io';

function SeenRow({ page, origin }: { page: SeenPage; origin?: string }): VNode {
  const { url, bot, headline, issue, reason } = page;
  const tone = headline.sign === 'blocked' ? 'bad' : 'warn';
  return (
    <>
      <WebLink url={url}>{readableUrl(relativeTo(origin, url)).replace(/^https:\/\//, '')}</WebLink>{' '}
      <span class={issue ? `issue ${tone}` : 'muted'} title={`For ${bot}: ${reason}`}>
        {issue ? pageEntry(issue).name : headline.text}
      </span>
    </>
  );
}

export function SeenList({ seen }: { seen: SeenPages }): VNode {
  const { list, withIssues, onlyWithIssues } = seen;
  const pages = seen.shown.value;
  const sending = useJob();
  const [newest] = list.value;
  const onlyOrigin = newest && list.value.every(({ url }) => originOf(url) === originOf(newest.url));
  const origin = onlyOrigin ? originOf(newest.url) : undefined;
  return (
    <aside class="seen" aria-label="Pages seen">
      <details open>
        <summary>Pages seen ({formatNumber(list.value.length)})</summary>
        {newest && (
          <div class="row">
            <label class="row grow">
              <input
                type="checkbox"
                checked={onlyWithIssues.value}
                onChange={() => {
                  onlyWithIssues.value = !onlyWithIssues.value;
                }}
              />
              With issues ({formatNumber(withIssues.value.length)})
            </label>
            <CopyButton label="Copy the list, for a sheet" isDisabled={!pages[0]} text={() => seenPagesTable(pages)}>
              Copy list
            </CopyButton>
            <Menu title="More for the list">
              <MenuItem isDisabled={!pages[0]} onChoose={() => sending.start(seen.sendToUrls)}>
                Send to URLs
              </MenuItem>
              <MenuItem onChoose={seen.clear}>Clear</MenuItem>
            </Menu>
          </div>
        )}
        <JobStatus job={sending} />
        {!newest && <p class="muted">Browse, and each page is listed here.</p>}
        <SomeList items={pages} first={100} look="">
          {(page) => <SeenRow page={page} origin={origin} />}
        </SomeList>
      </details>
    </aside>
  );
}

/** Scripts often fetch a page's content after it has loaded. */
const LOOK_AGAIN_AFTER_MS = 1500;

/** Makes the page follow the window's active tab, and gives the list of what it has shown. */
export async function startSidePanel(page: WholePage): Promise<VNode> {
  const seen = createSeenPages(page, detailsIo);
  await onActiveTab(({ id, url, status }) => {
    page.follow(id!, url);
    if (status === 'complete') setTimeout(deliver, LOOK_AGAIN_AFTER_MS, { topic: 'tab', key: id });
  });
  return <SeenList seen={seen} />;
}
