import { render, type VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { parseWebUrl } from '../core/urls/web-url';
import {
  activeTab,
  hasAccessTo,
  hasFullAccess,
  onTabNavigated,
  optionsUrl,
  type TabInfo,
  workbenchUrl,
} from '../platform/browser';
import { AccessNotice } from '../ui/access';
import { useAsync, useRerun, useSettings, useSnapshot } from '../ui/hooks';
import { Notice } from '../ui/parts';
import { Inspector } from './inspector';
import { OpenButton } from './open-button';

function Placeholder({ title, children }: { title: string; children?: VNode | false }): VNode {
  return (
    <main class="placeholder stack">
      <h1>{title}</h1>
      {children}
      <div class="row">
        <OpenButton url={workbenchUrl()}>Open the workbench</OpenButton>
        <OpenButton url={optionsUrl}>Options</OpenButton>
      </div>
    </main>
  );
}

function Popup({ opened }: { opened: TabInfo }): VNode | null {
  const [tab, setTab] = useState(opened);
  useEffect(() => onTabNavigated(opened.id, setTab), [opened]);
  const url = parseWebUrl(tab.url);
  const live = useSnapshot(url?.origin);
  const [settings, changeSettings, saveError] = useSettings();
  const [grants, noteGrant] = useRerun();
  // Without access, a web page can look just like a page with nothing to check.
  const access = useAsync(
    () => (url ? hasAccessTo(url.href) : tab.url !== undefined || hasFullAccess()),
    [url?.origin, grants],
  );

  if (access.latest === false) {
    return (
      <Placeholder title="No access to this site">
        <AccessNotice onGranted={() => activeTab().then(setTab).then(live.refresh).then(noteGrant)} />
      </Placeholder>
    );
  }
  if (!url) {
    return (
      <Placeholder title="There is nothing to check here">
        <p class="muted">robots.txt applies only to http and https pages.</p>
      </Placeholder>
    );
  }
  if (!live.snapshot || !settings) {
    return (
      <Placeholder title={live.error ? 'Could not tell' : 'Fetching robots.txt…'}>
        {live.error ? <Notice tone="bad">{live.error}</Notice> : <p class="muted">{url.host}</p>}
      </Placeholder>
    );
  }
  return (
    <Inspector
      tab={tab}
      href={url.href}
      snapshot={live.snapshot}
      live={live}
      settings={settings}
      changeSettings={changeSettings}
      error={saveError ?? live.error}
    />
  );
}

render(<Popup opened={await activeTab()} />, document.body);
