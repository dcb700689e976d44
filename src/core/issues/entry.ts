/** Worst first. A note asks nothing of anyone, so it is folded away and not counted. */
export const SEVERITIES = ['critical', 'high', 'medium', 'low', 'note'] as const;

export type Severity = (typeof SEVERITIES)[number];

export const SEVERITY_LABELS: Record<Severity, string> = {
  critical: 'Critical',
  high: 'High',
  medium: 'Medium',
  low: 'Low',
  note: 'Note',
};

type Grade = Severity | 'by-stakes';

/** What the catalogue says of one issue. */
export interface Entry {
  name: string;
  /** What it means for the site. */
  explanation: string;
  fix: string;
  severity: Grade;
  /** Takes the place of `severity` for a case that the check names. */
  variants?: Record<string, Grade>;
  atLeast?: Severity;
  atMost?: Severity;
  /** These three raise the severity to at least their value. */
  onHomePage?: Severity;
  inSitemap?: Severity;
  ifLinked?: Severity;
  /** Set where it concerns one bot, and so is usually meant if that bot brings no visitors. */
  isPerBot?: true;
}

export function gradeOf({ variants, severity }: Entry, variant: string | undefined): Grade {
  return (variant && variants?.[variant]) || severity;
}

/** The parts of a page that are checked, each of which passes or not on its own. */
export type Aspect =
  'robots' | 'status' | 'indexing' | 'canonical' | 'map' | 'size' | 'resources' | 'hreflang' | 'arrival';

export interface PageEntry extends Entry {
  aspect: Aspect;
  /** The badge's sign. Only an issue that may keep the URL out of the index has one. */
  sign?: 'blocked' | 'not-indexable' | 'canonicalised';
  /** The headline that goes with the sign, where that is not its name. */
  label?: string;
  /** Set where the engine may index the URL all the same. */
  isDoubt?: true;
}
