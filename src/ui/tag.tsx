import type { ComponentChildren, VNode } from 'preact';
import { SEVERITY_LABELS, type Severity } from '../core/issues/entry';

/** `info` marks what is new or changed, and `worst` what is critical. */
export type Tone = 'good' | 'bad' | 'warn' | 'muted' | 'info' | 'worst';

/** The width of a table's column of tags. */
export const TAG_WIDTH = 'var(--tag-column)';

interface Props {
  tone?: Tone;
  title?: string;
  children: ComponentChildren;
}

export function Tag({ tone = 'muted', title, children }: Props): VNode {
  return (
    <span class={`tag ${tone}`} title={title}>
      {children}
    </span>
  );
}

export const SEVERITY_TONES: Record<Severity, Tone> = {
  critical: 'worst',
  high: 'bad',
  medium: 'warn',
  low: 'muted',
  note: 'muted',
};

export function SeverityTag({ severity }: { severity: Severity }): VNode {
  return <Tag tone={SEVERITY_TONES[severity]}>{SEVERITY_LABELS[severity]}</Tag>;
}
