// What the last checks of a watched site come to: its issues, what is unknown, and what an OK covers.
import { botNamed } from '../bots/lookup';
import { WEEK } from '../durations';
import { CATALOGUE } from '../issues/catalogue';
import { severityOf } from '../issues/severity';
import { describeBasis, type LogRefusals } from '../logs/log-refusals';
import { count, listSome } from '../text/format';
import { listSentences } from '../text/join-sentences';
import { plainText, type Sentence, say } from '../text/sentence';
import { describeRedirect } from './change';
import type { FileFacts } from './file-facts';
import { describeTarget, issueLines, lineOf } from './issue-wording';
import {
  counts,
  HOME,
  isMeant,
  isOpen,
  isPage,
  lastSpell,
  SITEMAP,
  type SiteIssues,
  stateOfTarget,
  timesIn,
} from './site-issues';
import { type StatusLine, stateOfSeverity, worstStateFirst } from './site-state';

/** An issue that has come this often may only be on another server just now. */
const RECURRING = 3;

export interface CheckedSite {
  /** With the user's marks applied. */
  issues: SiteIssues;
  /** What its rounds check. */
  targets: string[];
  facts?: FileFacts;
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
export function unknownTargets({ issues, targets }: Pick<CheckedSite, 'issues' | 'targets'>): StatusLine[] {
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

/** The key URLs that must stay allowed, and whose pages are not requested. */
export function unrequestedKeyUrls({ facts, targets }: CheckedSite): string[] {
  return (facts?.keyUrls ?? []).flatMap(({ path, mustBe }) =>
    mustBe === 'allowed' && !targets.includes(path) ? path : [],
  );
}

function notes({ issues, facts }: CheckedSite): StatusLine[] {
  const meant = issues.issues.filter((issue) => isOpen(issue) && isMeant(issue));
  const { intended = [], drafted = [] } = Object.groupBy(meant, ({ isIntended }) =>
    isIntended ? 'intended' : 'drafted',
  );
  const lastCheck = Math.max(...issues.targets.map(({ checkedAt }) => checkedAt));
  const recurring = issues.issues.flatMap((issue) => {
    const times = timesIn(issue.spells.filter(({ lastSeen }) => lastSeen > lastCheck - WEEK));
    return times >= RECURRING && !isOpen(issue)
      ? [say`Came and went ${times} times in a week: ${lineOf(issue).whole}`]
      : [];
  });
  const hasNoFile = facts?.status === 'none' || facts?.status === 'web-page';
  const plain = [
    ...issueLines(issues, intended).map(({ whole }) => say`Intended: ${whole}`),
    ...issueLines(issues, drafted).map(({ whole }) => say`From your draft: ${whole}`),
    ...(hasNoFile ? [say`robots.txt is ${facts.state}`] : []),
    ...(facts?.redirectsTo ? [describeRedirect(facts.redirectsTo)] : []),
  ];
  return [
    ...recurring.map((words): StatusLine => ({ state: 'ok', words, isRecurring: true })),
    ...plain.map((words): StatusLine => ({ state: 'ok', words })),
  ];
}

/** It has been so since its last issue ended, or since each target has been checked without a gap. */
function allClear(site: CheckedSite): StatusLine {
  const { issues, targets } = site;
  const covered = checkedTargets(site);
  const checked = issues.targets.filter(({ target }) => covered.includes(target));
  const unrequested = targets.some(isPage) ? unrequestedKeyUrls(site).length : 0;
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
