import type { VNode } from 'preact';
import { Notice } from '../ui/status';
import { useAsync } from '../ui/use-async';
import { useWholePage } from './model';

export function UpdateNotice(): VNode | null {
  const known = useAsync(useWholePage().takeUpdateNotice, []).value;
  if (!known) return null;
  return (
    <Notice tone="muted">
      <div class="stack update-notice">
        <strong>This version makes new requests, all without cookies.</strong>
        {known < 3 && (
          <p>
            This popup requests {known < 2 ? 'the open page, its' : 'the page’s'} canonical target and robots.txt on
            hosts that it names. Watching {known < 2 && 'runs hourly, and '}requests home pages and key URLs.
          </p>
        )}
        <p>
          Watching, Check pages and audits request canonical, refresh and hreflang targets and their robots.txt on any
          domain, URLs with product codes, and one made-up URL. Watching also reads a sitemap daily, and an audit
          follows links, up to 500 pages. Requests for robots.txt and sitemaps name your browser’s languages.
        </p>
        <p>To watch only robots.txt, untick Check pages in Sites.</p>
      </div>
    </Notice>
  );
}
