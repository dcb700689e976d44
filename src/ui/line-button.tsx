import type { VNode } from 'preact';

/** Without `onShowLine` there is no file to show, and it is plain text. */
export function LineButton({ line, onShowLine }: { line: number; onShowLine?: (line: number) => void }): VNode {
  if (!onShowLine) return <span class="muted">line {line}</span>;
  return (
    <button type="button" class="link" title="Show in the file" onClick={() => onShowLine(line)}>
      line {line}
    </button>
  );
}
