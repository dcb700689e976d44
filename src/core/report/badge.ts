import type { Bot } from '../bots/bot';
import type { Indexing } from '../indexing/assess';
import type { Outcome } from '../snapshot';
import type { Crawl } from './crawl';
import { SIGNS, type Sign } from './signs';
import { decidedBy, headline } from './wording';

export interface Badge {
  text: string;
  color: string;
  title: string;
}

export function blankBadge(title: string): Badge {
  return { text: '', color: SIGNS.unknown.color, title };
}

function signFor(crawl: Crawl, indexing: Indexing): Sign {
  if (crawl.state !== 'allowed') return crawl.state;
  if (indexing.state === 'not-indexable' || indexing.state === 'doubtful') return 'not-indexable';
  return indexing.state === 'canonicalised' ? 'canonicalised' : 'allowed';
}

export function badgeFor(crawl: Crawl, indexing: Indexing, outcome: Outcome, bot: Bot): Badge {
  const sign = signFor(crawl, indexing);
  const lines = [headline(crawl, bot), decidedBy(crawl, outcome, bot)];
  if (sign !== crawl.state) lines.push(`${indexing.headline}: ${indexing.reason}`);
  return { ...SIGNS[sign], title: lines.join('\n') };
}
