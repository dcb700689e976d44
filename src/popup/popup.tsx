import type { ComponentChildren, VNode } from 'preact';
import { useState } from 'preact/hooks';
import { isExample } from '../core/example-site';
import { readTypedUrl } from '../core/urls/typed-url';
import { parseWebUrl } from '../core/urls/web-url';
import { hasAccessTo, hasFullAccess } from '../platform/access';
import { deliver } from '../platform/changes';
import { optionsUrl, workbenchUrl } from '../platform/own-urls';
import { onPageEvents } from '../platform/page-tags';
import { onTabNavigated } from '../platform/tabs';
import { nextPaint } from '../platform/timing';
import { followBrowser } from '../platform/view-io';
import { createPage, type Opening, type Page } from '../state/page/page';
import { until } from '../state/reactive';
import { AccessNotice } from '../ui/access';
import { EntryForm } from '../ui/entry-form';
import { renderPage } from '../ui/errors';
import { OwnCopiesContext } from '../ui/own-copy';
import { Notice } from '../ui/status';
import { useAsyncOrThrow } from '../ui/use-async';
import { Inspector } from './inspector';
import { popupIo } from './io';
import { type LaterViews, PageContext, usePage } from './model';
import { KeepOpenButton, OpenButton } from './open-button';
import { isSidePanel } from './opening';

function Placeholder({ title, children }: { title: string; children?: VNode | false }): VNode {
  return (
    <main class="placeholder stack">
      <h1>{title}</h1>
      {children}
      <div class="row">
        <OpenButton url={workbenchUrl()}>Sites</OpenButton>
        <OpenButton url={optionsUrl}>Options</OpenButton>
        <KeepOpenButton />
      </div>
    </main>
  );
}

function Popup(): VNode {
  const { address, site, test, readTabAgain, isPausedHere, checkPausedSite } = usePage();
  const url = parseWebUrl(address.value);
  const [grants, setGrants] = useState(0);
  // Without access, a web page can look just like a page with nothing to check.
  const access = useAsyncOrThrow(
    () => nextPaint().then(() => (url ? hasAccessTo(url.href) : address.value !== undefined || hasFullAccess())),
    [url?.origin, grants],
  );
  async function onGranted(): Promise<void> {
    await readTabAgain();
    void site.refresh(false);
    setGrants(grants + 1);
  }

  if (access.latest === false) {
    return (
      <Placeholder title="No access to this site">
        <AccessNotice onGranted={onGranted} />
      </Placeholder>
    );
  }
  if (!url) {
    return (
      <Placeholder title="Check any URL">
        <EntryForm
          label="URL to check"
          placeholder="example.com/some/page"
          action="Check"
          read={readTypedUrl}
          hint="That is not a web URL. Try example.com/some/page."
          onSubmit={({ href }) => test(href)}
        />
      </Placeholder>
    );
  }
  if (isPausedHere.value) {
    return (
      <Placeholder title="This site is paused">
        <button type="button" onClick={checkPausedSite}>
          Check {url.host}
        </button>
      </Placeholder>
    );
  }
  if (site.file.value) return <Inspector />;
  const [failure] = site.fetching.failures.value;
  return (
    <Placeholder title={failure ? 'Unknown' : 'Fetching robots.txt…'}>
      {failure ? <Notice tone="bad">{failure.message}</Notice> : <p class="muted">{url.host}</p>}
    </Placeholder>
  );
}

interface ViewProps {
  page: Page;
  /** With these, `page` is the whole page. */
  later?: LaterViews;
  /** What the side panel adds. */
  children?: ComponentChildren;
}

export function PopupView({ page, later, children }: ViewProps): VNode {
  return (
    <PageContext.Provider value={{ ...page, later }}>
      <OwnCopiesContext.Provider value={page.ownCopies}>
        <Popup />
      </OwnCopiesContext.Provider>
      {children}
    </PageContext.Provider>
  );
}

/** Shows the first screen, and loads the rest once that is painted. */
function GrowingView({ page }: { page: Page }): VNode {
  async function loadRest(): Promise<ViewProps> {
    await nextPaint();
    const later = await import('./details');
    const whole = later.openWholePage(page);
    return { page: whole, later, children: isSidePanel && (await later.startSidePanel(whole)) };
  }
  return <PopupView page={page} {...useAsyncOrThrow(loadRest, []).value} />;
}

function openPage(opened: Opening): Page {
  // What is chosen on the welcome page's example is only tried out.
  const url = parseWebUrl(opened.address);
  const isTrial = url && opened.tabId === undefined && isExample(url.href);
  return createPage(opened, isTrial ? { ...popupIo, saveSettings: async () => {} } : popupIo);
}

async function viewOf(opened: Opening): Promise<VNode> {
  const page = openPage(opened);
  // Where the site gave no file, the user's copy is looked for first. No placeholder is to flash meanwhile.
  if (opened.snapshot) await until(() => page.site.file.value !== undefined);
  return <GrowingView page={page} />;
}

export function showPopup(opening: Promise<Opening>): Promise<void> {
  followBrowser();
  onTabNavigated(({ id }) => deliver({ topic: 'tab', key: id }));
  onPageEvents({ 'tags-changed': (tabId) => deliver({ topic: 'tab', key: tabId }) });
  return renderPage(opening.then(viewOf));
}
