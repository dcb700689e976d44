import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { readTypedUrl } from '../core/urls/typed-url';
import { parseWebUrl } from '../core/urls/web-url';
import { hasAccessTo, hasFullAccess } from '../platform/access';
import { traceRequestsOf } from '../platform/net/request-trace';
import { optionsUrl, workbenchUrl } from '../platform/own-urls';
import { NO_TAB, onTabNavigated, readTab } from '../platform/tabs';
import { nextPaint } from '../platform/timing';
import { AccessNotice } from '../ui/access';
import { EntryForm } from '../ui/entry-form';
import { renderPage } from '../ui/errors';
import { Notice } from '../ui/status';
import { useAsyncOrThrow, useRerun } from '../ui/use-async';
import { useSettings } from '../ui/use-settings';
import { useSnapshot } from '../ui/use-snapshot';
import { Inspector } from './inspector';
import { OpenButton } from './open-button';
import type { Opening } from './opening';

function Placeholder({ title, children }: { title: string; children?: VNode | false }): VNode {
  return (
    <main class="placeholder stack">
      <h1>{title}</h1>
      {children}
      <div class="row">
        <OpenButton url={workbenchUrl()}>Open the Sites board</OpenButton>
        <OpenButton url={optionsUrl}>Options</OpenButton>
      </div>
    </main>
  );
}

function Popup({ opened }: { opened: Opening }): VNode {
  const [tab, setTab] = useState(opened.tab);
  useEffect(() => onTabNavigated(({ id, url }) => id === tab.id && setTab({ id, url })), [tab.id]);
  const check = (href: string): void => setTab({ id: NO_TAB, url: href });
  const url = parseWebUrl(tab.url);
  const live = useSnapshot(url?.origin, opened.snapshot);
  const [settings, changeSettings, saveError] = useSettings(opened.settings);
  const [grants, noteGrant] = useRerun();
  // Without access, a web page can look just like a page with nothing to check.
  const access = useAsyncOrThrow(
    () => nextPaint().then(() => (url ? hasAccessTo(url.href) : tab.url !== undefined || hasFullAccess())),
    [url?.origin, grants],
  );

  if (access.latest === false) {
    return (
      <Placeholder title="No access to this site">
        <AccessNotice
          onGranted={() =>
            (tab.id === NO_TAB ? Promise.resolve(tab) : readTab(tab.id)).then(setTab).then(live.refresh).then(noteGrant)
          }
        />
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
          advice="That is not a web address. Try example.com/some/page."
          onSubmit={({ href }) => check(href)}
        />
      </Placeholder>
    );
  }
  if (!live.snapshot) {
    return (
      <Placeholder title={live.error ? 'Could not tell' : 'Fetching robots.txt…'}>
        {live.error ? <Notice tone="bad">{live.error}</Notice> : <p class="muted">{url.host}</p>}
      </Placeholder>
    );
  }
  return (
    <Inspector
      key={tab.id === NO_TAB ? url.href : undefined}
      onCheck={check}
      tab={tab}
      href={url.href}
      snapshot={live.snapshot}
      live={live}
      settings={settings}
      changeSettings={changeSettings}
      firstLook={opened.firstLook}
      error={saveError ?? live.error}
    />
  );
}

export function showPopup(opening: Promise<Opening>): Promise<void> {
  traceRequestsOf(NO_TAB);
  return renderPage(opening.then((opened) => <Popup opened={opened} />));
}
