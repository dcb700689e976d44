import type { ComponentChildren, VNode } from 'preact';
import { isExample } from '../core/example-site';
import { revealHidden, shorten } from '../core/text/site-text';

/** Text from a site or a file. */
export function Code({ text, limit = 600 }: { text: string; limit?: number }): VNode {
  return <code>{shorten(text, limit).split('\n').map(revealHidden).join('\n')}</code>;
}

/** `url` must come from `parseWebUrl`, which lets only http(s) through. The example site is on no server. */
export function WebLink({ url, children }: { url: string; children: ComponentChildren }): VNode {
  return (
    <a href={isExample(url) ? undefined : url} target="_blank" rel="noreferrer" title={url}>
      {children}
    </a>
  );
}
