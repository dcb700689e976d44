import type { VNode } from 'preact';
import { formatAge } from '../core/text/format';
import { formatTime } from './format-time';

/** How long something has been so, for a column headed "Since". */
export function Age({ since }: { since: number | undefined }): VNode | null {
  return since ? <span title={formatTime(since)}>{formatAge(Date.now() - since).replace(' ago', '')}</span> : null;
}
