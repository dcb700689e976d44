import type { VNode } from 'preact';
import { readTypedOrigin } from '../core/urls/typed-url';
import { EntryForm, SITE_HINT } from '../ui/entry-form';
import { Empty, PageHeader } from '../ui/page-header';
import { ExampleLink, VIEW_NAMES } from './links';
import { useOpenSite } from './site-switcher';

const PURPOSES = {
  audit: 'Open a site to see its issues',
  draft: 'Open a site to try a change to its robots.txt',
  changes: 'Open a site to see how its robots.txt has changed',
};

/** For the views that need a site, while there is none. */
export function NoSite({ view }: { view: keyof typeof PURPOSES }): VNode {
  const openSite = useOpenSite();
  return (
    <>
      <PageHeader title={VIEW_NAMES[view]} />
      <Empty
        text={
          <>
            {PURPOSES[view]}, or <ExampleLink view={view}>load an example</ExampleLink>.
          </>
        }
      >
        <EntryForm
          label="Site to open"
          placeholder="example.com"
          action="Open site"
          read={readTypedOrigin}
          hint={SITE_HINT}
          onSubmit={openSite}
        />
      </Empty>
    </>
  );
}
