import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { botLabel } from '../core/bots/lookup';
import type { PageReport } from '../core/page/checks/page-report';
import { matchedPath } from '../core/robots/path';
import { count } from '../core/text/format';
import { askWorker } from '../platform/messages';
import { workbenchUrl } from '../platform/own-urls';
import { JobStatus, useJob } from '../ui/job';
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

export function KeyUrlButton({ report: { url, bot, crawl, snapshot } }: { report: PageReport }): VNode | null {
  const [isAdded, setAdded] = useState(false);
  const job = useJob();
  const mustBe = crawl.state;
  if (mustBe !== 'allowed' && mustBe !== 'blocked') return null;
  if (isAdded)
    return (
      <p role="status">
        It is now a key URL, which must stay {mustBe} for {botLabel(bot)}.
      </p>
    );
  const add = (): Promise<void> =>
    job.start(() =>
      askWorker('key-url', { origin: snapshot.origin, path: matchedPath(url), bot: bot.name, mustBe }).then(() =>
        setAdded(true),
      ),
    );
  return (
    <>
      <button type="button" class="link more" onClick={add}>
        Make this a key URL: it must stay {mustBe}
      </button>
      <JobStatus job={job} />
    </>
  );
}
