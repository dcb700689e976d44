import type { ComponentChildren, VNode } from 'preact';
import { optionsUrl } from '../platform/own-urls';
import { SITE_VIEWS, type ViewName } from '../state/address';
import { FetchStatus } from '../ui/fetch-status';
import { DraftEdited } from './draft/draft-edited';
import { useWorkbench } from './model';
import { SiteSwitcher } from './site-switcher';
import { ViewLink } from './view-link';
import { SitesWithIssues } from './watch/sites-with-issues';

export const VIEW_NAMES: Record<ViewName, string> = {
  sites: 'Sites',
  compare: 'Compare sites',
  audit: 'Audit',
  urls: 'URLs',
  logs: 'Logs',
  draft: 'Draft',
  changes: 'Changes',
};

function RailLink({ view, children }: { view: ViewName; children?: ComponentChildren }): VNode {
  const { address } = useWorkbench();
  return (
    <ViewLink view={view} isCurrent={address.view.value === view}>
      {VIEW_NAMES[view]} {children}
    </ViewLink>
  );
}

export function Rail(): VNode {
  const { live, otherFiles, isFetching, refresh } = useWorkbench();
  return (
    <nav class="rail" aria-label="Views">
      <p class="product">Robots Inspector</p>
      <RailLink view="sites">
        <SitesWithIssues />
      </RailLink>
      <RailLink view="compare" />
      <SiteSwitcher />
      {SITE_VIEWS.map((view) => (
        <RailLink key={view} view={view}>
          {view === 'draft' && <DraftEdited />}
        </RailLink>
      ))}
      <div class="grow" />
      {(live.file.value || otherFiles.value[0]) && (
        <FetchStatus
          file={live.file.value}
          others={otherFiles.value}
          isFetching={isFetching.value}
          onRefresh={refresh}
        />
      )}
      <a href={optionsUrl} target="_blank" rel="noreferrer">
        Options
      </a>
    </nav>
  );
}
