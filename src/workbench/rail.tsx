import type { ComponentChildren, VNode } from 'preact';
import { formatNumber } from '../core/text/format';
import { optionsUrl } from '../platform/own-urls';
import { SITE_VIEWS, type ViewName } from '../state/address';
import { urlsParams } from '../state/list/table';
import { FetchStatus } from '../ui/fetch-status';
import { DraftEdited } from './draft/draft-edited';
import { VIEW_NAMES, ViewLink } from './links';
import { useWorkbench } from './model';
import { SiteSwitcher } from './site-switcher';
import { SiteStateTag, SitesWithIssues } from './watch/site-state-tag';

function RailLink({ view, children }: { view: ViewName; children?: ComponentChildren }): VNode {
  const { address, table } = useWorkbench();
  // URLs opens with the user's own filters, which the workspace has, but not with those that a count of Audit has set.
  const { counted, result } = table.query.value;
  const ofUrls = counted || result ? urlsParams({}) : {};
  return (
    <ViewLink view={view} params={view === 'urls' ? ofUrls : undefined} isCurrent={address.view.value === view}>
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

function WatchedState(): VNode | null {
  const { site, board } = useWorkbench();
  const state = board.rows.value?.find(({ origin }) => origin === site?.origin)?.state;
  return state && state !== 'ok' && state !== 'unknown' ? <SiteStateTag state={state} /> : null;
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
          {view === 'audit' && <IssueCount />}
          {view === 'urls' && <UrlCount />}
          {view === 'draft' && <DraftEdited />}
          {view === 'changes' && <WatchedState />}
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
