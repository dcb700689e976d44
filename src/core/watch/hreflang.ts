// Which of a watched page's hreflang targets are requested. A page may have dozens, and a round may come every 15 minutes.
import type { Bot } from '../bots/bot';
import { pageRulesOf } from '../bots/page-rules';
import type { JudgedAlternate } from '../page/checks/hreflang';
import type { ServedPage } from '../page/indexing/facts';
import { type PageTarget, translationsNamedBy } from '../page/requests/page-requests';
import { isDayOld } from './pages';
import type { HreflangState } from './site-issues';

const HREFLANG_LIMIT = 50;

export interface DueHreflang {
  targets: PageTarget[];
  /** Absent for a page that has none. */
  checkedAt?: number;
}

/** All of them once a day, and between those times the ones that did not pass. */
export function dueHreflang(served: ServedPage, bot: Bot, last: HreflangState | undefined, now: number): DueHreflang {
  const targets = pageRulesOf(bot).buildsIndex ? translationsNamedBy(served).slice(0, HREFLANG_LIMIT) : [];
  if (targets.length === 0) return { targets };
  if (!last || isDayOld(last.checkedAt, now)) return { targets, checkedAt: now };
  return { targets: targets.filter(({ url }) => last.failing.includes(url)), checkedAt: last.checkedAt };
}

/** `judged` are the targets that were due. */
export function hreflangAfter(
  { checkedAt }: DueHreflang,
  judged: readonly JudgedAlternate[],
): HreflangState | undefined {
  const failing = judged.filter(({ state, lacksReturnLink }) => state.kind !== 'indexable' || lacksReturnLink);
  return checkedAt === undefined ? undefined : { checkedAt, failing: failing.map(({ url }) => url) };
}
