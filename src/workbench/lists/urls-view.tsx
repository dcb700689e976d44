import type { VNode } from 'preact';
import { revealHidden, shorten } from '../../core/text/site-text';
import { Notice } from '../../ui/status';
import { AddSources, type AddSourcesProps } from './add-sources';
import { Results, type ResultsProps } from './results';
import { SourceList } from './source-list';

function Welcome({ onExample }: { onExample: () => void }): VNode {
  return (
    <section class="card" aria-label="What this view is for">
      <h2>Which blocked URLs matter?</h2>
      <p>Add URLs to see which of them robots.txt blocks, and by which rule. Draft and Changes test the same URLs.</p>
      <ul class="bullets">
        <li>
          <strong>An export</strong> (.csv, .xlsx, or Search Console’s .zip) shows the clicks that each rule costs.
        </li>
        <li>
          <strong>Sitemaps</strong> show the URLs that are submitted but blocked.
        </li>
        <li>
          <strong>An access log</strong> (plain or .gz) shows what each bot crawls. No IP address is kept.
        </li>
      </ul>
      <div class="row">
        <button type="button" onClick={onExample}>
          Load an example
        </button>
        <span class="muted">Files are read in this browser, and never uploaded.</span>
      </div>
    </section>
  );
}

type Props = Omit<AddSourcesProps, 'pasted' | 'onPaste'> & ResultsProps;

export function UrlsView(props: Props): VNode {
  const { sources, workspace, list, site } = props;
  const { shelf, queues } = sources;
  return (
    <>
      <section class="card" aria-label="URLs to test">
        <AddSources
          {...props}
          pasted={workspace.settings.pasted ?? ''}
          onPaste={(text) => workspace.change({ pasted: text || undefined })}
        />
        {queues.map(({ status, failures }) => (
          <>
            {status}
            {failures.map(({ name, message }) => (
              <Notice tone="bad">
                <strong>{revealHidden(shorten(name, 120))}:</strong> {message}
              </Notice>
            ))}
          </>
        ))}
        <SourceList sources={sources} judged={list.judged} site={site} />
      </section>
      {shelf.infos.size > 0 && <Results {...props} />}
      {shelf.active.length === 0 && !queues.some(({ isRunning }) => isRunning) && (
        <Welcome onExample={sources.addExample} />
      )}
    </>
  );
}
