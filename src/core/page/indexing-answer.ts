import { botLabel, botNamed } from '../bots/lookup';
import { pageRulesOf } from '../bots/page-rules';
import { type Crawl, judgeByFetch } from '../crawl/judge';
import type { Sentence } from '../text/sentence';
import { say } from '../text/sentence';
import type { Indexing } from './indexing/assess';
import type { FoundDirective } from './indexing/find-directives';
import { describeCause, directiveText, indexingHeadline } from './indexing/indexing-wording';
import type { PageReport } from './page-report';

/** What the page says about indexing, given whether the bot gets to read it. */
export type IndexingAnswer =
  | { kind: 'as-read' | 'if-crawled' | 'listed-unread' | 'no-page'; indexing: Indexing }
  | { kind: 'noindex-unread'; noindex: FoundDirective }
  | { kind: 'media-blocked'; medium: 'image' | 'video'; crawler: string };

/** An image or a video has a crawler of its own, whose block does keep it out. */
function blockedMedium({ url, bot, snapshot }: PageReport, { evidence }: Indexing): IndexingAnswer | undefined {
  const medium = (['image', 'video'] as const).find((type) => evidence.response?.contentType.startsWith(`${type}/`));
  const crawler = medium && pageRulesOf(bot).mediaBots?.[medium];
  const isBlocked = crawler && judgeByFetch(snapshot, botNamed(crawler))(url).state === 'blocked';
  return isBlocked ? { kind: 'media-blocked', medium, crawler } : undefined;
}

/**
 * Undefined for a page that was not opened, and for a bot that builds no index.
 * A blocked bot never reads the page, so what the page says about indexing has no effect.
 */
export function indexingAnswer(report: PageReport): IndexingAnswer | undefined {
  const { crawl, indexing, bot } = report;
  if (!indexing || !pageRulesOf(bot).buildsIndex) return undefined;
  const medium = blockedMedium(report, indexing);
  if (medium) return medium;
  if (crawl.state !== 'blocked')
    return { kind: indexing.state === 'indexable' && crawl.state !== 'allowed' ? 'if-crawled' : 'as-read', indexing };
  const noindex = indexing.directives.find(({ forbidsIndexing, applies }) => forbidsIndexing && applies === 'yes');
  return noindex ? { kind: 'noindex-unread', noindex } : { kind: 'listed-unread', indexing };
}

/**
 * Whether an obstacle on the page is the larger fact. Behind a login or a refusal it still is, whatever the file says.
 * A bot check may stand in the page's place too.
 */
export function heedsPage({ state, gate }: Crawl): boolean {
  return state === 'allowed' || gate === 'login' || gate === 'refusal';
}

/** For the badge and the popup. An error in the page's place also matters to a bot that builds no index. */
export function openPageAnswer(report: PageReport): IndexingAnswer | undefined {
  const { crawl, indexing } = report;
  const isError = heedsPage(crawl) && indexing?.cause.kind === 'status';
  return indexingAnswer(report) ?? (isError ? { kind: 'no-page', indexing } : undefined);
}

export function describeIndexing(
  answer: IndexingAnswer,
  { bot, url }: PageReport,
): { headline: string; reason: Sentence } {
  switch (answer.kind) {
    case 'as-read':
      return { headline: indexingHeadline(answer.indexing), reason: describeCause(answer.indexing, url) };
    case 'no-page':
      return { headline: 'No page to read', reason: describeCause(answer.indexing, url) };
    case 'if-crawled':
      return { headline: 'The page allows indexing', reason: say`provided that it is crawled` };
    case 'listed-unread':
      return {
        headline: 'Can still be listed',
        reason: say`a block stops crawling, but links can put the bare URL in results`,
      };
    case 'noindex-unread': {
      // The block on any other kind of bot may be the site's opt-out from AI.
      const advice = bot.purpose === 'search' ? '. Unblock it first' : '';
      return {
        headline: 'May stay indexed, though blocked',
        reason: say`${botLabel(bot)} is blocked, so it never sees the ${directiveText(answer.noindex)}${advice}`,
      };
    }
    case 'media-blocked':
      return {
        headline: `Stays out of ${answer.medium} results`,
        reason: say`${answer.crawler} is blocked from this file`,
      };
  }
}
