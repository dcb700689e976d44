// What the last checks of a watched site come to: its state, its issues, what is unknown, and what an OK covers.

import { botNamed } from '../bots/lookup';
import { WEEK } from '../durations';
import { CATALOGUE } from '../issues/catalogue';
import { SEVERITY_LABELS, type Severity } from '../issues/entry';
import { severityOf } from '../issues/severity';
import { describeBasis, type LogRefusals } from '../logs/log-refusals';
import { count, listSome } from '../text/format';
import { listSentences } from '../text/join-sentences';
import { plainText, type Sentence, say } from '../text/sentence';
import { describeRedirect } from './change';
import type { VersionFacts } from './file-facts';
import { describeTarget, issueLines, lineOf } from './issue-wording';
import type { Watched } from './records';
import { counts, HOME, isMeant, isOpen, isPage, lastSpell, SITEMAP, stateOfTarget, timesIn } from './site-issues';

/** Worst first. */
const SITE_STATES = ['critical', 'high', 'medium', 'low', 'changed', 'unknown', 'ok'] as const;

export type SiteState = (typeof SITE_STATES)[number];

export const SITE_STATE_LABELS: Record<SiteState, string> = {
  ...SEVERITY_LABELS,
  changed: 'Changed',
  unknown: 'Unknown',
  ok: 'OK',
};

/** One thing that is true of a watched site. The worst gives the site its state. */
export interface StatusLine {
  state: SiteState;
  words: Sentence;
  /** The two parts of the words, where it is an issue. */
  issue?: { name: string; subject: Sentence };
  since?: number;
  /** Set for an issue that is gone for now, but keeps coming back. */
  isRecurring?: true;
}

export const stateOfSeverity = (severity: Severity): SiteState => (severity === 'note' ? 'ok' : severity);

const rankOf = (state: SiteState): number => SITE_STATES.indexOf(state);

export const worstStateFirst = (a: { state: SiteState }, b: { state: SiteState }): number =>
  rankOf(a.state) - rankOf(b.state);

export const isIssueState = (state: SiteState): boolean => rankOf(state) < rankOf('changed');

/** An issue that has come this often may only be on another server just now. */
const RECURRING = 3;

export interface CheckedSite extends Watched {
  facts?: VersionFacts;
  /** The bots that robots.txt does not block, and that the server refuses. */
  refusals?: LogRefusals;
}

/** "robots.txt, the home page, 3 key URLs and the sitemap". */
export function describeTargets(targets: readonly string[]): Sentence {
  const keyUrls = targets.filter((target) => isPage(target) && target !== HOME);
  const named = keyUrls.length > 1 ? targets.filter((target) => !keyUrls.slice(1).includes(target)) : targets;
  const words = named.map((target) =>
    keyUrls.length > 1 && target === keyUrls[0] ? [count(keyUrls.length, 'key URL')] : describeTarget(target),
  );
  return listSentences(words, words.length);
}

function openIssues({ issues }: CheckedSite): StatusLine[] {
  return issueLines(issues, issues.issues.filter(counts)).map(({ first, name, subject, whole }) => ({
    state: stateOfSeverity(first.severity),
    words: whole,
    issue: { name, subject },
    since: lastSpell(first).from,
  }));
}

/** Only a log shows it, so no round opens or closes it. */
export function refusedBots({ refusals }: CheckedSite): StatusLine[] {
  if (!refusals) return [];
  const id = 'bot-refused';
  const states = refusals.bots.map((bot) => ({ state: stateOfSeverity(severityOf({ id }, {}, botNamed(bot))) }));
  const { name } = CATALOGUE[id];
  const subject = [`${listSome(refusals.bots, refusals.bots.length)}, ${describeBasis(refusals)}`];
  return [{ ...states.sort(worstStateFirst)[0]!, words: say`${name}: ${subject}`, issue: { name, subject } }];
}

/** Targets that are unknown for the same reason share a line. */
export function unknownTargets({ issues, targets }: CheckedSite): StatusLine[] {
  const unknown = targets.flatMap((target) => {
    const state = stateOfTarget(issues, target);
    const reason = state ? state.unknown : ['not checked yet'];
    return reason ? { target, reason, since: state?.unknownSince } : [];
  });
  return [...Map.groupBy(unknown, ({ reason }) => plainText(reason)).values()].map((same) => ({
    state: 'unknown',
    words: say`Unknown for ${describeTargets(same.map(({ target }) => target))}: ${same[0]!.reason}`,
    since: same[0]!.since,
  }));
}

/** Those of its targets that the last round requested. */
export function checkedTargets({ issues, targets }: CheckedSite): string[] {
  return targets.filter((target) => issues.targets.some((state) => state.target === target && !state.isSkipped));
}

function notes({ issues, facts }: CheckedSite): StatusLine[] {
  const meant = issues.issues.filter((issue) => isOpen(issue) && isMeant(issue));
  const intended = meant.filter(({ isIntended }) => isIntended);
  const drafted = meant.filter(({ isIntended }) => !isIntended);
  const lastCheck = Math.max(...issues.targets.map(({ checkedAt }) => checkedAt));
  const lines: StatusLine[] = [];
  for (const issue of issues.issues.filter((each) => !isOpen(each))) {
    const times = timesIn(issue.spells.filter(({ lastSeen }) => lastSeen > lastCheck - WEEK));
    if (times < RECURRING) continue;
    const words = say`Came and went ${times} times in a week: ${lineOf(issue).whole}`;
    lines.push({ state: 'ok', words, isRecurring: true });
  }
  const hasNoFile = facts?.status === 'none' || facts?.status === 'web-page';
  const plain = [
    ...issueLines(issues, intended).map(({ whole }) => say`Intended: ${whole}`),
    ...issueLines(issues, drafted).map(({ whole }) => say`From your draft: ${whole}`),
    ...(hasNoFile ? [say`robots.txt is ${facts.state}`] : []),
    ...(facts?.redirectsTo ? [describeRedirect(facts.redirectsTo)] : []),
  ];
  return [...lines, ...plain.map((words): StatusLine => ({ state: 'ok', words }))];
}

/** It has been so since its last issue ended, or since each target has been checked without a gap. */
function allClear(site: CheckedSite): StatusLine {
  const { issues, targets } = site;
  const covered = checkedTargets(site);
  const checked = issues.targets.filter(({ target }) => covered.includes(target));
  const unrequested = targets.some(isPage) ? site.unrequested.length : 0;
  const rest =
    unrequested > 0 ? `. ${count(unrequested, 'key URL is', 'key URLs are')} checked by robots.txt only` : '';
  const other = issues.issues.some(isOpen) ? 'other ' : '';
  // Only its start is read, and none of its URLs.
  const loads = covered.includes(SITEMAP) && !issues.issues.some((issue) => issue.target === SITEMAP && isOpen(issue));
  const whole = describeTargets(covered.filter((target) => target !== SITEMAP));
  return {
    state: 'ok',
    words: say`No ${other}issues in ${whole}${loads ? '. The sitemap loads' : ''}${rest}`,
    since: Math.max(
      ...checked.map(({ known, checkedAt }) => known.at(-1)?.from ?? checkedAt),
      ...issues.issues.flatMap(({ spells }) => spells.at(-1)!.to ?? []),
    ),
  };
}

/** The worst first, and never empty. It leaves out what the user has or has not seen, and what went wrong in this browser. */
export function statusLinesOf(site: CheckedSite): StatusLine[] {
  const notOk = [...openIssues(site), ...refusedBots(site), ...unknownTargets(site)].sort(worstStateFirst);
  return notOk.length > 0 ? notOk : [...notes(site), allClear(site)];
}
