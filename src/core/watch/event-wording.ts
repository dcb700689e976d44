import { MAJOR_BOTS } from '../bots/lookup';
import type { Statement } from '../compare/statements';
import { describeFlip, sayBot } from '../compare/wording';
import { describeOutcome } from '../crawl/verdict-wording';
import { count, formatNumber, listSome } from '../text/format';
import { capitalised, joinSentences } from '../text/join-sentences';
import { plainText, type Sentence, say, verbatim } from '../text/sentence';
import { hostOf } from '../urls/web-url';
import type { AlternationEvent, IntermittentEvent, OutageEvent, SiteEvent, StoredChange, TurnEvent } from './events';
import { endsOutage, isGone } from './events';
import type { Answer } from './history';
import { describeNewlyBlocked, describeNoLongerBlocked, type ListedImpact } from './listed-impact';
import { describeFaults, describeFixedPages } from './page-wording';
import type { Reply } from './reply';
import { replyOf } from './reply';

const STATEMENT_NAMES: Record<Statement['kind'], string> = {
  sitemap: 'Sitemap',
  'crawl-delay': 'Crawl-delay',
  preference: 'Preference',
};

const are = (amount: number): string => (amount === 1 ? 'is' : 'are');

/** Such as "2 key URLs are blocked". Undefined where none fails. */
export function describeFailing({ blocked, allowed }: StoredChange['keyUrls'], allowedAs: string): string | undefined {
  const parts = [
    blocked > 0 && `${count(blocked, 'key URL')} ${are(blocked)} blocked`,
    allowed > 0 && `${count(allowed, 'key URL')} ${are(allowed)} ${allowedAs}`,
  ];
  return parts.filter(Boolean).join(', and ') || undefined;
}

/** Whether the change puts something right, and breaks nothing that we know of. */
function fixesRules(change: StoredChange): boolean {
  const { mended, healed, isUndo, harm, closedTo, keyUrls, freedFor, openedTo, isRemoval } = change;
  const losesRules = isRemoval || (freedFor !== undefined && openedTo.length === 0 && !healed && !mended);
  const breaks = harm || losesRules || closedTo.length + keyUrls.blocked + keyUrls.allowed > 0;
  return Boolean(mended ?? healed ?? isUndo) && !breaks;
}

function someUrls(way: 'blocked' | 'allowed', { blockedFor, allowedFor, certainty }: StoredChange): Sentence {
  return describeFlip(certainty === 'proved' ? way : `perhaps-${way}`, way === 'blocked' ? blockedFor : allowedFor);
}

function whatIsFixed({ mended, healed, openedTo }: StoredChange): Sentence {
  if (openedTo[0]) return describeFlip('site-allowed', [openedTo[0]]);
  if (healed) return [describeNoLongerBlocked(healed)];
  if (mended) return say`${count(mended.keyUrls, 'key URL is right', 'key URLs are right')} again`;
  return say`the last change is undone`;
}

function describeFix(change: StoredChange): Sentence {
  const { mended, isUndo, blockedFor, freedFor, openedTo } = change;
  const stillFailing = mended?.left ?? 0;
  const freed = openedTo.length === 0 ? freedFor?.[0] : undefined;
  const clauses = [
    whatIsFixed(change),
    stillFailing > 0 && [count(stillFailing, 'key URL still fails', 'key URLs still fail')],
    freed !== undefined && say`${sayBot(freed)} has no rules left`,
    !isUndo && blockedFor.length > 0 && someUrls('blocked', change),
  ];
  return joinSentences(clauses, '; ');
}

/** The impact on the site's list comes first. */
export function afterImpact(impact: ListedImpact | undefined, words: Sentence): Sentence {
  return joinSentences([impact && [describeNewlyBlocked(impact)], words], '; ');
}

/** Empty where no listed URL, no key URL and no major bot's whole site is hit. */
function describeBreak({ closedTo, keyUrls, certainty, harm }: StoredChange): Sentence {
  const [closedBot] = closedTo;
  if (!closedBot) {
    const failing = describeFailing(keyUrls, 'no longer blocked');
    return afterImpact(harm, failing ? [failing] : []);
  }
  if (certainty === 'first-sight')
    return say`robots.txt can now be read: it blocks the whole site for ${sayBot(closedBot)}`;
  return capitalised(afterImpact(harm, describeFlip('site-blocked', [closedBot])));
}

/** The worst of what a change did. */
function describeStoredChange(change: StoredChange, fixLabel: string): Sentence {
  const { openedTo, freedFor, blockedFor, allowedFor, statements, certainty } = change;
  if (change.isRemoval) return say`robots.txt was removed, so nothing is blocked`;
  if (change.stamp === 'keeps-changing')
    return say`A Sitemap line keeps changing, like a time stamp; you are notified of that only once`;
  const broken = describeBreak(change);
  if (broken.length > 0) return broken;
  if (fixesRules(change)) return say`${fixLabel}${describeFix(change)}`;
  if (openedTo[0]) return capitalised(describeFlip('site-allowed', [openedTo[0]]));
  if (freedFor?.[0]) return say`${sayBot(freedFor[0])} has lost all its rules, so nothing is blocked for it`;
  if (certainty === 'first-sight') return say`robots.txt can now be read`;
  const isMajor = (bots: readonly string[]): boolean => MAJOR_BOTS.some(({ name }) => bots.includes(name));
  if (blockedFor.length > 0 && (isMajor(blockedFor) || !isMajor(allowedFor)))
    return capitalised(change.isWholeSite ? describeFlip('site-blocked', blockedFor) : someUrls('blocked', change));
  if (allowedFor.length > 0) return capitalised(someUrls('allowed', change));
  if (statements.length > 0) return say`${listSome(statements.map((kind) => STATEMENT_NAMES[kind]))} lines changed`;
  return say`The rules changed, and we could not prove that no URL did`;
}

/** Whether the event is good news alone. */
export function isFix(event: SiteEvent): boolean {
  if (event.kind === 'pages') return event.broken.length === 0;
  return event.kind === 'change' ? fixesRules(event) : endsOutage(event);
}

/** Reads after "robots.txt is". */
function stateOf({ status, cause }: Reply): string {
  switch (status) {
    case 'file':
      return 'a file';
    case 'web-page':
      return 'a web page';
    case 'none':
      return cause === 'too-many-redirects' ? 'lost in redirects' : `missing (${cause})`;
    case 'withheld':
      if (typeof cause === 'number') return cause === 401 ? 'behind a login (401)' : `refused (${cause})`;
      return cause === 'bot-check' ? 'behind a bot check' : 'behind a login';
    case 'failing':
      return 'unreachable';
  }
}

/** A few words for what came in place of a file. */
export function describeAnswer(answer: Answer): string {
  const reply = replyOf(answer);
  if (reply.status === 'web-page') return 'A web page in place of robots.txt';
  const isGate = reply.status === 'withheld' && typeof reply.cause !== 'number';
  return isGate ? `robots.txt is ${stateOf(reply)}` : describeOutcome(answer.outcome);
}

function describeFailure(event: OutageEvent | IntermittentEvent): Sentence {
  const isOngoing = event.endedAt === undefined;
  if (typeof event.cause === 'number') return say`robots.txt ${isOngoing ? 'returns' : 'returned'} ${event.cause}`;
  return say`robots.txt ${isOngoing ? 'is' : 'was'} ${stateOf(event)}`;
}

function describeOutage(event: OutageEvent): Sentence {
  if (!isGone(event)) return describeFailure(event);
  const is = event.endedAt === undefined ? 'is' : 'was';
  return [`robots.txt ${is} gone (${event.cause}), so nothing ${is} blocked`];
}

export const describeRedirect = (host: string): Sentence => say`robots.txt redirects to ${verbatim(host, 80)}`;

function describeRecovery({ from, to }: TurnEvent): Sentence {
  const isServerError = from.status === 'failing' && typeof from.cause === 'number';
  const was = isServerError ? `returned ${from.cause}` : `was ${stateOf(from)}`;
  const is = to.status === 'file' ? 'can be read again' : `is ${stateOf(to)} as before`;
  return say`robots.txt ${was}, and ${is}`;
}

function describeTurn({ from, to }: TurnEvent): Sentence {
  const was = `robots.txt was ${stateOf(from)}`;
  if (to.status === 'file') return say`${was}, and can now be read`;
  return say`${was}, and is now ${stateOf(to)}${to.status === 'none' ? ', so nothing is blocked' : ''}`;
}

function describeAlternation({ files, closedTo, breaksKeyUrls, endedAt }: AlternationEvent): Sentence {
  const isOngoing = endedAt === undefined;
  const switching = say`robots.txt ${isOngoing ? 'keeps' : 'kept'} switching between ${count(files.length, 'file')}`;
  if (closedTo[0])
    return say`${switching}: at times the whole site ${isOngoing ? 'is' : 'was'} blocked for ${sayBot(closedTo[0])}`;
  return breaksKeyUrls ? say`${switching}: at times key URLs ${isOngoing ? 'fail' : 'failed'}` : switching;
}

function eventSentence(event: SiteEvent, fixLabel: string): Sentence {
  switch (event.kind) {
    case 'change': {
      const settled = event.isSettled ? 'robots.txt has settled on one file. ' : '';
      const recovered = event.endsOutage ? '; the outage is over' : '';
      return say`${settled}${describeStoredChange(event, fixLabel)}${recovered}`;
    }
    case 'turn':
      return isFix(event) ? say`${fixLabel}${describeRecovery(event)}` : describeTurn(event);
    case 'redirect':
      return describeRedirect(event.host);
    case 'pages':
      return isFix(event) ? say`${fixLabel}${describeFixedPages(event.mended)}` : describeFaults(event.broken);
    case 'outage':
      return describeOutage(event);
    case 'intermittent':
      return say`${describeFailure(event)} on and off`;
    case 'alternation':
      return describeAlternation(event);
  }
}

/** The worst of what happened. */
export const describeEvent = (event: SiteEvent): Sentence => eventSentence(event, 'Fixed: ');

/** For a row, whose state already says "Fixed". */
export const describeEventInRow = (event: SiteEvent): Sentence => eventSentence(event, '');

function severityOf(event: SiteEvent): number {
  if (isFix(event)) return 0;
  switch (event.kind) {
    case 'change':
      if (event.closedTo.length > 0) return 6;
      if (event.harm || event.keyUrls.blocked + event.keyUrls.allowed > 0) return 5;
      return event.freedFor ? 4 : 2;
    case 'alternation':
      if (event.closedTo.length > 0) return 6;
      return event.breaksKeyUrls ? 5 : 2;
    case 'pages':
      return 5;
    case 'redirect':
      return 1;
    default:
      return 3;
  }
}

/** Of equally severe ones, the newest comes first. */
export function mostSevereFirst(events: readonly SiteEvent[]): SiteEvent[] {
  return events.toSorted((a, b) => severityOf(b) - severityOf(a) || b.at - a.at);
}

export interface Notification {
  /** The site that a click opens. Undefined for several, and then it opens the board. */
  origin?: string;
  title: string;
  message: string;
}

/** For when no site answers, and we cannot tell whether the sites or the connection are at fault. */
export function silenceNotification(origins: readonly string[]): Notification {
  const [who, they] =
    origins.length === 1 ? [hostOf(origins[0]!), 'it is'] : [count(origins.length, 'watched site'), 'they are'];
  return {
    title: `No response from ${who}`,
    message: `It is unknown whether ${they} down, or this computer has lost its connection.`,
  };
}

const LINES_IN_A_NOTIFICATION = 3;

/** Many events at once become one notification, the most severe first. */
export function notificationFor(events: readonly SiteEvent[]): Notification {
  const sites = [...Map.groupBy(mostSevereFirst(events), ({ origin }) => origin)];
  const lines = sites.map(([origin, own]) => {
    // A new redirect is often the cause of the change beside it.
    const shown = own.filter(({ kind }, at) => at === 0 || kind === 'redirect');
    return `${hostOf(origin)}: ${plainText(joinSentences(shown.map(describeEvent), '; '))}`;
  });
  if (lines.length === 1) return { origin: events[0]!.origin, title: lines[0]!, message: 'Click to see what changed.' };
  const more = lines.length - LINES_IN_A_NOTIFICATION;
  return {
    title: `${count(lines.length, 'watched site')} ${events.every(isFix) ? 'are fixed' : 'need a look'}`,
    message: [...lines.slice(0, LINES_IN_A_NOTIFICATION), ...(more > 0 ? [`and ${formatNumber(more)} more`] : [])].join(
      '\n',
    ),
  };
}
