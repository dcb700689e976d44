import type { VNode } from 'preact';
import { count, formatNumber } from '../../core/text/format';
import { isIssueState } from '../../core/watch/status-lines';
import { Tag } from '../../ui/tag';
import { useWorkbench } from '../model';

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
