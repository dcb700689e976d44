import type { VNode } from 'preact';
import type { IssueLine } from '../core/page/issue-lines';
import { plainText } from '../core/text/sentence';
import { Icon } from '../ui/icon';
import { usePage } from './model';

export function IssueLines({ lines }: { lines: readonly IssueLine[] }): VNode {
  const { show } = usePage();
  return (
    <>
      {lines.map(({ name, detail, isNote, isOfFile }) => (
        <button
          type="button"
          class={`status-line issue ${isNote ? 'muted' : 'warn'}`}
          title={plainText(detail)}
          onClick={() => show(isOfFile ? 'faults' : 'page')}
        >
          <Icon name={isNote ? 'info' : 'warning'} />
          <span>
            <strong>{name}</strong> · {plainText(detail)}
          </span>
        </button>
      ))}
    </>
  );
}
