import type { VNode } from 'preact';
import { count } from '../../core/text/format';
import { Notice } from '../../ui/status';
import { useAsync } from '../../ui/use-async';
import { useSite } from '../model';

/** For when the list of key URLs goes by another site's file. */
export function LiveFailures(): VNode | null {
  const { keyUrls } = useSite();
  const judged = useAsync(() => keyUrls.judge(), [keyUrls.urls.value, keyUrls.live.value]);
  const failing = judged.latest?.filter(({ result }) => result === 'fails').length;
  if (!failing) return null;
  return (
    <Notice tone="bad">On the live site, {count(failing, 'key URL has', 'key URLs have')} the wrong verdict.</Notice>
  );
}
