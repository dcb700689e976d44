import type { VNode } from 'preact';
import { count } from '../core/text/format';
import { workbenchUrl } from '../platform/own-urls';
import { Notice } from '../ui/status';
import { usePage } from './model';
import { OpenButton } from './open-button';

/** Says what the mark on the toolbar icon is about. */
export function UnseenNotice(): VNode | null {
  const page = usePage();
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
