import type { ComponentChildren, VNode } from 'preact';
import type { CrawlState } from '../core/crawl/judge';
import { STATE_LABELS } from '../core/crawl/verdict-wording';
import type { Level } from '../core/lint/lint-issue';
import { Icon, type IconName } from './icon';
import { Tag, type Tone } from './tag';

export interface Look {
  tone: Tone;
  icon: IconName;
}

export const STATE_LOOKS: Record<CrawlState, Look> = {
  allowed: { tone: 'good', icon: 'allowed' },
  blocked: { tone: 'bad', icon: 'blocked' },
  'server-error': { tone: 'bad', icon: 'warning' },
  unknown: { tone: 'muted', icon: 'unknown' },
};

export function StateTag({ state, label = STATE_LABELS[state] }: { state: CrawlState; label?: string }): VNode {
  return (
    <Tag tone={STATE_LOOKS[state].tone}>
      <Icon name={STATE_LOOKS[state].icon} />
      {label}
    </Tag>
  );
}

export function Notice({ tone = 'warn', children }: { tone?: Tone; children: ComponentChildren }): VNode {
  return (
    <div class={`notice ${tone}`} role={tone === 'bad' ? 'alert' : 'status'}>
      <Icon name={tone === 'good' ? 'allowed' : tone === 'muted' ? 'info' : 'warning'} />
      <div>{children}</div>
    </div>
  );
}

export const LEVEL_TONES: Record<Level, Tone> = { error: 'bad', warning: 'warn', note: 'muted' };
