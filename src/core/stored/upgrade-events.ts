// The events of formats 2 and 3, in the words that they had then.

import { describeFlip, sayBot } from '../compare/wording';
import { fileStatus, gateOf } from '../crawl/file-status';
import { type Failure, outcomeOfStatus } from '../crawl/snapshot';
import { count, formatUtc, listSome } from '../text/format';
import { capitalised, joinSentences } from '../text/join-sentences';
import { type Sentence, say } from '../text/sentence';
import { describeNewlyBlocked, describeRedirect } from '../watch/change';
import type { Version } from '../watch/history';
import type { OldChange, OldEvent, OldReply } from './old-formats';

export type Outage = Extract<OldEvent, { kind: 'outage' | 'intermittent' }>;

/** Format 2 kept only an outage's cause. */
function replyIn({ cause, at, endedAt = Number.POSITIVE_INFINITY }: Outage, versions: readonly Version[]): OldReply {
  if (typeof cause === 'number') return { status: fileStatus({ outcome: outcomeOfStatus(cause) }), cause };
  if (cause === 'too-many-redirects') return { status: 'none', cause };
  if (cause !== 'web-page')
    return { status: fileStatus({ outcome: { kind: 'unreachable', failure: cause as Failure } }), cause };
  // It called a login form a web page. The stored page shows which it was.
  const page = versions.findLast(
    ({ firstSeen, outcome }) => firstSeen >= at && firstSeen < endedAt && outcome.kind === 'found',
  );
  if (page?.status !== 'withheld') return { status: 'web-page' };
  return { status: 'withheld', cause: gateOf(page) === 'bot-check' ? 'bot-check' : 'login' };
}

export function asInFormat3(event: OldEvent, versions: readonly Version[]): OldEvent {
  const reply = event.kind === 'outage' && !event.status && replyIn(event, versions);
  return { ...event, ...reply, isPending: event.isPending ?? event.isUntold };
}

const STATEMENT_NAMES = { sitemap: 'Sitemap', 'crawl-delay': 'Crawl-delay', preference: 'Preference' };

function describeOldChange(change: OldChange): Sentence {
  const { harm, healed, closedTo, openedTo, blockedFor, allowedFor, keyUrls, mended, statements } = change;
  const [freed] = change.freedFor ?? [];
  const perhaps = change.certainty === 'proved' ? '' : 'perhaps-';
  const keyUrlsAre = (amount = 0, what: string): Sentence | false =>
    amount > 0 && [`${count(amount, 'key URL is', 'key URLs are')} ${what}`];
  const sentences = [
    change.isRemoval && say`robots.txt was removed`,
    change.isSettled && say`robots.txt has settled on one file`,
    change.certainty === 'first-sight' && say`robots.txt can now be read`,
    harm && [describeNewlyBlocked(harm)],
    healed && [`${count(healed.urls, 'listed URL is', 'listed URLs are')} no longer blocked`],
    closedTo.length > 0 && capitalised(describeFlip('site-blocked', closedTo)),
    openedTo.length > 0 && capitalised(describeFlip('site-allowed', openedTo)),
    keyUrlsAre(keyUrls.blocked, 'blocked'),
    keyUrlsAre(keyUrls.allowed, 'no longer blocked'),
    keyUrlsAre(mended?.keyUrls, 'right again'),
    freed !== undefined && openedTo.length === 0 && say`${sayBot(freed)} has lost all its rules`,
    blockedFor.length > 0 &&
      closedTo.length === 0 &&
      capitalised(describeFlip(change.isWholeSite ? 'site-blocked' : `${perhaps}blocked`, blockedFor)),
    allowedFor.length > 0 && openedTo.length === 0 && capitalised(describeFlip(`${perhaps}allowed`, allowedFor)),
    statements.length > 0 && say`${listSome(statements.map((kind) => STATEMENT_NAMES[kind]))} lines changed`,
    change.isUndo && say`The last change is undone`,
  ];
  const words = joinSentences(sentences, '. ');
  return words.length > 0 ? words : say`The rules changed, and we could not prove that no URL did`;
}

/** Reads after "robots.txt is". */
function describeReply({ status = 'failing', cause }: Partial<OldReply>): string {
  const code = typeof cause === 'number' ? ` (${cause})` : '';
  if (status === 'none') return code ? `missing${code}` : 'lost in redirects';
  if (status !== 'withheld') return { file: 'a file', 'web-page': 'a web page', failing: `unreachable${code}` }[status];
  if (cause === 'bot-check') return 'behind a bot check';
  return code && cause !== 401 ? `refused${code}` : `behind a login${code}`;
}

export function describeOldEvent(event: Exclude<OldEvent, { kind: 'pages' }>): Sentence {
  const until = 'endedAt' in event && event.endedAt ? `, until ${formatUtc(event.endedAt)}` : '';
  switch (event.kind) {
    case 'change':
      return describeOldChange(event);
    case 'turn':
      return say`robots.txt was ${describeReply(event.from)}, and is now ${describeReply(event.to)}`;
    case 'redirect':
      return describeRedirect(event.host);
    case 'alternation': {
      const [closed] = event.closedTo;
      const harm = closed
        ? say`the whole site was blocked for ${sayBot(closed)}`
        : event.breaksKeyUrls && say`key URLs failed`;
      return say`robots.txt kept switching between ${count(event.files.length, 'file')}${until}${harm ? say`. At times ${harm}` : ''}`;
    }
    default:
      return say`robots.txt was ${describeReply(event)}${event.kind === 'intermittent' ? ' on and off' : ''}${until}`;
  }
}
