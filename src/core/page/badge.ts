import type { Crawl } from '../crawl/judge';
import { decidedBy, headline } from '../crawl/verdict-wording';
import { plainText, say } from '../text/sentence';
import type { IndexingState } from './indexing/assess';
import { describeIndexing, heedsPage, type IndexingAnswer, openPageAnswer } from './indexing-answer';
import type { PageReport } from './page-report';
import { SIGNS, type Sign } from './signs';

export interface Badge {
  text: string;
  color: string;
  title: string;
}

export function blankBadge(title: string): Badge {
  return { text: '', color: SIGNS.unknown.color, title };
}

export function errorBadge(message: string): Badge {
  return { ...SIGNS.unknown, title: `Could not tell\nRobots Inspector met an error: ${message}` };
}

const SIGN_BY_INDEXING: Partial<Record<IndexingState, Sign>> = {
  'not-indexable': 'not-indexable',
  doubtful: 'not-indexable',
  elsewhere: 'canonicalised',
  screened: 'unknown',
};

export function signFor(crawl: Crawl, answer: IndexingAnswer | undefined): Sign {
  if (!heedsPage(crawl)) return crawl.state;
  if (answer?.kind === 'media-blocked' || answer?.kind === 'no-page') return 'not-indexable';
  return (answer?.kind === 'as-read' && SIGN_BY_INDEXING[answer.indexing.state]) || crawl.state;
}

export function badgeFor(report: PageReport): Badge {
  const { crawl, bot, snapshot } = report;
  const answer = openPageAnswer(report);
  const sign = signFor(crawl, answer);
  const lines = [headline(crawl, bot), decidedBy(crawl, snapshot.outcome, bot)];
  if (sign !== crawl.state) {
    const indexing = describeIndexing(answer!, report);
    lines.push(plainText(say`${indexing.headline}: ${indexing.reason}`));
  }
  return { ...SIGNS[sign], title: lines.join('\n') };
}

export function isSameBadge(a: Badge | undefined, b: Badge): boolean {
  return a?.text === b.text && a.color === b.color && a.title === b.title;
}
