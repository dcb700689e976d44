import type { VNode } from 'preact';
import type { JudgedAlternate } from '../../core/page/checks/hreflang';
import { INDEXABILITY_LABELS } from '../../core/page/page-check';
import { count, formatNumber } from '../../core/text/format';
import { plainText, type Sentence } from '../../core/text/sentence';
import { revealHidden } from '../../core/text/site-text';
import { Code } from '../site-text';
import { SomeList } from '../some-of';
import { Tag, type Tone } from '../tag';

const WORST_FIRST: readonly Tone[] = ['bad', 'warn', 'muted', 'good'];
const COUNTED_AS: Partial<Record<Tone, string>> = { bad: 'with an issue', warn: 'unknown', muted: 'not checked' };

function lookOf(alternate: JudgedAlternate, page: string): { label: string; tone: Tone; words?: Sentence } {
  const { url, state, invalid, lacksReturnLink } = alternate;
  if (invalid) return { label: 'Invalid', tone: 'bad', words: invalid };
  if (url === page) return { label: 'This page', tone: 'good' };
  if (lacksReturnLink) return { label: 'No return link', tone: 'bad' };
  if (state.kind === 'not-requested') return { label: INDEXABILITY_LABELS['not-checked'], tone: 'muted' };
  const label = INDEXABILITY_LABELS[state.kind];
  if (state.kind === 'indexable') return { label, tone: 'good' };
  return { label, tone: state.kind === 'unknown' ? 'warn' : 'bad', words: state.words };
}

export function Alternates({ alternates, page }: { alternates: JudgedAlternate[]; page: string }): VNode | null {
  if (alternates.length === 0) return null;
  const rows = alternates
    .map((each) => ({ ...each, ...lookOf(each, page) }))
    .sort((a, b) => WORST_FIRST.indexOf(a.tone) - WORST_FIRST.indexOf(b.tone));
  const counts = [...Map.groupBy(rows, ({ tone }) => COUNTED_AS[tone])].flatMap(([name, { length }]) =>
    name ? `${formatNumber(length)} ${name}` : [],
  );
  return (
    <section>
      <h2>
        {count(rows.length, 'hreflang target')}: {counts.join(', ') || 'no issues'}
      </h2>
      <SomeList items={rows} first={3}>
        {({ url, languages, label, tone, words }) => (
          <>
            <Tag tone={tone}>{label}</Tag> <span class="muted">{revealHidden(languages.join(' '))}</span>{' '}
            <Code text={url} limit={160} />
            {words && <p class="muted">{plainText(words)}</p>}
          </>
        )}
      </SomeList>
    </section>
  );
}
