import { readTypedOrigin } from '../core/urls/typed-url';
import { hostOf } from '../core/urls/web-url';
import { traceRequestsOf } from '../platform/net/request-trace';
import { followBrowser } from '../platform/view-io';
import { openWorkbench } from '../state/workbench';
import { renderPage } from '../ui/errors';
import { workbenchIo } from './io';
import { Shell } from './shell';
import webWorkerUrl from './web-worker?worker&url';
import { followWindow, placeInAddress } from './window';

const query = new URLSearchParams(location.search);
const origin = readTypedOrigin(query.get('origin') ?? '');
const tabId = query.has('tab') ? Number(query.get('tab')) : undefined;

if (origin) document.title = `${hostOf(origin)} · Workbench`;
traceRequestsOf(undefined);
followBrowser();
const webWorker = new Worker(webWorkerUrl, { type: 'module' });
void renderPage(
  openWorkbench(origin, placeInAddress(origin !== undefined), workbenchIo(webWorker)).then((workbench) => {
    followWindow(workbench);
    const sent = query.get('sent');
    if (sent) void workbench.addSentUrls(sent);
    return <Shell workbench={workbench} tabId={tabId} />;
  }),
);
