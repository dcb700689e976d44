import { render, type VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { Settings } from '../core/settings';
import type { Snapshot } from '../core/snapshot';
import { parseWebUrl } from '../core/urls/web-url';
import { hasAccessTo, hasFullAccess } from '../platform/access';
import { requestSnapshot } from '../platform/messages';
import { optionsUrl, workbenchUrl } from '../platform/own-urls';
import { nextPaint, within } from '../platform/pacing';
import { loadSettings } from '../platform/settings';
import { onTabNavigated, readTab, type TabInfo } from '../platform/tabs';
import { AccessNotice } from '../ui/access';
import { Notice } from '../ui/status';
import { useAsync, useRerun } from '../ui/use-async';
import { useSettings } from '../ui/use-settings';
import { useSnapshot } from '../ui/use-snapshot';
import { Inspector } from './inspector';
import { OpenButton } from './open-button';

const PLACEHOLDER_AFTER_MS = 150;
/** A worker that is slow to wake should not turn the badge's verdict back into “Fetching”. */
const KEEP_GLANCE_MS = 1000;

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

interface Opening {
  tab: TabInfo;
  settings: Settings;
  snapshot?: Snapshot;
}

function Popup({ opened }: { opened: Opening }): VNode {
  const [tab, setTab] = useState(opened.tab);
  useEffect(() => onTabNavigated(({ id, url }) => id === tab.id && setTab({ id, url })), [tab.id]);
  const url = parseWebUrl(tab.url);
  const live = useSnapshot(url?.origin, opened.snapshot);
  const [settings, changeSettings, saveError] = useSettings(opened.settings);
  const [grants, noteGrant] = useRerun();
  // Without access, a web page can look just like a page with nothing to check.
  const access = useAsync(
    () => nextPaint().then(() => (url ? hasAccessTo(url.href) : tab.url !== undefined || hasFullAccess())),
    [url?.origin, grants],
  );

  if (access.latest === false) {
    return (
      <Placeholder title="No access to this site">
        <AccessNotice onGranted={() => readTab(tab.id).then(setTab).then(live.refresh).then(noteGrant)} />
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
  if (!live.snapshot) {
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

/** Gathers the answer before the first render, which then needs no placeholder and no second layout. */
export async function showPopup(tab: TabInfo, showsVerdict: boolean): Promise<void> {
  const origin = parseWebUrl(tab.url)?.origin;
  const request = origin ? requestSnapshot(origin).catch(() => undefined) : Promise.resolve(undefined);
  const [snapshot, settings] = await Promise.all([
    within(showsVerdict ? KEEP_GLANCE_MS : PLACEHOLDER_AFTER_MS, request),
    loadSettings(),
  ]);
  // The benchmark reads this mark.
  void nextPaint().then(() => performance.mark('whole'));
  document.body.replaceChildren();
  render(<Popup opened={{ tab, snapshot, settings }} />, document.body);
}
