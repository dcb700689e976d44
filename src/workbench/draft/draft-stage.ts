import { type DraftContent, type Handover, stageOf } from '../../core/sites/draft';
import { formatTime } from '../format-time';

const MISSING_SHOWN = 4;

function describeHandover({ stage, since, missing }: Handover): string {
  const lines = `${missing.slice(0, MISSING_SHOWN).join('; ')}${missing.length > MISSING_SHOWN ? '; and more' : ''}`;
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
  const hasChanged = stage !== 'shipped' && draft.text !== draft.handover!.after;
  return describeHandover(draft.handover!) + (hasChanged ? ' The draft has changed since it was handed over.' : '');
}
