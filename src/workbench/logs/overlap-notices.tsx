import type { VNode } from 'preact';
import { count } from '../../core/text/format';
import { revealHidden, shorten } from '../../core/text/site-text';
import { SomeOf } from '../../ui/some-of';
import { Notice } from '../../ui/status';
import { useWorkbench } from '../model';

/** Says which logs hold the same hits, and asks where that cannot be told. */
export function OverlapNotices(): VNode {
  const { list, logs, sources } = useWorkbench();
  const nameOf = (at: number): string => revealHidden(shorten(sources.logs.value[at]?.name ?? '', 40));
  const openFirst = (list.judged.value?.info.overlaps ?? []).toSorted((a, b) => Number(b.isOpen) - Number(a.isOpen));
  const notices = openFirst.map(({ key, between: [first, second], hits, countsOnce, isOpen }) => {
    const names = first === second ? `The files of ${nameOf(first)}` : `${nameOf(first)} and ${nameOf(second)}`;
    const answer = (isOnce: boolean, label: string): VNode => (
      <button type="button" class="link" onClick={() => logs.answerOverlap(key, isOnce)}>
        {label}
      </button>
    );
    if (isOpen)
      return (
        <Notice key={key}>
          {names} have {count(hits, 'hit')} that look alike, which for now {countsOnce ? 'count once' : 'add up'}. Where
          are they from? {answer(true, 'One server: count once')} · {answer(false, 'Two servers: add up')}
        </Notice>
      );
    return (
      <small key={key}>
        {names} {countsOnce ? `share ${count(hits, 'hit')}, counted once.` : 'are added up, as two servers’ logs.'}{' '}
        {answer(!countsOnce, countsOnce ? 'Add them up' : 'Count once')}
      </small>
    );
  });
  return (
    <SomeOf items={notices} first={3}>
      {(shown) => shown}
    </SomeOf>
  );
}
