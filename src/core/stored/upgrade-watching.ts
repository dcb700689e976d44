// Takes a watched site from any released format to 4. Its outages and its key pages' faults become issues, and its other events changes.

import { GOOGLEBOT } from '../bots/lookup';
import { fileStatus } from '../crawl/file-status';
import { saysNoFile } from '../crawl/snapshot';
import { DAY } from '../durations';
import type { PageIssueId } from '../issues/page-issues';
import { severityOf } from '../issues/severity';
import { atOnce } from '../task';
import { type Sentence, say, verbatim } from '../text/sentence';
import { changeBetween } from '../watch/change';
import { EVENTS_KEPT, knownOutcome, type Version } from '../watch/history';
import { issueOn, outageOf } from '../watch/issue-wording';
import type { ChangeEvent, LastCheck, SiteIssues, Spell, TrackedIssue } from '../watch/records';
import { isOpen, lastSpell, ROBOTS } from '../watch/site-issues';
import type { OldEvent, OldFault, OldPages } from './old-formats';
import { asInFormat3, describeOldEvent, type Outage } from './upgrade-events';

interface OldSite {
  origin: string;
  /** As on its watch. */
  unseenChangeAt?: number;
  versions: (Omit<Version, 'status'> & Partial<Version> & { isRepeat?: true })[];
  events: OldEvent[];
  pages: OldPages['pages'];
}

/** With its history in order, and as format 3 had it. */
type Site = Omit<OldSite, 'versions'> & { versions: Version[] };

/** What format 3 compared: files, a 404 that lasted a day, and the site's first response with known rules. */
function comparedVersions(versions: readonly Version[]): Version[] {
  const first = versions.find(knownOutcome);
  const isRemoval = ({ status, outcome, firstSeen, lastSeen }: Version): boolean =>
    status === 'none' && saysNoFile(outcome) && lastSeen - firstSeen >= DAY;
  return versions.filter((version) => version === first || version.status === 'file' || isRemoval(version));
}

const isFailing = (event: OldEvent): event is Outage & { status: 'failing' } =>
  'status' in event && event.status === 'failing';

function changeEvents({ origin, events }: Site, compared: readonly Version[]): ChangeEvent[] {
  return events.flatMap((event) => {
    // These become issues.
    if (event.kind === 'pages' || isFailing(event)) return [];
    if (event.kind === 'turn' && event.isMend && event.from.status === 'failing') return [];
    const { at } = event;
    const isCompared = event.kind === 'change' && event.certainty !== 'first-sight';
    const from = isCompared
      ? (event.from ?? compared.findLast(({ firstSeen }) => firstSeen < at)?.firstSeen)
      : undefined;
    return { origin, at, words: describeOldEvent(event), from };
  });
}

/**
 * Format 1 kept no events and marked no restatements, and format 2 left its versions so. Each such version becomes a
 * restatement, or gets the change that it brought, the newest first while there is room for events.
 */
function allChanges(site: Site): ChangeEvent[] {
  const { versions } = site;
  const compared = comparedVersions(versions);
  const events = changeEvents(site, compared);
  for (let place = compared.length - 1; place > 0 && events.length < EVENTS_KEPT; place--) {
    const [before, after] = [compared[place - 1]!, compared[place]!];
    if (after.isRestatement || after.isMinor || site.events.some(({ at }) => at === after.firstSeen)) continue;
    const change = atOnce(changeBetween(versions, before, after));
    if (change) events.push({ origin: site.origin, at: after.firstSeen, words: change.words, from: before.firstSeen });
    else after.isRestatement = true;
  }
  return events.sort((a, b) => a.at - b.at);
}

function outageIssue({ events, versions }: Site): TrackedIssue[] {
  const outages = events.filter(isFailing);
  const last = outages.findLast(({ endedAt }) => endedAt === undefined) ?? outages.at(-1);
  if (!last) return [];
  const spells = [...outages.filter((each) => each !== last), last].map((outage): Spell => {
    const { at, endedAt, kind, cause } = outage;
    const words = `${typeof cause === 'number' ? `it returned ${cause}` : 'no response'}${kind === 'intermittent' ? ', on and off' : ''}`;
    const lastSeen = Math.max(at, endedAt ?? versions.at(-1)?.lastSeen ?? at);
    return { from: at, lastSeen, to: outage === last ? endedAt : lastSeen, detail: [words] };
  });
  const isOngoing = last.endedAt === undefined;
  const alert = { needsAlert: isOngoing && last.isPending === true, isNotified: isOngoing && !last.isPending };
  return [{ ...outageOf(typeof last.cause === 'number' ? last.cause : undefined), target: ROBOTS, spells, ...alert }];
}

const FAULT_IDS = {
  noindex: 'noindex',
  login: 'login-required',
  redirect: 'redirect-to-other-site',
  canonical: 'canonical-other-domain',
  'redirects-to-blocked': 'redirect-to-blocked',
} as const;

function issueIdOf({ kind, status }: OldFault): PageIssueId {
  if (kind !== 'error') return FAULT_IDS[kind];
  if (!status) return 'redirect-loop';
  return status >= 500 ? 'server-error' : 'not-found';
}

function detailOf({ host, status }: OldFault): Sentence {
  if (host) return say`to ${verbatim(host)}`;
  return status ? say`returns ${status}` : [];
}

/** These are Unknown now, so no later check would close them. */
const isRefusal = (fault: OldFault | undefined): boolean => fault?.status === 406 || fault?.status === 444;

function pageIssues({ origin, events, pages }: Site): TrackedIssue[] {
  const issues = new Map<string, TrackedIssue>();
  function open(path: string, fault: OldFault, at: number): TrackedIssue {
    const seen = issueOn(origin, path, issueIdOf(fault));
    const old = issues.get(seen.key);
    if (old && isOpen(old)) return old;
    // A page had one fault at a time.
    close(path, at, true);
    const spells = [...(old?.spells ?? []), { from: at, lastSeen: at, detail: detailOf(fault) }];
    const issue = { ...seen, severity: severityOf(seen, { hasKeyUrl: true }, GOOGLEBOT), target: path, spells };
    issues.set(seen.key, issue);
    return issue;
  }
  function close(path: string, at: number, isUnfixed: boolean): void {
    for (const issue of issues.values()) {
      if (issue.target !== path || !isOpen(issue)) continue;
      Object.assign(lastSpell(issue), { lastSeen: at, to: at }, isUnfixed && { isUnfixed });
      Object.assign(issue, { needsAlert: false, isNotified: false });
    }
  }

  for (const event of events.filter((each) => each.kind === 'pages')) {
    const { at, isPending = false } = event;
    for (const { path, fault } of event.broken)
      Object.assign(open(path, fault, at), { needsAlert: isPending, isNotified: !isPending });
    for (const { path, fault } of event.mended) {
      open(path, fault, at);
      close(path, at, false);
    }
  }
  for (const { path, fault, checkedAt, faultSeenAt = checkedAt, breaks } of pages) {
    if (!fault) continue;
    const spell = lastSpell(open(path, fault, Math.min(faultSeenAt, breaks.at(-1) ?? faultSeenAt)));
    spell.lastSeen = Math.max(spell.from, faultSeenAt);
  }
  for (const issue of issues.values()) {
    const { fault } = pages.find(({ path }) => path === issue.target) ?? {};
    if (isOpen(issue) && (!fault || isRefusal(fault))) close(issue.target, lastSpell(issue).lastSeen, true);
  }
  return [...issues.values()];
}

function pageState({ path, checkedAt, isUnsure, fault }: OldPages['pages'][number]): LastCheck {
  const state = { target: path, checkedAt, suspects: [] };
  if (!isUnsure && !isRefusal(fault)) return { ...state, known: [{ from: checkedAt, to: checkedAt }] };
  return { ...state, known: [], unknown: ['it gave no clear result'], unknownSince: checkedAt };
}

/** Format 3 kept no record of single checks, so the file counts as checked from its first version to its last. */
function fileState(versions: readonly Version[]): LastCheck[] {
  const [first, newest] = [versions[0], versions.at(-1)];
  if (!first || !newest) return [];
  const readable = versions.filter(({ status }) => status !== 'withheld');
  const known = readable.length > 0 ? [{ from: readable[0]!.firstSeen, to: readable.at(-1)!.lastSeen }] : [];
  return [{ target: ROBOTS, checkedAt: newest.lastSeen, about: newest.firstSeen, suspects: [], known }];
}

export function upgradeWatching(old: OldSite): { versions: Version[]; events: ChangeEvent[]; issues: SiteIssues } {
  // Before format 3 no status was stored, and nor were the redirects, so it follows from the outcome alone.
  const versions = old.versions
    .map(
      ({ isRepeat, ...version }): Version => ({
        ...version,
        status: version.status ?? fileStatus(version),
        ...(isRepeat && { isMinor: true }),
      }),
    )
    .sort((a, b) => a.firstSeen - b.firstSeen);
  const site = { ...old, versions, events: old.events.map((event) => asInFormat3(event, versions)) };
  site.events.sort((a, b) => a.at - b.at);
  const events = allChanges(site);
  const pending = site.events.find((each) => each.isPending && events.some(({ at }) => at === each.at));
  const newest = Math.max(versions.at(-1)?.firstSeen ?? 0, events.at(-1)?.at ?? 0);
  return {
    versions,
    events,
    issues: {
      origin: site.origin,
      targets: [...fileState(versions), ...site.pages.map(pageState)],
      issues: [...outageIssue(site), ...pageIssues(site)],
      changes: { knownUpTo: pending ? pending.at - 1 : newest },
      seenAt: site.unseenChangeAt ? site.unseenChangeAt - 1 : Math.max(newest, site.events.at(-1)?.at ?? 0),
    },
  };
}
