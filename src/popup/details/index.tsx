// All of the popup that its first screen does without.
import type { VNode } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import { AllBots } from '../../ui/card/all-bots';
import { Why } from '../../ui/card/why';
import { usePage } from '../model';
import { FileTab } from './file-tab';
import { FlipFix } from './flip-fix';
import { usePageDetails } from './model';
import { UserAgentTest } from './user-agent-test';

export { UpdateNotice } from '../update-notice';
export { detailsOf } from './model';
export { PreviewOffer } from './page-scans';
export { RowDetails } from './row-details';

export function LaterTab(): VNode {
  const { place, settings, target, chooseBot, showLine, ...page } = usePage();
  const details = usePageDetails();
  const { tab } = place.value;
  const report = page.report.value!;
  // The tabs share one panel, which would stay scrolled to where the last one, or a file's issue, was left.
  useLayoutEffect(() => {
    const toTop = (): void => document.getElementById('panel')?.scrollTo(0, 0);
    toTop();
    return toTop;
  }, [place.value]);
  if (tab === 'file') return <FileTab report={report} />;
  if (tab === 'why')
    return (
      <Why report={report} url={target.value!} explain={details.explain} onShowLine={showLine}>
        <FlipFix report={report} />
      </Why>
    );
  return (
    <AllBots
      report={report}
      ownTokens={settings.current.value.ownTokens}
      judge={details.allBots}
      onChooseBot={chooseBot}
      onShowLine={showLine}
    >
      <UserAgentTest />
    </AllBots>
  );
}
