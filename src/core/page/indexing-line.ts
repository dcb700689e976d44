import { pageRulesOf } from '../bots/page-rules';
import { pageEntry } from '../issues/page-issues';
import { type Sentence, say } from '../text/sentence';
import type { PageReport } from './checks/page-report';
import { blockedMedium } from './checks/robots';
import { INDEXABILITY_LABELS, leadIssue, leadUnknown, type PageCheck } from './page-check';
import type { Sign } from './signs';

export interface IndexingLine {
  title: string;
  reason: Sentence;
  /** Absent where the line is neither good nor bad news. */
  sign?: Sign;
}

/** Whether the page can be indexed, in one line. Undefined where there is nothing to say for a bot that builds no index. */
export function indexingLine(report: PageReport, check: PageCheck): IndexingLine | undefined {
  const { bot, crawl, indexing } = report;
  const first = leadIssue(check);
  // Links can put a blocked page in the results, but not a blocked image.
  const lead = first?.id === 'blocked' ? (blockedMedium(report) ?? first) : first;
  const doubt = leadUnknown(check);
  const { buildsIndex } = pageRulesOf(bot);
  if (lead?.id === 'blocked') {
    // The verdict has the rule.
    const { name, explanation } = pageEntry(lead.id);
    return buildsIndex ? { title: name, reason: [explanation] } : undefined;
  }
  if (lead) {
    const { name, sign } = pageEntry(lead.id);
    return { title: name, reason: lead.detail, sign: sign === 'blocked' ? 'not-indexable' : sign };
  }
  if (!buildsIndex && !doubt?.isObstacle) return undefined;
  if (!doubt) {
    const { indexability, reason } = check;
    return {
      title: INDEXABILITY_LABELS[indexability],
      reason,
      sign: indexability === 'indexable' ? 'allowed' : undefined,
    };
  }
  const title = 'Indexing: unknown';
  if (doubt.aspect === 'robots') return { title, reason: say`the page allows indexing, provided that it is crawled` };
  if (crawl.state === 'allowed' && doubt.aspect === 'indexing' && indexing!.cause.kind === 'clear-in-tab')
    return { title: 'No noindex in this tab’s copy', reason: say`a crawler may be served another` };
  return { title, reason: doubt.reason, sign: 'unknown' };
}
