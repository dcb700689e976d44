import { MAJOR_BOTS } from '../bots/lookup';
import type { Statement } from '../compare/statements';
import { describeBots } from '../compare/wording';
import { describeOutcome } from '../crawl/verdict-wording';
import { count, formatNumber, listSome } from '../text/format';
import { plainText, verbatim } from '../text/sentence';
import { hostOf } from '../urls/web-url';
import type { AlternationEvent, ChangeFacts, IntermittentEvent, OutageEvent, SiteEvent, TurnEvent } from './events';
import { endsOutage, isGone } from './events';
import type { Answer } from './history';
import { describeHarm, describeHealed, type ListedHarm } from './listed-harm';
import { describeFaults, describeMendedPages } from './page-wording';
import type { Reply } from './reply';
import { replyOf } from './reply';

const STATEMENT_NAMES: Record<Statement['kind'], string> = {
  sitemap: 'Sitemap',
  'crawl-delay': 'Crawl-delay',
  preference: 'Preference',
};

export const MENDED = 'Mended: ';

const areOrMayBe = (certainty: ChangeFacts['certainty']): string => (certainty === 'proved' ? 'are' : 'may be');

const are = (amount: number): string => (amount === 1 ? 'is' : 'are');

/** Such as "2 key URLs are blocked". Undefined where none fails. */
export function describeFailing({ blocked, allowed }: ChangeFacts['keyUrls'], allowedAs: string): string | undefined {
  const parts = [
    blocked > 0 && `${count(blocked, 'key URL')} ${are(blocked)} blocked`,
    allowed > 0 && `${count(allowed, 'key URL')} ${are(allowed)} ${allowedAs}`,
  ];
  return parts.filter(Boolean).join(', and ') || undefined;
}

/** Whether the change puts something right, and does no harm that we know of. */
function mendsRules(change: ChangeFacts): boolean {
  const { mended, healed, isUndo, harm, closedTo, keyUrls, freedFor, openedTo, isRemoval } = change;
  const losesRules = isRemoval || (freedFor !== undefined && openedTo.length === 0 && !healed && !mended);
  const harms = harm || losesRules || closedTo.length + keyUrls.blocked + keyUrls.allowed > 0;
  return Boolean(mended ?? healed ?? isUndo) && !harms;
}

function whatIsMended({ mended, healed, openedTo }: ChangeFacts): string {
  if (openedTo[0]) return `${openedTo[0]} is no longer blocked everywhere`;
  if (healed) return describeHealed(healed);
  return mended
    ? `${count(mended.keyUrls, 'key URL is right', 'key URLs are right')} again`
    : 'the last change is undone';
}

function describeMend(change: ChangeFacts): string {
  const { mended, isUndo, blockedFor, freedFor, openedTo, certainty } = change;
  return [
    whatIsMended(change),
    mended?.left && count(mended.left, 'key URL still fails', 'key URLs still fail'),
    freedFor?.[0] && openedTo.length === 0 && `${freedFor[0]} has no rules left`,
    !isUndo &&
      blockedFor.length > 0 &&
      `some URLs ${areOrMayBe(certainty)} newly blocked for ${describeBots(blockedFor)}`,
  ]
    .filter(Boolean)
    .join('; ');
}

/** Undefined where neither a major bot's whole site nor a key URL is hit. */
function describeBreak({ closedTo, keyUrls, certainty }: ChangeFacts): string | undefined {
  if (closedTo.length === 0) return describeFailing(keyUrls, 'no longer blocked');
  return certainty === 'first-sight'
    ? `robots.txt can now be read: it blocks ${closedTo[0]} everywhere`
    : `${closedTo[0]} is now blocked everywhere`;
}

/** The harm to the site's list comes first. */
export function afterHarm(harm: ListedHarm | undefined, words: string | undefined): string {
  return [harm && describeHarm(harm), words].filter(Boolean).join('; ');
}

function describeChange(change: ChangeFacts): string {
  const { openedTo, freedFor, blockedFor, allowedFor, statements, certainty, harm } = change;
  if (change.isRemoval) return 'robots.txt was removed, so nothing is blocked';
  if (change.stamp === 'keeps-changing')
    return 'A Sitemap line keeps changing, like a time stamp; that is told only once';
  const broken = afterHarm(harm, describeBreak(change));
  if (broken) return broken;
  if (mendsRules(change)) return `${MENDED}${describeMend(change)}`;
  if (openedTo.length > 0) return `${openedTo[0]} is no longer blocked everywhere`;
  if (freedFor?.[0]) return `${freedFor[0]} has lost all its rules, so nothing is blocked for it`;
  if (certainty === 'first-sight') return 'robots.txt can now be read';
  const may = areOrMayBe(certainty);
  const isMajor = (bots: readonly string[]): boolean => MAJOR_BOTS.some(({ name }) => bots.includes(name));
  if (blockedFor.length > 0 && (isMajor(blockedFor) || !isMajor(allowedFor)))
    return `${change.isWholeSite ? 'The whole site is' : `Some URLs ${may}`} newly blocked for ${describeBots(blockedFor)}`;
  if (allowedFor.length > 0) return `Some URLs ${may} newly allowed for ${describeBots(allowedFor)}`;
  if (statements.length > 0) return `${listSome(statements.map((kind) => STATEMENT_NAMES[kind]))} lines changed`;
  return 'The rules changed, and we could not prove that no URL did';
}

/** Whether the event is good news alone. */
export function isMend(event: SiteEvent): boolean {
  if (event.kind === 'pages') return event.broken.length === 0;
  return event.kind === 'change' ? mendsRules(event) : endsOutage(event);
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

export const describeRedirect = (host: string): string => `robots.txt redirects to ${plainText([verbatim(host, 80)])}`;

function describeTurn({ from, to, isMend: isOver }: TurnEvent): string {
  if (isOver) {
    const was =
      from.status === 'failing' && typeof from.cause === 'number' ? `answered ${from.cause}` : `was ${stateOf(from)}`;
    return `${MENDED}robots.txt ${was}, and ${to.status === 'file' ? 'can be read again' : `is ${stateOf(to)} as before`}`;
  }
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
      return `${event.isSettled ? 'robots.txt has settled on one file. ' : ''}${describeChange(event)}${event.endsOutage ? '; the outage is over' : ''}`;
    case 'turn':
      return describeTurn(event);
    case 'redirect':
      return describeRedirect(event.host);
    case 'pages':
      return event.broken.length > 0 ? describeFaults(event.broken) : MENDED + describeMendedPages(event.mended);
    case 'outage':
      return describeOutage(event);
    case 'intermittent':
      return `${describeTrouble(event)} on and off`;
    case 'alternation':
      return describeAlternation(event);
  }
}

function gravityOf(event: SiteEvent): number {
  if (isMend(event)) return 0;
  switch (event.kind) {
    case 'change': {
      const { closedTo, harm, keyUrls, freedFor } = event;
      return closedTo.length > 0 ? 6 : harm || keyUrls.blocked + keyUrls.allowed > 0 ? 5 : freedFor ? 4 : 2;
    }
    case 'alternation':
      return event.closedTo.length > 0 ? 6 : event.breaksKeyUrls ? 5 : 2;
    case 'pages':
      return 5;
    case 'redirect':
      return 1;
    default:
      return 3;
  }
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
  const sites = [...Map.groupBy(gravestFirst(events), ({ origin }) => origin)];
  const lines = sites.map(([origin, own]) => {
    // A new redirect is often the cause of the change beside it.
    const told = own.filter(({ kind }, at) => at === 0 || kind === 'redirect');
    return `${hostOf(origin)}: ${told.map(describeEvent).join('; ')}`;
  });
  if (lines.length === 1) return { origin: events[0]!.origin, title: lines[0]!, message: 'Click to see what changed.' };
  const more = lines.length - LINES_IN_A_NOTIFICATION;
  return {
    title: `${count(lines.length, 'watched site')} ${events.every(isMend) ? 'are mended' : 'need a look'}`,
    message: [...lines.slice(0, LINES_IN_A_NOTIFICATION), ...(more > 0 ? [`and ${formatNumber(more)} more`] : [])].join(
      '\n',
    ),
  };
}
