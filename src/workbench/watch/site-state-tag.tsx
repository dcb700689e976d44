import type { VNode } from 'preact';
import { SITE_STATE_LABELS, type SiteState } from '../../core/watch/status-lines';
import { SEVERITY_TONES, Tag, type Tone } from '../../ui/tag';

const TONES: Record<SiteState, Tone> = { ...SEVERITY_TONES, changed: 'info', unknown: 'muted', ok: 'good' };

export function SiteStateTag({ state }: { state: SiteState }): VNode {
  return <Tag tone={TONES[state]}>{SITE_STATE_LABELS[state]}</Tag>;
}
