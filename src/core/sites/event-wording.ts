import type { Statement } from '../compare/statements';
import { describeBots } from '../compare/wording';
import { describeOutcome } from '../crawl/verdict-wording';
import { remembered } from '../remembered';
import { count, formatNumber, listSome } from '../text/format';
import { hostOf } from '../urls/web-url';
import type { AlternationEvent, ChangeEvent, IntermittentEvent, OutageEvent, SiteEvent, TurnEvent } from './events';
import { isGone } from './events';
import type { Answer } from './history';
import { describeFaults, describeMendedPages } from './page-wording';
import type { Reply } from './reply';
import { replyOf } from './reply';

const STATEMENT_NAMES: Record<Statement['kind'], string> = {
  sitemap: 'Sitemap',
  'crawl-delay': 'Crawl-delay',
  preference: 'Preference',
};

const are = (amount: number): string => (amount === 1 ? 'is' : 'are');

function describeChange(event: ChangeEvent): string {
  const { closedTo, openedTo, keyUrls, blockedFor, allowedFor, statements, certainty } = event;
  if (event.isRemoval) return 'robots.txt was removed, so nothing is blocked';
  if (event.stamp === 'keeps-changing')
    return 'A Sitemap line keeps changing, like a time stamp; that is told only once';
  if (certainty === 'first-sight' && closedTo.length > 0)
    return `robots.txt can now be read: it blocks ${closedTo[0]} everywhere`;
  if (closedTo.length > 0) return `${closedTo[0]} is now blocked everywhere`;
  if (keyUrls.blocked > 0) return `${count(keyUrls.blocked, 'key URL')} ${are(keyUrls.blocked)} blocked`;
  if (keyUrls.allowed > 0) return `${count(keyUrls.allowed, 'key URL')} ${are(keyUrls.allowed)} no longer blocked`;
  if (openedTo.length > 0) return `${openedTo[0]} is no longer blocked everywhere`;
  if (certainty === 'first-sight') return 'robots.txt can now be read';
  const may = certainty === 'proved' ? 'are' : 'may be';
  if (blockedFor.length > 0) return `Some URLs ${may} newly blocked for ${describeBots(blockedFor)}`;
  if (allowedFor.length > 0) return `Some URLs ${may} newly allowed for ${describeBots(allowedFor)}`;
  if (statements.length > 0) return `${listSome(statements.map((kind) => STATEMENT_NAMES[kind]))} lines changed`;
  return 'The rules changed, and we could not prove that no URL did';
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

function describeTrouble(event: OutageEvent | IntermittentEvent): string {
  const { cause, endedAt } = event;
  const [answers, is] = endedAt === undefined ? ['answers', 'is'] : ['answered', 'was'];
  return `robots.txt ${typeof cause === 'number' ? `${answers} ${cause}` : `${is} ${stateOf(event)}`}`;
}

function describeOutage(event: OutageEvent): string {
  const is = event.endedAt === undefined ? 'is' : 'was';
  return isGone(event) ? `robots.txt ${is} gone (${event.cause}), so nothing ${is} blocked` : describeTrouble(event);
}

function describeTurn({ from, to }: TurnEvent): string {
  const was = `robots.txt was ${stateOf(from)}`;
  if (to.status === 'file') return `${was}, and can now be read`;
  return `${was}, and is now ${stateOf(to)}${to.status === 'none' ? ', so nothing is blocked' : ''}`;
}

function describeAlternation({ files, closedTo, breaksKeyUrls, endedAt }: AlternationEvent): string {
  const [keeps, is, fail] = endedAt === undefined ? ['keeps', 'is', 'fail'] : ['kept', 'was', 'failed'];
  const switching = `robots.txt ${keeps} switching between ${count(files.length, 'file')}`;
  if (closedTo.length > 0) return `${switching}: at times ${closedTo[0]} ${is} blocked everywhere`;
  return breaksKeyUrls ? `${switching}: at times key URLs ${fail}` : switching;
}

/** The worst of what happened. */
export function describeEvent(event: SiteEvent): string {
  switch (event.kind) {
    case 'change':
      return `${event.isSettled ? 'robots.txt has settled on one file. ' : ''}${describeChange(event)}`;
    case 'turn':
      return describeTurn(event);
    case 'pages':
      return event.broken.length > 0 ? describeFaults(event.broken) : describeMendedPages(event.mended);
    case 'outage':
      return describeOutage(event);
    case 'intermittent':
      return `${describeTrouble(event)} on and off`;
    case 'alternation':
      return describeAlternation(event);
  }
}

function gravityOf(event: SiteEvent): number {
  if (event.kind === 'pages') return event.broken.length > 0 ? 3 : 0;
  if (event.kind !== 'change' && event.kind !== 'alternation') return 2;
  const breaksKeyUrls =
    event.kind === 'change' ? event.keyUrls.blocked + event.keyUrls.allowed > 0 : event.breaksKeyUrls;
  return event.closedTo.length > 0 ? 4 : breaksKeyUrls ? 3 : 1;
}

/** Of equally grave ones, the newest comes first. */
export function gravestFirst(events: readonly SiteEvent[]): SiteEvent[] {
  return events.toSorted((a, b) => gravityOf(b) - gravityOf(a) || b.at - a.at);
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
    title: `No answer from ${who}`,
    message: `We could not tell whether ${they} down, or this computer has lost its connection.`,
  };
}

const LINES_IN_A_NOTIFICATION = 3;

/** Many events at once become one notification, the gravest first. */
export function notificationFor(events: readonly SiteEvent[]): Notification {
  const gravest = new Map<string, SiteEvent>();
  for (const event of gravestFirst(events)) remembered(gravest, event.origin, () => event);
  const lines = [...gravest.values()].map((event) => `${hostOf(event.origin)}: ${describeEvent(event)}`);
  if (lines.length === 1) return { origin: events[0]!.origin, title: lines[0]!, message: 'Click to see what changed.' };
  const more = lines.length - LINES_IN_A_NOTIFICATION;
  return {
    title: `${count(lines.length, 'watched site')} need a look`,
    message: [...lines.slice(0, LINES_IN_A_NOTIFICATION), ...(more > 0 ? [`and ${formatNumber(more)} more`] : [])].join(
      '\n',
    ),
  };
}
