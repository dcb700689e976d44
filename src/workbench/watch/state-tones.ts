import type { SiteState } from '../../core/watch/site-state';
import { SEVERITY_TONES, type Tone } from '../../ui/tag';

export const STATE_TONES: Record<SiteState, Tone | 'accent'> = {
  ...SEVERITY_TONES,
  changed: 'accent',
  unknown: 'muted',
  ok: 'good',
};
