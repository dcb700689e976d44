import type { DraftContent, Stage } from '../../core/sites/draft';
import { formatTime } from '../format-time';

const MISSING_SHOWN = 4;

/** How far a draft has come, in the same words under Draft and under Sites. */
export function describeStage(stage: Stage, { handedOverAt, shippedAt, missing = [] }: DraftContent): string {
  switch (stage) {
    case 'saved':
      return 'Draft saved';
    case 'waiting':
      return `Waiting for deploy since ${formatTime(handedOverAt!)}`;
    case 'partly-shipped':
      return missing.length > 0
        ? `Partly shipped. Still to do: ${missing.slice(0, MISSING_SHOWN).join('; ')}${missing.length > MISSING_SHOWN ? '; and more' : ''}.`
        : 'Its changes are live, but the live file has others too.';
    case 'shipped':
      return `Shipped: seen live ${formatTime(shippedAt!)}`;
  }
}
