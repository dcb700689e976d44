// A page's hreflang targets, as the card and Copy report list them.
import { count, formatNumber } from '../text/format';
import type { Sentence } from '../text/sentence';
import type { JudgedAlternate } from './checks/hreflang';
import { INDEXABILITY_LABELS } from './page-check';

type Tone = 'bad' | 'warn' | 'muted' | 'good';

interface Look {
  label: string;
  tone: Tone;
  words?: Sentence;
}

const WORST_FIRST: readonly Tone[] = ['bad', 'warn', 'muted', 'good'];
const COUNTED_AS: Partial<Record<Tone, string>> = { bad: 'with an issue', warn: 'unknown', muted: 'not checked' };

function lookOf(alternate: JudgedAlternate, page: string): Look {
  const { url, state, invalid, lacksReturnLink } = alternate;
  if (invalid) return { label: 'Invalid', tone: 'bad', words: invalid };
  if (url === page) return { label: 'This page', tone: 'good' };
  if (lacksReturnLink) return { label: 'No return link', tone: 'bad' };
  if (state.kind === 'not-requested') return { label: INDEXABILITY_LABELS['not-checked'], tone: 'muted' };
  const label = INDEXABILITY_LABELS[state.kind];
  if (state.kind === 'indexable') return { label, tone: 'good' };
  return { label, tone: state.kind === 'unknown' ? 'warn' : 'bad', words: state.words };
}

export function alternateRows(
  alternates: readonly JudgedAlternate[],
  page: string,
): { title: string; rows: (JudgedAlternate & Look)[] } {
  const rows = alternates
    .map((each) => ({ ...each, ...lookOf(each, page) }))
    .sort((a, b) => WORST_FIRST.indexOf(a.tone) - WORST_FIRST.indexOf(b.tone));
  const counts = [...Map.groupBy(rows, ({ tone }) => COUNTED_AS[tone])].flatMap(([name, { length }]) =>
    name ? `${formatNumber(length)} ${name}` : [],
  );
  return { title: `${count(rows.length, 'hreflang target')}: ${counts.join(', ') || 'no issues'}`, rows };
}
