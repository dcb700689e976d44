import type { Statement } from '../compare/statements';
import { describeBots } from '../compare/wording';
import { remembered } from '../remembered';
import { count, formatNumber, listSome } from '../text/format';
import { hostOf } from '../urls/web-url';
import type { ChangeEvent, OutageEvent, SiteEvent } from './events';
import { isGone } from './events';

const STATEMENT_NAMES: Record<Statement['kind'], string> = {
  sitemap: 'Sitemap',
  'crawl-delay': 'Crawl-delay',
  preference: 'Preference',
};

const are = (amount: number): string => (amount === 1 ? 'is' : 'are');

function describeChange(event: ChangeEvent): string {
  const { closedTo, openedTo, keyUrls, blockedFor, allowedFor, statements, certainty } = event;
  if (event.isRemoval) return 'robots.txt was removed, so nothing is blocked';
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

function describeOutage(event: OutageEvent): string {
  const { cause, endedAt } = event;
  const [answers, is] = endedAt === undefined ? ['answers', 'is'] : ['answered', 'was'];
  if (isGone(event)) return `robots.txt ${is} gone (${cause}), so nothing ${is} blocked`;
  if (typeof cause === 'number') return `robots.txt ${answers} ${cause}`;
  if (cause === 'web-page') return `robots.txt ${is} a web page`;
  if (cause === 'bot-check') return `robots.txt ${is} behind a bot check`;
  return cause === 'too-many-redirects' ? `robots.txt ${is} lost in redirects` : `robots.txt ${is} unreachable`;
}

/** The worst of what happened. */
export function describeEvent(event: SiteEvent): string {
  return event.kind === 'change' ? describeChange(event) : describeOutage(event);
}

function gravityOf(event: SiteEvent): number {
  if (event.kind === 'outage') return 2;
  return event.closedTo.length > 0 ? 4 : event.keyUrls.blocked + event.keyUrls.allowed > 0 ? 3 : 1;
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

/** For silence that nothing has shown to be the sites' own. */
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
