import { type Advice, type Urgency, urgencyOf } from '../../core/list/page-advice';
import type { PageVerdict } from '../../core/page/page-check';
import type { Tone } from '../../ui/status';

export const PAGE_TONES: Record<PageVerdict, Tone> = {
  error: 'bad',
  'redirects-to-blocked': 'bad',
  blocked: 'bad',
  noindex: 'warn',
  login: 'warn',
  doubtful: 'warn',
  'canonical-elsewhere': 'muted',
  redirect: 'muted',
  unknown: 'muted',
  indexable: 'good',
};

const URGENCY_TONES: Record<Urgency, Tone> = { fix: 'bad', look: 'warn', none: 'muted' };

export const adviceTone = (advice: Advice): Tone => URGENCY_TONES[urgencyOf(advice)];
