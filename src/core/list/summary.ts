import { addImpact, type Impact, noImpact } from '../explain/rule-impact';
import { formatNumber, formatShare, formatWeight } from '../text/format';
import { decisionAt, LIST_STATE_LABELS, LIST_STATES, type ListState, type Verdicts } from './judge-list';

/** Of one bot's verdicts. In a list without a weight, each URL weighs 1. */
export interface Summary {
  bot: string;
  all: Impact;
  /** `blocked` leaves out what is intended. */
  states: Record<ListState, Impact>;
  /** The URLs that are blocked by rules which are marked as intended. */
  intended: Impact;
}

export function summarise(verdicts: Verdicts, weights?: ArrayLike<number>): Summary {
  const all = noImpact();
  const intended = noImpact();
  const states = Object.fromEntries(LIST_STATES.map((state) => [state, noImpact()])) as Summary['states'];
  for (let index = 0; index < verdicts.decisionOf.length; index++) {
    const weight = weights ? weights[index]! : 1;
    const { state, isIntended } = decisionAt(verdicts, index);
    addImpact(all, 1, weight);
    addImpact(isIntended ? intended : states[state], 1, weight);
  }
  return { bot: verdicts.bot.name, all, states, intended };
}

/** "37 blocked, with 4,107 clicks (85%)". `unit` is the weight's, where there is one. */
export function describeTotals({ states, all, intended }: Summary, unit: string | undefined): string {
  const { blocked, allowed } = states;
  const undecided = (['server-error', 'unknown', 'waiting'] as const)
    .filter((state) => states[state].urls > 0)
    .map((state) => `${formatNumber(states[state].urls)} ${LIST_STATE_LABELS[state].toLowerCase()}`);
  // Where no URL is known to be allowed or blocked, "0 blocked" would read as good news.
  if (undecided.length > 0 && blocked.urls + allowed.urls + intended.urls === 0) return undecided.join(' · ');
  const share = formatShare(blocked.weight, all.weight);
  const weight = unit && blocked.urls > 0 ? `, with ${formatWeight(blocked.weight, unit)} (${share})` : '';
  const asIntended = intended.urls > 0 ? [`${formatNumber(intended.urls)} intended`] : [];
  return [`${formatNumber(blocked.urls)} blocked${weight}`, ...asIntended, ...undecided].join(' · ');
}
