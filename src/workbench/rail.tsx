import type { ComponentChildren, VNode } from 'preact';
import { formatNumber } from '../core/text/format';
import { optionsUrl } from '../platform/own-urls';
import { SITE_VIEWS, type ViewName } from '../state/address';
import { FetchStatus } from '../ui/fetch-status';
import { DraftEdited } from './draft/draft-edited';
import { useWorkbench } from './model';
import { SiteSwitcher } from './site-switcher';
import { ViewLink } from './view-link';
import { VIEW_NAMES } from './view-names';
import { SitesWithIssues } from './watch/sites-with-issues';

function RailLink({ view, children }: { view: ViewName; children?: ComponentChildren }): VNode {
  const { address } = useWorkbench();
  return (
    // The workspace has the newest filters of URLs, which another view may have changed.
    <ViewLink view={view} params={view === 'urls' ? {} : undefined} isCurrent={address.view.value === view}>
      {VIEW_NAMES[view]} {children}
    </ViewLink>
  );
}

const Count = ({ of }: { of?: number }): VNode | null => (of ? <small>{formatNumber(of)}</small> : null);

function IssueCount(): VNode {
  const audit = useWorkbench().site?.audit;
  const report = audit?.report.value ?? (audit?.isBeforeRunCurrent.value ? audit.beforeRun.value : undefined);
  return <Count of={report?.issues.length} />;
}

const UrlCount = (): VNode => <Count of={useWorkbench().list.judged.value?.info.size} />;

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
          {view === 'audit' && <IssueCount />}
          {view === 'urls' && <UrlCount />}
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
