// Takes a watched site from format 3 to 4. Its outages and its key pages' faults become issues, and its other events changes.
import { GOOGLEBOT } from '../bots/lookup';
import { saysNoFile } from '../crawl/snapshot';
import { DAY } from '../durations';
import { CATALOGUE } from '../issues/catalogue';
import type { PageIssueId } from '../issues/page-issues';
import { severityOf } from '../issues/severity';
import { atOnce } from '../task';
import { plainText, type Sentence, say, verbatim } from '../text/sentence';
import { changeBetween } from '../watch/change';
import { EVENTS_KEPT, knownOutcome, type Version } from '../watch/history';
import { describeTarget } from '../watch/issue-wording';
import type { ChangeEvent, SiteIssues, Spell, TargetState, TrackedIssue } from '../watch/records';
import { isOpen, lastSpell, ROBOTS } from '../watch/site-issues';
import { describeOldEvent, type Format3Event, type Format3Fault, type Format3Pages } from './format-3-history';

export interface Format3Site {
  origin: string;
  /** As on its watch. */
  unseenChangeAt?: number;
  versions: (Version & { isRepeat?: true })[];
  events: Format3Event[];
  pages: Format3Pages['pages'];
}

/** What format 3 compared: files, a 404 that lasted a day, and the site's first response with known rules. */
function comparedVersions(versions: readonly Version[]): Version[] {
  const first = versions.find(knownOutcome);
  const isRemoval = ({ status, outcome, firstSeen, lastSeen }: Version): boolean =>
    status === 'none' && saysNoFile(outcome) && lastSeen - firstSeen >= DAY;
  return versions.filter((version) => version === first || version.status === 'file' || isRemoval(version));
}

function changeEvents({ origin, events }: Format3Site, compared: readonly Version[]): ChangeEvent[] {
  return events.flatMap((event) => {
    // These become issues.
    if (event.kind === 'pages' || ('status' in event && event.status === 'failing')) return [];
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
function withMissingChanges(site: Format3Site): { versions: Version[]; events: ChangeEvent[] } {
  const versions = site.versions.map(
    ({ isRepeat, ...version }): Version => ({ ...version, ...(isRepeat && { isMinor: true }) }),
  );
  const compared = comparedVersions(versions);
  const events = changeEvents(site, compared);
  for (let place = compared.length - 1; place > 0 && events.length < EVENTS_KEPT; place--) {
    const [before, after] = [compared[place - 1]!, compared[place]!];
    if (after.isRestatement || after.isMinor || site.events.some(({ at }) => at === after.firstSeen)) continue;
    const change = atOnce(changeBetween(versions, before, after));
    if (change) events.push({ origin: site.origin, at: after.firstSeen, words: change.words, from: before.firstSeen });
    else after.isRestatement = true;
  }
  return { versions, events: events.sort((a, b) => a.at - b.at) };
}

function outageIssue({ events, versions }: Format3Site): TrackedIssue[] {
  const outages = events.filter((event) => 'status' in event).filter(({ status }) => status === 'failing');
  const last = outages.findLast(({ endedAt }) => endedAt === undefined) ?? outages.at(-1);
  if (!last) return [];
  const spells = [...outages.filter((each) => each !== last), last].map((outage): Spell => {
    const { at, endedAt, kind, cause } = outage;
    const words = `${typeof cause === 'number' ? `it returned ${cause}` : 'no response'}${kind === 'intermittent' ? ', on and off' : ''}`;
    const lastSeen = Math.max(at, endedAt ?? versions.at(-1)?.lastSeen ?? at);
    return { from: at, lastSeen, to: outage === last ? endedAt : lastSeen, detail: [words] };
  });
  const id = 'robots-unreachable';
  const isOngoing = last.endedAt === undefined;
  return [
    {
      key: id,
      id,
      severity: severityOf({ id }, {}, GOOGLEBOT),
      subject: [typeof last.cause === 'number' ? `HTTP ${last.cause}` : 'no response'],
      urls: [],
      target: ROBOTS,
      spells,
      needsAlert: isOngoing && last.isPending === true,
      isNotified: isOngoing && !last.isPending,
    },
  ];
}

function issueIdOf({ kind, status }: Format3Fault): PageIssueId {
  if (kind === 'error') return status ? (status >= 500 ? 'server-error' : 'not-found') : 'redirect-loop';
  const ids = {
    noindex: 'noindex',
    login: 'login-required',
    redirect: 'redirect-to-other-site',
    canonical: 'canonical-other-domain',
    'redirects-to-blocked': 'redirect-to-blocked',
  } as const;
  return ids[kind];
}

/** These are Unknown now, so no later check would close them. */
const isRefusal = (fault: Format3Fault | undefined): boolean => fault?.status === 406 || fault?.status === 444;

function pageIssues({ origin, events, pages }: Format3Site): TrackedIssue[] {
  const issues = new Map<string, TrackedIssue>();
  function open(path: string, fault: Format3Fault, at: number): TrackedIssue {
    const id = issueIdOf(fault);
    const key = `${id} ${path}`;
    const old = issues.get(key);
    if (old && isOpen(old)) return old;
    // A page had one fault at a time.
    close(path, at, true);
    const detail: Sentence = fault.host
      ? say`to ${verbatim(fault.host)}`
      : fault.status
        ? say`returns ${fault.status}`
        : [];
    const [subject, urls] = [describeTarget(path), [origin + path]];
    const issue: TrackedIssue = {
      key,
      id,
      severity: severityOf({ id }, { hasKeyUrl: true }, GOOGLEBOT),
      subject,
      urls,
      markable: { origin, fault: id, lines: [], urls, label: `${CATALOGUE[id].name}: ${plainText(subject)}` },
      target: path,
      spells: [...(old?.spells ?? []), { from: at, lastSeen: at, detail }],
    };
    issues.set(key, issue);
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

function pageState({ path, checkedAt, isUnsure, fault }: Format3Pages['pages'][number]): TargetState {
  const state = { target: path, checkedAt, suspects: [] };
  if (!isUnsure && !isRefusal(fault)) return { ...state, known: [{ from: checkedAt, to: checkedAt }] };
  return { ...state, known: [], unknown: ['it gave no clear result'], unknownSince: checkedAt };
}

/** Format 3 kept no record of single checks, so the file counts as checked from its first version to its last. */
function fileState(versions: readonly Version[]): TargetState[] {
  const [first, newest] = [versions[0], versions.at(-1)];
  if (!first || !newest) return [];
  const readable = versions.filter(({ status }) => status !== 'withheld');
  const known = readable.length > 0 ? [{ from: readable[0]!.firstSeen, to: readable.at(-1)!.lastSeen }] : [];
  return [{ target: ROBOTS, checkedAt: newest.lastSeen, about: newest.firstSeen, suspects: [], known }];
}

/** The versions and events must be oldest first. */
export function upgradeWatching(site: Format3Site): { versions: Version[]; events: ChangeEvent[]; issues: SiteIssues } {
  const { versions, events } = withMissingChanges(site);
  const pending = site.events.find((old) => old.isPending && events.some(({ at }) => at === old.at));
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
