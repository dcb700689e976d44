// A watched site's row: what its last checks found, and what the user has not looked at yet.
import { count, formatAge } from '../text/format';
import { joinSentences } from '../text/join-sentences';
import { type Sentence, say, verbatim } from '../text/sentence';
import { hostOf } from '../urls/web-url';
import { timeOf } from './history';
import { describeFix, issueLines } from './issue-wording';
import type { ChangeEvent, SiteRecords, Watch } from './records';
import { HOME, isOpen, isPage, lastSpell, oldestCheckOf, ROBOTS, SITEMAP, unseenSince } from './site-issues';
import {
  type CheckedSite,
  checkedTargets,
  SITE_STATE_LABELS,
  type SiteState,
  type StatusLine,
  statusLinesOf,
  worstStateFirst,
} from './status-lines';

/** What a row is made from. */
export type SiteFacts = CheckedSite & Pick<SiteRecords, 'watch' | 'check' | 'events'>;

export interface SiteRow extends CheckedSite, Watch {
  state: SiteState;
  /** The worst first. */
  lines: StatusLine[];
  since?: number;
  /** Of its robots.txt, pages and sitemap. Undefined before the first check. */
  oldestCheck?: number;
  /** It has an alert that the user has not looked at. */
  isUnseen: boolean;
  /** No site responded at the last try. */
  seemsOffline: boolean;
  /** It is being checked, or is about to be. */
  isWaiting: boolean;
  events: ChangeEvent[];
}

/** What the views besides Sites know of a watched site. */
export type BriefRow = Pick<SiteRow, 'origin' | 'label' | 'state'>;

function unseenChanges(site: SiteFacts): StatusLine[] {
  const { unseen } = site.issues.changes;
  const events = site.events.filter(({ at }) => at >= unseenSince(site));
  if (!unseen) {
    const words = say`robots.txt changed ${count(events.length, 'time')}, and is back as it was`;
    return events.length > 1 ? [{ state: 'ok', words }] : [];
  }
  // A time stamp in a Sitemap line would leave the site Changed for good.
  const isQuiet = unseen.isSitemapOnly && site.watch.unseenChangeAt === 0;
  if (isQuiet) return [{ state: 'ok', words: unseen.words }];
  return [{ state: 'changed', words: unseen.words, since: events[0] && timeOf(events[0]) }];
}

function unseenFixes({ watch, issues }: SiteFacts): StatusLine[] {
  const fixed = issues.issues.filter((issue) => {
    const { to = 0, isUnfixed } = lastSpell(issue);
    return watch.unseenChangeAt > 0 && to > (issues.seenAt ?? 0) && !isUnfixed;
  });
  return issueLines(issues, fixed).map((line) => ({ state: 'ok', words: describeFix(line) }));
}

function ownErrors({ check }: SiteFacts): StatusLine[] {
  const { error, retryAt } = check;
  if (error) {
    const words = say`The last check failed in this browser, not on the site: ${verbatim(error.message, 500)}`;
    return [{ state: 'unknown', words, since: error.at }];
  }
  const words = say`No response, and this computer may be offline`;
  return retryAt === undefined ? [] : [{ state: 'unknown', words }];
}

export function siteRow(site: SiteFacts): SiteRow {
  const { watch, check, issues, targets, unrequested, facts, refusals, events } = site;
  const all = [...ownErrors(site), ...unseenFixes(site), ...unseenChanges(site), ...statusLinesOf(site)];
  all.sort(worstStateFirst);
  const { state } = all[0]!;
  // What is fine would only distract from what is not.
  const lines = all.filter((line) => line.state !== 'ok' || state === 'ok');
  const starts = lines.flatMap((line) => (line.state === state ? (line.since ?? []) : []));
  const checks = issues.targets.filter(({ isSkipped }) => !isSkipped);
  return {
    ...watch,
    issues,
    targets,
    unrequested,
    facts,
    refusals,
    events,
    state,
    lines,
    since: starts[0],
    oldestCheck: checks.length > 0 ? Math.min(...checks.map(oldestCheckOf)) : undefined,
    isUnseen: watch.unseenChangeAt > 0,
    seemsOffline: check.retryAt !== undefined,
    isWaiting: (check.isWanted === true || check.pagesDue === 'wanted') && check.retryAt === undefined,
  };
}

export const labelsOf = (rows: readonly BriefRow[]): string[] =>
  [...new Set(rows.flatMap(({ label }) => label ?? []))].sort();

/** An OK site needs it for a fix that the user has not looked at, or an issue that keeps coming back. */
export const needsAttention = ({ state, isUnseen, lines }: SiteRow): boolean =>
  state !== 'ok' || isUnseen || lines.some(({ isRecurring }) => isRecurring);

/** What is new goes before the lesser issues that a site has long had. */
function priority({ state, isUnseen, lines }: SiteRow): number {
  if (state === 'critical' || state === 'high') return 2;
  return Number((isUnseen && state !== 'ok') || lines.some((line) => line.state === 'changed'));
}

export function worstSiteFirst(a: SiteRow, b: SiteRow): number {
  return (
    priority(b) - priority(a) ||
    worstStateFirst(a, b) ||
    Number(b.isUnseen) - Number(a.isUnseen) ||
    hostOf(a.origin).localeCompare(hostOf(b.origin))
  );
}

/** Every word must be in the site's address, its label, its state or the name of one of its issues. */
export function fitsSearch({ origin, label = '', state, lines }: SiteRow, search: string): boolean {
  const names = lines.map(({ issue }) => issue?.name);
  const text = [origin, label, SITE_STATE_LABELS[state], ...names].join(' ').toLowerCase();
  const words = search.toLowerCase().split(/\s+/);
  return words.every((word) => text.includes(word));
}

export const describeRow = ({ lines }: Pick<SiteRow, 'lines'>): Sentence =>
  joinSentences(
    lines.map(({ words }) => words),
    '. ',
  );

const KINDS: [name: string, isOfKind: (target: string) => boolean][] = [
  ['robots.txt', (target) => target === ROBOTS],
  ['home page', (target) => target === HOME],
  ['key URLs', (target) => isPage(target) && target !== HOME],
  ['sitemap', (target) => target === SITEMAP],
];

/** What OK rests on for many sites at once: "Checked: robots.txt, home page (22 sites) · oldest check 52 min ago" */
export function describeCoverage(rows: readonly SiteRow[], now: number): string {
  const targets = rows.map(checkedTargets);
  const checked = KINDS.flatMap(([name, isOfKind]) => {
    const sites = targets.filter((ofSite) => ofSite.some(isOfKind)).length;
    if (sites === 0) return [];
    return sites === rows.length ? name : `${name} (${count(sites, 'site')})`;
  });
  const unrequested = rows.flatMap((row) => row.unrequested).length;
  const intended = rows.filter(({ issues }) => issues.issues.some(isOpen)).length;
  const oldest = Math.min(...rows.flatMap(({ oldestCheck }) => oldestCheck ?? []));
  const parts = [
    `Checked: ${checked.join(', ')}`,
    unrequested > 0 && `${count(unrequested, 'key URL')} by robots.txt only`,
    intended > 0 && `${count(intended, 'site has', 'sites have')} intended issues`,
    Number.isFinite(oldest) && `oldest check ${formatAge(now - oldest)}`,
  ];
  return parts.filter(Boolean).join(' · ');
}
