import type { VNode } from 'preact';
import type { Snapshot } from '../../core/crawl/snapshot';
import { mayHoldVisitors } from '../../core/import/logs/detect-log';
import { namedSitemaps, whyNoSitemap } from '../../core/import/sitemaps/named-sitemaps';
import { count } from '../../core/text/format';
import { readTypedUrl } from '../../core/urls/typed-url';
import { withoutFragment } from '../../core/urls/web-url';
import { EntryForm } from '../../ui/entry-form';
import { FileButton } from '../../ui/files';
import { useWorkbench } from '../model';

/** A text box this full would make the page pause, so a longer paste goes straight to the test. */
const LONGEST_SHOWN_PASTE = 100_000;

function AddSitemaps({ snapshot }: { snapshot: Snapshot }): VNode {
  const { sources } = useWorkbench();
  const { origin } = snapshot;
  const named = namedSitemaps(snapshot);
  return (
    <div class="row">
      {named.length > 0 ? (
        <button type="button" onClick={() => sources.addSitemaps(named)}>
          Read the {named.length === 1 ? 'sitemap' : count(named.length, 'sitemap')} in{' '}
          {snapshot.suppliedBy && 'your copy of '}robots.txt
        </button>
      ) : (
        <span class="muted">{whyNoSitemap(snapshot)}</span>
      )}
      <EntryForm
        label="Sitemap URL"
        placeholder="Another sitemap’s URL"
        action="Read sitemap"
        initial={named.length > 0 ? undefined : '/sitemap.xml'}
        read={(typed) =>
          readTypedUrl(typed, origin) ??
          (/^[\w-]+\.\w/.test(typed.trim()) ? readTypedUrl(`/${typed.trim()}`, origin) : undefined)
        }
        hint="Give a full URL, or a path such as /sitemap.xml."
        onSubmit={(url) => sources.addSitemaps([{ url: withoutFragment(url.href), initiator: url.origin }])}
      />
    </div>
  );
}

/** `tabId` is the tab that the workbench was opened from. */
export function AddSources({ tabId }: { tabId?: number }): VNode {
  const { sources, site, live, workspace } = useWorkbench();
  const snapshot = live.file.value?.inUse;
  const pasted = workspace.settings.value.pasted ?? '';
  function takeWithoutShowing(event: ClipboardEvent): void {
    const text = event.clipboardData?.getData('text/plain') ?? '';
    if (text.length <= LONGEST_SHOWN_PASTE && !mayHoldVisitors(text)) return;
    event.preventDefault();
    void sources.addPasted(text);
  }
  return (
    <>
      <textarea
        rows={2}
        aria-label="URLs, one a line"
        placeholder={`Paste ${site ? 'URLs or paths' : 'URLs'}, or drop a file: an export from Search Console, Analytics or a crawler, or an access log`}
        spellcheck={false}
        value={pasted}
        onPaste={takeWithoutShowing}
        onInput={({ currentTarget: { value }, inputType }) => {
          workspace.change({ pasted: value || undefined });
          // Typing waits for the button: half a host name is another site.
          if (value.trim() && (inputType === 'insertFromPaste' || inputType === 'insertFromDrop'))
            void sources.addTyped(value);
        }}
      />
      <div class="row">
        <button type="button" class="primary" disabled={!pasted.trim()} onClick={() => sources.addTyped(pasted)}>
          Test URLs
        </button>
        <FileButton label="Choose a file…" takesSeveral onFile={(file) => sources.addFiles([file])} />
        {tabId !== undefined && (
          <button type="button" onClick={() => sources.addLinks(tabId)}>
            From the page’s links
          </button>
        )}
        <div class="grow" />
        {snapshot && <AddSitemaps snapshot={snapshot} />}
      </div>
    </>
  );
}
