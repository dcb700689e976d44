import type { VNode } from 'preact';
import type { JudgedAlternate } from '../../core/page/checks/hreflang';
import { INDEXABILITY_LABELS } from '../../core/page/page-check';
import { count, formatNumber } from '../../core/text/format';
import { plainText, type Sentence } from '../../core/text/sentence';
import { revealHidden } from '../../core/text/site-text';
import { Code } from '../site-text';
import { SomeOf } from '../some-of';
import { Tag, type Tone } from '../tag';

const WORST_FIRST: readonly Tone[] = ['bad', 'warn', 'muted', 'good'];

interface Row extends JudgedAlternate {
  label: string;
  tone: Tone;
  words?: Sentence;
}

function lookOf(
  { url, state, invalid, lacksReturnLink }: JudgedAlternate,
  page: string,
): Omit<Row, keyof JudgedAlternate> {
  if (invalid) return { label: 'Invalid', tone: 'bad', words: invalid };
  if (url === page) return { label: 'This page', tone: 'good' };
  if (lacksReturnLink) return { label: 'No return link', tone: 'bad' };
  if (state.kind === 'not-requested') return { label: INDEXABILITY_LABELS['not-checked'], tone: 'muted' };
  if (state.kind === 'indexable') return { label: INDEXABILITY_LABELS.indexable, tone: 'good' };
  return {
    label: INDEXABILITY_LABELS[state.kind],
    tone: state.kind === 'unknown' ? 'warn' : 'bad',
    words: state.words,
  };
}

export function Alternates({ alternates, page }: { alternates: JudgedAlternate[]; page: string }): VNode | null {
  const rows = alternates
    .map((each): Row => ({ ...each, ...lookOf(each, page) }))
    .sort((a, b) => WORST_FIRST.indexOf(a.tone) - WORST_FIRST.indexOf(b.tone));
  if (rows.length === 0) return null;
  const amountOf = (wanted: Tone): number => rows.filter(({ tone }) => tone === wanted).length;
  const counts = Object.entries({
    'with an issue': amountOf('bad'),
    unknown: amountOf('warn'),
    'not checked': amountOf('muted'),
  })
    .filter(([, amount]) => amount > 0)
    .map(([name, amount]) => `${formatNumber(amount)} ${name}`);
  return (
    <section>
      <h2>
        {count(rows.length, 'hreflang target')}: {counts.join(', ') || 'no issues'}
      </h2>
      <SomeOf items={rows} first={3}>
        {(shown) => (
          <ul class="list">
            {shown.map(({ url, languages, label, tone, words }) => (
              <li>
                <Tag tone={tone}>{label}</Tag> <span class="muted">{revealHidden(languages.join(' '))}</span>{' '}
                <Code text={url} limit={160} />
                {words && <p class="muted">{plainText(words)}</p>}
              </li>
            ))}
          </ul>
        )}
      </SomeOf>
    </section>
  );
}
