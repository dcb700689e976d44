import type { Severity } from '../issues/entry';
import { SEVERITY_LABELS } from '../issues/entry';
import type { Sentence } from '../text/sentence';

/** Worst first. */
const SITE_STATES = ['critical', 'high', 'medium', 'low', 'changed', 'unknown', 'ok'] as const;

export type SiteState = (typeof SITE_STATES)[number];

export const SITE_STATE_LABELS: Record<SiteState, string> = {
  ...SEVERITY_LABELS,
  changed: 'Changed',
  unknown: 'Unknown',
  ok: 'OK',
};

/** One thing that is true of a watched site. The worst gives the site its state. */
export interface StatusLine {
  state: SiteState;
  words: Sentence;
  /** The two parts of the words, where it is an issue. */
  issue?: { name: string; subject: Sentence };
  since?: number;
  /** Set for an issue that is gone for now, but keeps coming back. */
  isRecurring?: true;
}

export const stateOfSeverity = (severity: Severity): SiteState => (severity === 'note' ? 'ok' : severity);

const rankOf = (state: SiteState): number => SITE_STATES.indexOf(state);

export const worstStateFirst = (a: { state: SiteState }, b: { state: SiteState }): number =>
  rankOf(a.state) - rankOf(b.state);

export const isIssueState = (state: SiteState): boolean => rankOf(state) < rankOf('changed');
