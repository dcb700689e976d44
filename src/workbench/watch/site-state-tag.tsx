import type { VNode } from 'preact';
import { count, formatNumber } from '../../core/text/format';
import { isIssueState, SITE_STATE_LABELS, type SiteState } from '../../core/watch/status-lines';
import { SEVERITY_TONES, Tag, type Tone } from '../../ui/tag';
import { useWorkbench } from '../model';

const TONES: Record<SiteState, Tone> = { ...SEVERITY_TONES, changed: 'info', unknown: 'muted', ok: 'good' };

export function SiteStateTag({ state }: { state: SiteState }): VNode {
  return <Tag tone={TONES[state]}>{SITE_STATE_LABELS[state]}</Tag>;
}

/** For the rail. */
export function SitesWithIssues(): VNode | null {
  const amount = useWorkbench().board.rows.value?.filter(({ state }) => isIssueState(state)).length;
  if (!amount) return null;
  return (
    <Tag tone="bad" title={`${count(amount, 'site')} with issues`}>
      {formatNumber(amount)}
      <span class="unseen"> with issues</span>
    </Tag>
  );
}
