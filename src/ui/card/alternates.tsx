import type { VNode } from 'preact';
import { alternateRows } from '../../core/page/alternate-rows';
import type { JudgedAlternate } from '../../core/page/checks/hreflang';
import { plainText } from '../../core/text/sentence';
import { revealHidden } from '../../core/text/site-text';
import { Code } from '../site-text';
import { SomeList } from '../some-of';
import { Tag } from '../tag';

export function Alternates({ alternates, page }: { alternates: JudgedAlternate[]; page: string }): VNode | null {
  if (alternates.length === 0) return null;
  const { title, rows } = alternateRows(alternates, page);
  return (
    <section>
      <h2>{title}</h2>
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
