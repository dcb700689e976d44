import type { Settings } from '../stored/settings';
import { isPaused } from '../stored/settings';
import type { Navigation } from './facts';

export type ReasonToWait = 'setting' | 'paused' | 'post' | 'query';

/** A GET can have effects. Gives the reason, if there is one, to ask for this page only on a click. */
export function reasonToWait(url: string, settings: Settings, navigation?: Navigation): ReasonToWait | undefined {
  if (settings.pageRequests === 'on-click') return 'setting';
  if (isPaused(settings, new URL(url).hostname)) return 'paused';
  if (navigation?.isPost) return 'post';
  return url.includes('?') ? 'query' : undefined;
}
