// The largest fact about a page, in the word or two that stand before "for Googlebot".
import { stateLabel } from '../crawl/verdict-wording';
import { signFor } from './badge';
import type { Cause } from './indexing/assess';
import { openPageAnswer } from './indexing-answer';
import type { PageReport } from './page-report';
import type { Sign } from './signs';

export interface Headline {
  text: string;
  /** The badge's. */
  sign: Sign;
}

const BY_CAUSE: Partial<Record<Cause['kind'], string>> = {
  forbidden: 'Noindex',
  login: 'Needs a login',
  'site-locked': 'Needs a login',
  'redirect-loop': 'Redirect loop',
  'too-many-hops': 'Too many hops',
  refused: 'Perhaps refused',
  doubted: 'Perhaps noindex',
  'load-failed': 'Did not load',
  redirect: 'Redirects',
  refresh: 'Redirects',
  canonical: 'Canonicalised',
  'canonical-conflict': 'Canonical conflict',
};

/** "Allowed" leads only where the page itself stands in no bot's way. */
export function headlineOf(report: PageReport): Headline {
  const { crawl, bot } = report;
  const answer = openPageAnswer(report);
  const sign = signFor(crawl, answer);
  if (sign === crawl.state) return { text: stateLabel(crawl.state, bot), sign };
  if (answer!.kind === 'media-blocked') return { text: `No ${answer!.medium} results`, sign };
  const { cause } = report.indexing!;
  return { text: cause.kind === 'status' ? `HTTP ${cause.status}` : (BY_CAUSE[cause.kind] ?? 'Could not tell'), sign };
}
