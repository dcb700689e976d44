import { botLabel, botNamed } from '../../bots/lookup';
import { judgeByFetch } from '../../crawl/judge';
import { meansGone } from '../../crawl/snapshot';
import { decidedBy } from '../../crawl/verdict-wording';
import { type Sentence, say, verbatim } from '../../text/sentence';
import { type CheckResult, issue, type PageIssue, pass, type Subject, unknown } from './check';
import { directiveText, forbidsPage } from './directives';
import type { PageReport } from './page-report';

const ALLOWED = pass('robots', 'robots.txt allows it');

const decision = ({ crawl, snapshot, bot }: PageReport): Sentence => [
  verbatim(decidedBy(crawl, snapshot.outcome, bot), 400),
];

/** What would take the URL out of the index, if the bot could see it. */
function hiddenByBlock({ indexing, rules }: PageReport): Sentence | undefined {
  if (!indexing || !rules.buildsIndex) return undefined;
  const { cause } = indexing;
  if (cause.kind === 'redirect' || cause.kind === 'refresh') return ['redirect'];
  if (cause.kind === 'status' && meansGone(cause.status)) return [String(cause.status)];
  return cause.kind === 'forbidden' && forbidsPage(indexing) ? [directiveText(cause.directive)] : undefined;
}

/** An image or a video has a crawler of its own, whose block does keep it out of the results. */
export function blockedMedium({ url, rules, snapshot, indexing }: PageReport): PageIssue | undefined {
  const contentType = indexing?.evidence.response?.contentType;
  const medium = (['image', 'video'] as const).find((type) => contentType?.startsWith(type));
  const crawler = medium && rules.mediaBots?.[medium];
  if (!crawler) return undefined;
  const { state, verdict } = judgeByFetch(snapshot, botNamed(crawler))(url);
  if (state !== 'blocked') return undefined;
  const rule = { snapshot, line: verdict!.rule!.line, blocks: { bot: crawler, urls: [url] } };
  return issue(`blocked-${medium}-file`, say`${crawler} is blocked from this file`, { rule });
}

export function* checkRobots({ report }: Subject): Iterable<CheckResult> {
  const { crawl, snapshot, bot } = report;
  if (crawl.state === 'allowed') return yield blockedMedium(report) ?? ALLOWED;
  if (crawl.state !== 'blocked') return yield unknown('robots', decision(report));
  const rule = { snapshot, line: crawl.verdict!.rule!.line };
  const hidden = hiddenByBlock(report);
  yield hidden
    ? issue('noindex-hidden', say`${botLabel(bot)} is blocked, so it never sees the ${hidden}`, { rule })
    : issue('blocked', decision(report), { rule });
}
