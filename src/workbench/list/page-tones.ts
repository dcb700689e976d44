import type { PageState } from '../../core/list/page-results';
import type { Tone } from '../../ui/tag';

export const PAGE_TONES: Record<PageState, Tone> = {
  'non-indexable': 'warn',
  unknown: 'muted',
  skipped: 'muted',
  'not-checked': 'muted',
  indexable: 'good',
  crawlable: 'good',
};
