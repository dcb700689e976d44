import type { ComponentChildren, VNode } from 'preact';
import { isExample } from '../core/example-site';
import { revealHidden, shorten } from '../core/text/site-text';
import { relativeTo } from '../core/urls/web-url';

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

/** The end of a URL tells most about its page, so this much of it always shows. */
const END_LENGTH = 14;

/** A URL on one line, without the host of `origin`. Where it lacks room, it is cut in the middle. */
export function CutUrl({ url, origin }: { url: string; origin?: string }): VNode {
  const text = revealHidden(relativeTo(origin, url));
  const end = text.length > 2 * END_LENGTH ? text.slice(-END_LENGTH) : '';
  return (
    <code class="cut-url" title={url} style={{ '--end-length': end.length }}>
      <span>{shorten(text.slice(0, text.length - end.length), 300)}</span>
      {end}
    </code>
  );
}
