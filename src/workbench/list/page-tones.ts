import type { Severity } from '../../core/issues/entry';
import type { PageState } from '../../core/list/page-results';
import type { Tone } from '../../ui/status';

export const PAGE_TONES: Record<PageState, Tone> = {
  'non-indexable': 'warn',
  unknown: 'muted',
  skipped: 'muted',
  'not-checked': 'muted',
  indexable: 'good',
  crawlable: 'good',
};

export const ISSUE_TONES: Record<Severity, Tone> = {
  critical: 'bad',
  high: 'bad',
  medium: 'warn',
  low: 'muted',
  note: 'muted',
};
