// What the check of a watched page comes to: its issues, which earlier ones it can clear, and its hreflang targets.

import type { Bot } from '../bots/bot';
import { pageRulesOf } from '../bots/page-rules';
import { fileOf } from '../crawl/judge';
import type { IssueId } from '../issues/catalogue';
import type { Aspect } from '../issues/entry';
import { type Mark, markableRule } from '../issues/intended';
import { type PageIssueId, pageEntry } from '../issues/page-issues';
import { severityOf } from '../issues/severity';
import type { PageIssue } from '../page/checks/check';
import type { JudgedAlternate } from '../page/checks/hreflang';
import type { ServedPage } from '../page/indexing/facts';
import { type PageTarget, translationsNamedBy } from '../page/requests/page-requests';
import type { StoredCheck } from '../page/stored-check';
import { hashOf } from '../text/hash';
import { type Sentence, say, verbatim } from '../text/sentence';
import { issueOn } from './issue-wording';
import { isDayOld } from './pages';
import type { LastCheck, SeenIssue } from './records';
import { HOME, isMarked } from './site-issues';
import type { TargetCheck } from './track';

type HreflangState = NonNullable<LastCheck['hreflang']>;

/** A page may have dozens, and a round may come every 15 minutes. */
const HREFLANG_LIMIT = 50;

const NEVER_CHECKED: HreflangState = { checkedAt: 0, broken: [], unclear: [] };

export interface DueHreflang extends HreflangState {
  targets: PageTarget[];
}

/** All of them once a day, and between those times the ones that did not pass. Undefined for a page that has none. */
export function dueHreflang(
  served: ServedPage,
  bot: Bot,
  { now, isWanted }: { now: number; isWanted: boolean },
  last: HreflangState = NEVER_CHECKED,
): DueHreflang | undefined {
  const all = pageRulesOf(bot).buildsIndex ? translationsNamedBy(served).slice(0, HREFLANG_LIMIT) : [];
  if (all.length === 0) return undefined;
  const areAllDue = isWanted || isDayOld(last.checkedAt, now);
  const clear = all.filter(({ url }) => !last.unclear.includes(url) && (areAllDue || last.broken.includes(url)));
  const unclear = last.unclear.flatMap((wanted) => all.find(({ url }) => url === wanted) ?? []);
  // Those that keep failing go last, since they end the requests to their host.
  return { ...last, targets: [...clear, ...unclear], checkedAt: areAllDue ? now : last.checkedAt };
}

/** `skipped` were due, and not requested. They go first next time. */
export function hreflangAfter(
  { checkedAt, broken: before }: DueHreflang,
  judged: readonly JudgedAlternate[],
  skipped: readonly string[],
): HreflangState {
  const urlsWhere = (test: (each: JudgedAlternate) => boolean): string[] => judged.filter(test).map(({ url }) => url);
  const unclear = [...skipped, ...urlsWhere(({ state }) => state.kind === 'unknown')];
  const broken = urlsWhere(({ state, lacksReturnLink }) => state.kind === 'non-indexable' || lacksReturnLink);
  return { checkedAt, broken: [...broken, ...before.filter((url) => unclear.includes(url))], unclear };
}

/** The made-up URL may be all that shows these. */
const BY_MADE_UP_URL: readonly IssueId[] = ['soft-404', 'redirect-to-unrelated'];
const BY_HREFLANG_TARGET: readonly IssueId[] = ['bad-hreflang-target', 'no-return-link'];

function foundOn(origin: string, path: string, issue: PageIssue, bot: Bot): SeenIssue {
  const { id, rule, detail } = issue;
  const severity = severityOf(issue, { hasKeyUrl: true, isWantedBot: true, hasHomePage: path === HOME }, bot);
  const ofRule = rule && { markable: markableRule(rule.snapshot.origin, fileOf(rule.snapshot.outcome)!, rule.line) };
  return { ...issueOn(origin, path, id), severity, detail, isAtStake: true, ...ofRule };
}

/** Undefined where no page was read. */
const fingerprintOf = ({ url, response, markup }: ServedPage): number | undefined =>
  response?.status === 200 && markup?.gist ? hashOf(`${url} ${markup.gist.hash}`) : undefined;

const mayStillBeBroken = ({ broken, unclear }: HreflangState): boolean => broken.some((url) => unclear.includes(url));

function whyUnknown({ unknowns }: StoredCheck, [skipped]: readonly string[]): Sentence | undefined {
  // The check of robots.txt says what is unknown of the file.
  const doubt = unknowns.find(({ aspect }) => aspect !== 'robots');
  if (doubt) return doubt.aspect === 'hreflang' ? say`among its hreflang targets, ${doubt.reason}` : doubt.reason;
  if (!skipped) return undefined;
  return say`its hreflang target ${verbatim(skipped, 200)} was not requested, since that host has just refused us or failed`;
}

interface Visited {
  bot: Bot;
  marks: readonly Mark[];
  last?: LastCheck;
  hreflang?: HreflangState;
  /** The hreflang targets that were due, and not requested. */
  skipped: readonly string[];
}

export function pageCheck(origin: string, path: string, check: StoredCheck, visited: Visited): TargetCheck {
  const { bot, marks, last, hreflang, skipped } = visited;
  const found = check.issues
    .map((issue) => foundOn(origin, path, issue, bot))
    .filter(({ severity }) => severity !== 'note');
  // Several rules may cause the same issue, and one that is intended must not hide another.
  const issues = [...Map.groupBy(found, ({ key }) => key).values()].map(
    (same) => same.find((issue) => !isMarked(issue, marks)) ?? same[0]!,
  );
  const aspectOf = (id: IssueId): Aspect => pageEntry(id as PageIssueId).aspect;
  const isUnknown = (aspect: Aspect): boolean => check.unknowns.some((each) => each.aspect === aspect);
  const isRead = !isUnknown('status') && !issues.some(({ id }) => aspectOf(id) === 'status');
  const fingerprint = fingerprintOf(check.served);
  const isErrorPageStill = fingerprint !== undefined && fingerprint === last?.errorPage;
  const unproved = [
    ...(isErrorPageStill ? BY_MADE_UP_URL : []),
    ...(hreflang && mayStillBeBroken(hreflang) ? BY_HREFLANG_TARGET : []),
  ];
  function covers(id: IssueId): boolean {
    const aspect = aspectOf(id);
    // One language that always refuses us must not keep another's issue open.
    const isClear = aspect === 'hreflang' || !isUnknown(aspect);
    return isClear && !unproved.includes(id) && (isRead || aspect === 'status');
  }
  return {
    target: path,
    issues,
    unknown: whyUnknown(check, skipped),
    covers,
    hreflang: hreflang ?? (fingerprint === undefined && last?.hreflang?.broken.length ? last.hreflang : undefined),
    errorPage: check.served.likeMissingPage ? fingerprint : last?.errorPage,
  };
}
