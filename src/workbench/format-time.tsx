import type { VNode } from 'preact';
import { formatAge } from '../core/text/format';
export function formatTime(time: number): string {
  return new Date(time).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'medium' });
}

/** "today 14:34", or the day alone for an earlier one. */
export function formatWhen(time: number): string {
  const date = new Date(time);
  if (date.toDateString() === new Date().toDateString())
    return `today ${date.toLocaleTimeString(undefined, { timeStyle: 'short' })}`;
  const year = date.getFullYear() === new Date().getFullYear() ? undefined : 'numeric';
  return date.toLocaleDateString(undefined, { day: 'numeric', month: 'short', year });
}

/** How long something has been so, for a column headed "Since". */
export function Age({ since }: { since: number | undefined }): VNode | null {
  return since ? <span title={formatTime(since)}>{formatAge(Date.now() - since).replace(' ago', '')}</span> : null;
}
