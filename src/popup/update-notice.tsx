import type { VNode } from 'preact';
import { workbenchUrl } from '../platform/own-urls';
import { takeUpdateNotice } from '../platform/store/update-notice';
import { nextPaint } from '../platform/timing';
import { Notice } from '../ui/status';
import { useAsync } from '../ui/use-async';
import { OpenButton } from './open-button';

export function UpdateNotice(): VNode | null {
  const isOwed = useAsync(() => nextPaint().then(takeUpdateNotice), []).value;
  if (!isOwed) return null;
  return (
    <Notice tone="muted">
      This version makes two new requests, without cookies: for a checked page’s canonical target, and for your watched
      sites’ home pages and key URLs. Turn the latter off for a site under{' '}
      <OpenButton look="link" url={workbenchUrl()}>
        Sites
      </OpenButton>
      .
    </Notice>
  );
}
