// What the side panel adds to the popup's view.
import type { VNode } from 'preact';
import { seenPagesTable } from '../core/page/seen-pages';
import { formatNumber } from '../core/text/format';
import { originOf } from '../core/urls/web-url';
import { deliver } from '../platform/changes';
import { onActiveTab } from '../platform/side-panel';
import type { Page } from '../state/page/page';
import { createSeenPages, type SeenPages } from '../state/page/seen-pages';
import { CopyButton } from '../ui/copy-button';
import { JobStatus, useJob } from '../ui/job';
import { WebLink } from '../ui/site-text';
import { SomeOf } from '../ui/some-of';
import { sidePanelIo } from './side-panel-io';
import { SIGN_LOOKS } from './verdict-header';

/** Scripts often fetch a page's content after it has loaded. */
const LOOK_AGAIN_AFTER_MS = 1500;

function SeenList({ seen }: { seen: SeenPages }): VNode {
  const pages = seen.list.value;
  const sending = useJob();
  return (
    <details class="seen" open>
      <summary>Pages seen ({formatNumber(pages.length)})</summary>
      {pages.length > 0 && (
        <div class="row">
          <CopyButton label="Copy the list, for a sheet" text={() => seenPagesTable(pages)}>
            Copy list
          </CopyButton>
          <button type="button" class="quiet" onClick={() => sending.start(seen.sendToUrls)}>
            Send to URLs
          </button>
          <button type="button" class="quiet" onClick={seen.clear}>
            Clear
          </button>
        </div>
      )}
      <JobStatus job={sending} />
      <SomeOf items={pages} first={100}>
        {(shown) => (
          <ul>
            {shown.map(({ url, bot, headline, reason }) => (
              <li key={url}>
                <span class={`tag ${SIGN_LOOKS[headline.sign].tone}`} title={`For ${bot}: ${reason}`}>
                  {headline.text}
                </span>
                <WebLink url={url}>{url.slice(originOf(url).length)}</WebLink>
                <span class="muted">{new URL(url).hostname}</span>
              </li>
            ))}
          </ul>
        )}
      </SomeOf>
    </details>
  );
}

/** Makes the page follow the window's active tab, and gives the list of what it has shown. */
export async function startSidePanel(page: Page): Promise<VNode> {
  const seen = createSeenPages(page, sidePanelIo);
  await onActiveTab(({ id, url, status }) => {
    page.follow(id!, url);
    if (status === 'complete') setTimeout(deliver, LOOK_AGAIN_AFTER_MS, { topic: 'tab', key: id });
  });
  return <SeenList seen={seen} />;
}
