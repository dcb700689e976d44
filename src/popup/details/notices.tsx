import type { VNode } from 'preact';
import { count } from '../../core/text/format';
import { workbenchUrl } from '../../platform/own-urls';
import { JobStatus } from '../../ui/job';
import { MenuItem } from '../../ui/menu';
import { Notice } from '../../ui/status';
import { useWholePage } from '../model';
import { OpenButton } from '../open-button';

/** Says what the mark on the toolbar icon is about. */
export function UnseenNotice(): VNode | null {
  const page = useWholePage();
  const origin = page.origin.value!;
  const { hasUnseenChange, unseenSites = 0 } = page.watching.state.value ?? {};
  if (unseenSites === 0) return null;
  return (
    <Notice>
      {hasUnseenChange ? 'This watched site has' : count(unseenSites, 'watched site has', 'watched sites have')} new
      alerts.{' '}
      <OpenButton look="link" url={hasUnseenChange ? workbenchUrl({ origin }, 'changes') : workbenchUrl()}>
        {hasUnseenChange ? 'See what changed' : 'Open Sites'}
      </OpenButton>
    </Notice>
  );
}

export function KeyUrlItem(): VNode | null {
  const { keyUrl, watching } = useWholePage();
  const mustBe = keyUrl.mustBe.value;
  if (!mustBe) return null;
  const isWatched = watching.state.value?.isWatched;
  return (
    <MenuItem
      title={isWatched ? `Alerts you unless it stays ${mustBe}` : 'For a watched site'}
      isDisabled={!isWatched}
      onChoose={keyUrl.add}
    >
      Make this a key URL
    </MenuItem>
  );
}

export function KeyUrlNotice(): VNode {
  const { keyUrl, bot } = useWholePage();
  return (
    <>
      {keyUrl.isAdded.value && (
        <Notice tone="good">
          It is now a key URL, which must stay {keyUrl.mustBe.value} for {bot.value.name}.
        </Notice>
      )}
      <JobStatus job={keyUrl.job} />
    </>
  );
}
