import { pageRulesOf } from '../bots/page-rules';
import { pageEntry } from '../issues/page-issues';
import { type Sentence, say } from '../text/sentence';
import { INDEXABILITY_LABELS, leadIssue, leadUnknown, type PageCheck } from './page-check';
import type { PageReport } from './page-report';
import type { Sign } from './signs';

export interface IndexingLine {
  title: string;
  reason: Sentence;
  /** Absent where the line is neither good nor bad news. */
  sign?: Sign;
}

/** Whether the page can be indexed, in one line. Undefined where there is nothing to say for a bot that builds no index. */
export function indexingLine({ bot, crawl, indexing }: PageReport, check: PageCheck): IndexingLine | undefined {
  const lead = leadIssue(check);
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
  const title = INDEXABILITY_LABELS[check.indexability];
  if (!doubt) return { title, reason: check.reason, sign: check.indexability === 'indexable' ? 'allowed' : undefined };
  if (doubt.aspect === 'robots') return { title, reason: say`the page allows indexing, provided that it is crawled` };
  if (crawl.state === 'allowed' && doubt.aspect === 'indexing' && indexing!.cause.kind === 'clear-in-tab')
    return { title: 'No noindex in this tab’s copy', reason: say`a crawler may be served another` };
  return { title: `Indexing: ${title.toLowerCase()}`, reason: doubt.reason, sign: 'unknown' };
}
