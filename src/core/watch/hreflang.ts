// Which of a watched page's hreflang targets are requested. A page may have dozens, and a round may come every 15 minutes.
import type { Bot } from '../bots/bot';
import { pageRulesOf } from '../bots/page-rules';
import type { JudgedAlternate } from '../page/checks/hreflang';
import type { ServedPage } from '../page/indexing/facts';
import { type PageTarget, translationsNamedBy } from '../page/requests/page-requests';
import { isDayOld } from './pages';
import type { HreflangState } from './site-issues';

const HREFLANG_LIMIT = 50;

const NEVER_CHECKED: HreflangState = { checkedAt: 0, broken: [], unclear: [] };

export interface DueHreflang extends HreflangState {
  targets: PageTarget[];
}

/** All of them once a day, and between those times the ones that did not pass. Undefined for a page that has none. */
export function dueHreflang(
  served: ServedPage,
  bot: Bot,
  { now, isWanted }: { now: number; isWanted: boolean },
  last: HreflangState = NEVER_CHECKED,
): DueHreflang | undefined {
  const all = pageRulesOf(bot).buildsIndex ? translationsNamedBy(served).slice(0, HREFLANG_LIMIT) : [];
  if (all.length === 0) return undefined;
  const areAllDue = isWanted || isDayOld(last.checkedAt, now);
  const clear = all.filter(({ url }) => !last.unclear.includes(url) && (areAllDue || last.broken.includes(url)));
  const unclear = last.unclear.flatMap((wanted) => all.find(({ url }) => url === wanted) ?? []);
  // Those that keep failing go last, since they end the requests to their host.
  return { ...last, targets: [...clear, ...unclear], checkedAt: areAllDue ? now : last.checkedAt };
}

/** `skipped` were due, and not requested. They go first next time. */
export function hreflangAfter(
  { checkedAt, broken: before }: DueHreflang,
  judged: readonly JudgedAlternate[],
  skipped: readonly string[],
): HreflangState {
  const urlsWhere = (test: (each: JudgedAlternate) => boolean): string[] => judged.filter(test).map(({ url }) => url);
  const unclear = [...skipped, ...urlsWhere(({ state }) => state.kind === 'unknown')];
  const broken = urlsWhere(({ state, lacksReturnLink }) => state.kind === 'non-indexable' || lacksReturnLink);
  return { checkedAt, broken: [...broken, ...before.filter((url) => unclear.includes(url))], unclear };
}
