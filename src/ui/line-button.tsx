import type { VNode } from 'preact';

export function LineButton({ line, onShowLine }: { line: number; onShowLine: (line: number) => void }): VNode {
  return (
    <button type="button" class="link" title="Show in the file" onClick={() => onShowLine(line)}>
      line {line}
    </button>
  );
}
