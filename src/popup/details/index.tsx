// All of the popup that its first screen does without.
import type { VNode } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import { isFirefox } from '../../platform/environment';
import { traceRequestsOf } from '../../platform/net/request-trace';
import { NO_TAB } from '../../platform/tabs';
import type { Page } from '../../state/page/page';
import { completePage, type WholePage } from '../../state/page/whole-page';
import { AllBots } from '../../ui/card/all-bots';
import { Why } from '../../ui/card/why';
import { OwnCopyLabel } from '../../ui/own-copy';
import { useWholePage } from '../model';
import { FileTab } from './file-tab';
import { FlipFix } from './flip-fix';
import { detailsIo, startWebWorker } from './io';
import { UserAgentTest } from './user-agent-test';

export { UpdateNotice } from '../update-notice';
export { FileCount } from './file-tab';
export { KeyUrlItem, KeyUrlNotice, UnseenNotice } from './notices';
export { PreviewOffer } from './page-scans';
export { RowDetails } from './row-details';
export { startSidePanel } from './side-panel';

export function openWholePage(page: Page): WholePage {
  // Chromium takes a filter of no tab for the workbench's, which has none, and would remove both when the popup closes.
  traceRequestsOf(isFirefox ? NO_TAB : undefined);
  return completePage(page, { ...detailsIo, compute: startWebWorker() });
}

export function LaterTab(): VNode {
  const { site, place, settings, target, explain, allBots, chooseBot, showLine, ...page } = useWholePage();
  const { tab } = place.value;
  const { ownCopy } = site.file.value!;
  const { ownTokens } = settings.current.value;
  const report = page.report.value!;
  // The tabs share one panel, which would stay scrolled to where the last one, or a file's issue, was left.
  useLayoutEffect(() => {
    const toTop = (): void => document.getElementById('panel')?.scrollTo(0, 0);
    toTop();
    return toTop;
  }, [place.value]);
  return (
    <>
      {ownCopy && <OwnCopyLabel copy={ownCopy} />}
      {tab === 'file' && <FileTab report={report} />}
      {tab === 'why' && (
        <Why report={report} url={target.value!} explain={explain} onShowLine={showLine}>
          <FlipFix report={report} />
        </Why>
      )}
      {tab === 'bots' && (
        <AllBots report={report} ownTokens={ownTokens} judge={allBots} onChooseBot={chooseBot} onShowLine={showLine}>
          <UserAgentTest />
        </AllBots>
      )}
    </>
  );
}
