import type { VNode } from 'preact';
import { workbenchUrl } from '../platform/own-urls';
import { Notice } from '../ui/status';
import { useAsync } from '../ui/use-async';
import { usePage } from './model';
import { OpenButton } from './open-button';

export function UpdateNotice(): VNode | null {
  const isOwed = useAsync(usePage().takeUpdateNotice, []).value;
  if (!isOwed) return null;
  return (
    <Notice tone="muted">
      This version makes new requests, without cookies. For the page in this popup: its canonical target, and robots.txt
      on more of the hosts that it names. For watched sites: their home pages and key URLs, which you can turn off under{' '}
      <OpenButton look="link" url={workbenchUrl()}>
        Sites
      </OpenButton>
      .
    </Notice>
  );
}
