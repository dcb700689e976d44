import { type DraftContent, type Handover, stageOf } from '../../core/draft/handover/draft';
import { formatTime } from '../format-time';

const MISSING_SHOWN = 4;

const firstOf = (items: readonly string[]): string =>
  items.slice(0, MISSING_SHOWN).join('; ') + (items.length > MISSING_SHOWN ? '; and more' : '');

function describeHandover({ stage, since, missing, overruled }: Handover): string {
  if (overruled) return `Its lines are live, but do not work: ${firstOf(overruled)}.`;
  const lines = firstOf(missing);
  switch (stage) {
    case 'waiting':
      return `Waiting for deploy since ${formatTime(since)}.`;
    case 'partly-shipped':
      return `Partly shipped. Still to do: ${lines}.`;
    case 'shipped':
      return `Shipped: seen live ${formatTime(since)}.`;
    case 'rolled-back':
      return `Rolled back: seen ${formatTime(since)}.${lines && ` To restore it: ${lines}.`}`;
  }
}

/** How far a draft has come, in the same words under Draft and under Sites. Undefined for one that is only saved. */
export function describeStage(draft: DraftContent): string | undefined {
  const stage = stageOf(draft);
  if (stage === 'saved') return undefined;
  const hasChanged = draft.handover!.stage !== 'shipped' && draft.text !== draft.handover!.after;
  return describeHandover(draft.handover!) + (hasChanged ? ' The draft has changed since it was handed over.' : '');
}
