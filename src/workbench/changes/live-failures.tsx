import type { VNode } from 'preact';
import { plainText } from '../../core/text/sentence';
import { describeFailing } from '../../core/watch/event-wording';
import { countFailing } from '../../core/watch/key-urls';
import { describeKeyPages } from '../../core/watch/page-wording';
import { Notice } from '../../ui/status';
import { useAsync } from '../../ui/use-async';
import { useSite } from '../model';

/** What fails on the live site. `withKeyUrls` is for a view whose list of key URLs goes by another site's file. */
export function LiveFailures({ withKeyUrls }: { withKeyUrls: boolean }): VNode {
  const { keyUrls, changes } = useSite();
  const urls = keyUrls.urls.value;
  const live = keyUrls.live.value;
  const judged = useAsync(() => (withKeyUrls ? keyUrls.judge() : undefined), [withKeyUrls, urls, live]);
  const failing = describeFailing(countFailing(judged.latest ?? []), 'not blocked');
  const pages = changes.history.value?.pages.filter(({ fault }) => fault) ?? [];
  return (
    <>
      {failing && <Notice tone="bad">On the live site, {failing}.</Notice>}
      {pages.length > 0 && (
        <Notice tone="bad">{pages.map((page) => `${plainText(describeKeyPages([page]))}.`).join(' ')}</Notice>
      )}
    </>
  );
}
