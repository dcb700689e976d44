import type { Statement } from '../compare/statements';
import { meansGone } from '../crawl/snapshot';
import type { Watch } from './history';
import type { FaultyPage } from './key-pages';
import type { ListedImpact } from './listed-impact';
import type { Reply } from './reply';

export const EVENTS_KEPT = 200;

interface Dated {
  origin: string;
  /** The origin and this time are the event's key. */
  at: number;
  /** Set until a notification has been raised for it, or has been found to be needless. */
  isPending?: true;
}

/** A change of meaning. */
export interface ChangeEvent extends Dated {
  kind: 'change';
  /** Major bots for which the whole site has been closed, or opened again. */
  closedTo: string[];
  openedTo: string[];
  /** Key URLs that held before and fail now, by the verdict that they now have. */
  keyUrls: { blocked: number; allowed: number };
  /** How many key URLs failed before and hold now, and how many still fail. Absent where none is fixed. */
  mended?: { keyUrls: number; left: number };
  /** Major bots that some rule held back, and that none does now. */
  freedFor?: string[];
  /** The whole site is blocked for every bot in `blockedFor`. */
  isWholeSite?: true;
  /** What it blocks of the site's list. */
  harm?: ListedImpact;
  /** The impact of the change before it, where none of that is left. */
  healed?: ListedImpact;
  /** The site is back on the file that it had before it closed to a major bot, or lost that bot's rules. */
  isUndo?: true;
  /** Bots for which some URL flips. */
  blockedFor: string[];
  allowedFor: string[];
  statements: Statement['kind'][];
  /** `first-sight`: we had never been shown a file, so there is nothing to compare with. */
  certainty: 'proved' | 'unproved' | 'first-sight';
  /** The change is that there is no file any more. */
  isRemoval?: true;
  /** The change is that the site no longer switches between files. */
  isSettled?: true;
  /** The site came out of an outage with it. */
  endsOutage?: true;
  /** The `firstSeen` of the version that it was compared with, where that is not the one before it. */
  from?: number;
  /** All that changed looks like a time stamp in a Sitemap line. Once it keeps changing, it is no longer news. */
  stamp?: 'changed' | 'keeps-changing';
}

export interface OutageEvent extends Dated, Reply {
  kind: 'outage';
  endedAt?: number;
}

/** Trouble that comes and goes. One event replaces all its single failures and short outages. */
export interface IntermittentEvent extends Dated, Reply {
  kind: 'intermittent';
  endedAt?: number;
}

/** The site keeps switching between files that differ in meaning. One event replaces all those changes. */
export interface AlternationEvent extends Dated {
  kind: 'alternation';
  endedAt?: number;
  /** The `firstSeen` of a version of each, oldest first. */
  files: number[];
  /** Major bots that some of the files keep out of the whole site, and others do not. */
  closedTo: string[];
  breaksKeyUrls: boolean;
}

/** The file's status has changed, and no change or outage reports that. */
export interface TurnEvent extends Dated {
  kind: 'turn';
  from: Reply;
  to: Reply;
  /** It is the end of an outage. */
  isMend?: true;
}

/** robots.txt has begun to redirect to another host. */
export interface RedirectEvent extends Dated {
  kind: 'redirect';
  host: string;
}

/** What one round found of the site's key URLs. */
export interface PagesEvent extends Dated {
  kind: 'pages';
  broken: FaultyPage[];
  /** Each with the fault that it had. */
  mended: FaultyPage[];
}

/** An event that lasts. */
export type Period = OutageEvent | IntermittentEvent | AlternationEvent;

export type SiteEvent = ChangeEvent | TurnEvent | RedirectEvent | PagesEvent | Period;

/** Stored data and exports hold these fields, so they keep their names. */
export type StoredChange = Omit<ChangeEvent, keyof Dated | 'kind'>;

export function isGone({ cause }: OutageEvent): boolean {
  return typeof cause === 'number' && meansGone(cause);
}

export function isPeriod(event: SiteEvent): event is Period {
  return event.kind === 'outage' || event.kind === 'intermittent' || event.kind === 'alternation';
}

export const isDowntime = ({ kind }: SiteEvent): boolean => kind === 'outage' || kind === 'intermittent';

/** Such a turn is news to tell, but adds nothing to a list that has the outage. */
export const endsOutage = (event: SiteEvent): boolean => event.kind === 'turn' && event.isMend === true;

export function isOngoing(event: SiteEvent): event is Period {
  return isPeriod(event) && event.endedAt === undefined;
}

export function ongoing<Kind extends Period['kind']>(
  events: readonly SiteEvent[],
  kind: Kind,
): Extract<Period, { kind: Kind }>[] {
  return events.filter((event): event is Extract<Period, { kind: Kind }> => event.kind === kind && isOngoing(event));
}

/** The time of a new event. It is the key, so it must come after the others. */
export function freeTime(events: readonly SiteEvent[], time: number): number {
  return Math.max(time, (events.at(-1)?.at ?? 0) + 1);
}

export function isUnseen({ at }: SiteEvent, { unseenChangeAt }: Watch): boolean {
  return unseenChangeAt > 0 && at >= unseenChangeAt;
}

/** The watch once the user has been shown everything up to a time. */
export function seenUpTo(watch: Watch, events: readonly SiteEvent[], time: number): Watch {
  if (watch.unseenChangeAt > time || watch.unseenChangeAt === 0) return watch;
  return { ...watch, unseenChangeAt: events.find(({ at }) => at > time)?.at ?? 0 };
}
