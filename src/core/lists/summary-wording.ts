import { formatNumber, formatShare, formatWeight } from '../text/format';
import { LIST_STATE_LABELS } from './judge-list';
import type { Summary } from './summary';

/** "37 blocked · 4,107 clicks (85%)". `unit` is the weight's, where there is one. */
export function describeBlocked({ states: { blocked }, all }: Summary, unit: string | undefined): string {
  const urls = `${formatNumber(blocked.urls)} blocked`;
  return unit ? `${urls} · ${formatWeight(blocked.weight, unit)} (${formatShare(blocked.weight, all.weight)})` : urls;
}

export function describeRest({ states }: Summary): string {
  return (['allowed', 'server-error', 'unknown', 'waiting'] as const)
    .filter((state) => state === 'allowed' || states[state].urls > 0)
    .map((state) => `${formatNumber(states[state].urls)} ${LIST_STATE_LABELS[state].toLowerCase()}`)
    .join(' · ');
}
