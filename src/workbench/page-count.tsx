import type { VNode } from 'preact';
import { PAGE_COUNT_LIMIT } from '../core/list/page-plan';

/** The field for how many pages a run requests. */
export function PageCount({ value, onChange }: { value: number; onChange: (typed: number) => void }): VNode {
  return (
    <input
      type="number"
      name="pageCount"
      aria-label="Number of pages"
      min={1}
      max={PAGE_COUNT_LIMIT}
      value={value}
      onChange={(event) => onChange(event.currentTarget.valueAsNumber)}
    />
  );
}
