// The audit's checks of robots.txt, for a watched site. They go by Googlebot, and by the bots that key URLs name.

import { GOOGLEBOT } from '../bots/lookup';
import { rulesAreKnown } from '../crawl/file-status';
import { judgeByFetch } from '../crawl/judge';
import type { Snapshot } from '../crawl/snapshot';
import { describeImpact } from '../explain/rule-impact';
import { getOrInsertComputed } from '../get-or-insert';
import type { Mark } from '../issues/intended';
import type { Stakes } from '../issues/severity';
import { isUtilityPage } from '../issues/utility-pages';
import { isStockRule } from '../page/checks/rule-place';
import { matchedPath } from '../robots/path';
import type { AuditIssue } from '../stored/audit-record';
import type { Task } from '../task';
import { count, formatNumber } from '../text/format';
import { joinSentences, listSentences } from '../text/join-sentences';
import { cite, type Sentence, say } from '../text/sentence';
import type { ListDigest } from '../watch/change';
import { describeTarget, outageOf } from '../watch/issue-wording';
import { judgeKeyUrls, type KeyUrl } from '../watch/key-urls';
import { isHomeShut } from '../watch/pages';
import type { SeenIssue } from '../watch/records';
import { HOME } from '../watch/site-issues';
import { byCause, type Placed } from './causes';
import type { FileFacts } from './facts';
import { aiSearchIsOpen, describeFailure, failsForCrawlers, keyUrlsHold, siteIsOpen } from './file-checks';
import { lintChecks } from './lint-checks';
import { type AuditResult, ruleIssue } from './results';
import { blockedSitemaps } from './sitemap-checks';
import { inUnit } from './wording';

const URLS_KEPT = 50;
const PAUSE_EVERY = 1024;

export interface WatchedFile {
  snapshot: Snapshot;
  keyUrls: KeyUrl[];
  marks: readonly Mark[];
  digest?: ListDigest;
}

/** What one rule blocks of the listed URLs. Carts and the like are summed apart, since they weigh less. */
interface Blocked {
  line: number;
  /** The home page and the key URLs come first. */
  paths: string[];
  wanted: string[];
  stakes: Required<Pick<Stakes, 'clicks' | 'earlierClicks' | 'sitemapUrls'>> & Stakes;
}

function* blockedByRule({ snapshot, keyUrls, digest }: WatchedFile): Task<Blocked[]> {
  const judge = judgeByFetch(snapshot, GOOGLEBOT);
  const allowed = keyUrls.filter(({ mustBe, bots }) => mustBe === 'allowed' && bots.includes(GOOGLEBOT.name));
  const wanted = new Set([...(isHomeShut(keyUrls) ? [] : [HOME]), ...allowed.map(({ path }) => matchedPath(path))]);
  const unwanted = keyUrls.filter(({ mustBe, bots }) => mustBe === 'blocked' && bots.includes(GOOGLEBOT.name));
  const meant = new Set(unwanted.map(({ path }) => path));
  const { paths = [], weight, earlier, inSitemap } = digest ?? {};
  const indexOf = new Map(paths.map((path, index) => [path, index]));
  const groups = new Map<string, Blocked>();
  let done = 0;
  for (const path of new Set([...wanted, ...paths])) {
    if (++done % PAUSE_EVERY === 0) yield;
    const { state, verdict } = judge(path);
    const index = indexOf.get(path) ?? -1;
    const isWanted = wanted.has(path);
    if (state !== 'blocked' || meant.has(path)) continue;
    const { line } = verdict!.rule!;
    const areUtilityPages = !isWanted && isUtilityPage(snapshot.origin + path);
    const group = getOrInsertComputed(groups, `${line} ${areUtilityPages}`, () => {
      const kind = { areUtilityPages, isStockRule: isStockRule({ snapshot, line }) };
      return { line, paths: [], wanted: [], stakes: { clicks: 0, earlierClicks: 0, sitemapUrls: 0, ...kind } };
    });
    group.paths.push(path);
    if (isWanted) group.wanted.push(path);
    group.stakes.clicks += weight?.values[index] ?? 0;
    group.stakes.earlierClicks += earlier?.[index] ?? 0;
    group.stakes.sitemapUrls += inSitemap?.[index] ?? 0;
  }
  return [...groups.values()];
}

function describeBlocked({ paths, wanted, stakes }: Blocked, digest: ListDigest | undefined): Sentence {
  const unit = stakes.clicks > 0 ? digest!.weight!.unit : undefined;
  const impact = describeImpact({ urls: paths.length, weight: stakes.clicks }, unit, unit ? 'URL' : 'listed URL');
  const listed = say`${digest?.isPartial ? 'at least ' : ''}${inUnit(unit, impact)}`;
  if (wanted.length === 0) return listed;
  const more = wanted.length > 1 ? ` and ${count(wanted.length - 1, 'more key URL')}` : '';
  const hasStakes = unit !== undefined || paths.length > wanted.length;
  return say`${describeTarget(wanted[0]!)}${more}${hasStakes ? say`; in all, ${listed}` : ''}`;
}

function blockIssue(facts: FileFacts, { snapshot, digest }: WatchedFile, blocked: Blocked): AuditResult {
  const { line, paths, wanted, stakes } = blocked;
  // A digest from an earlier release has no totals.
  const allClicks = digest?.totals?.clicks ?? digest?.weight?.values.reduce((sum, each) => sum + each, 0);
  const gradedBy = {
    ...stakes,
    hasKeyUrl: wanted.length > 0,
    clickShare: stakes.clicks / (allClicks || 1),
    earlierShare: stakes.earlierClicks / (digest?.totals?.earlierClicks || 1),
    sitemapShare: stakes.sitemapUrls / (digest?.totals?.sitemapUrls || 1),
  };
  const urls = paths.slice(0, URLS_KEPT).map((path) => facts.origin + path);
  const title = describeBlocked(blocked, digest);
  return ruleIssue(facts, { snapshot, line }, { issue: 'blocked', title, urls, gradedBy });
}

function unreachable({ outcome }: Snapshot): SeenIssue {
  if (outcome.kind === 'server-error')
    return { ...outageOf(outcome.status), detail: ['Google stops crawling the site'] };
  return { ...outageOf(undefined), detail: [describeFailure(outcome)] };
}

const isClosedToGooglebot = ({ issue, severity }: AuditIssue): boolean =>
  issue === 'site-blocked' && severity === 'critical';

/** Most healthy sites block a cart or a search that has had a few clicks, and would never be OK. */
const isStrayBlock = ({ issue, severity }: AuditIssue): boolean => issue === 'blocked' && severity === 'low';

/** `parts` are the checks' results that were merged into the issue. */
function wordsOf(issue: AuditIssue, parts: readonly Placed[]): Pick<SeenIssue, 'subject' | 'detail'> {
  const { title, rule, rows, evidence } = issue;
  if (!rule) return { subject: title, detail: rows.length > 0 ? listSentences(rows) : (evidence[0] ?? []) };
  const line = formatNumber(rule.line);
  if (!isClosedToGooglebot(issue))
    return { subject: say`${title}, line ${line}`, detail: say`the rule is ${cite(rule.text)}` };
  const listed = parts.find((part) => part.issue === 'blocked' && part.urls!.length > 1);
  return {
    subject: say`${cite(rule.text)} on line ${line}`,
    detail: joinSentences([title, listed?.title], ', including '),
  };
}

function asSeen(issue: AuditIssue, results: readonly Placed[], mustStayAllowed: ReadonlySet<string>): SeenIssue {
  const { id: key, issue: id, severity, markable, rule } = issue;
  const parts = results.filter((part) => part.id === key || (rule && part.rule?.line === rule.line));
  // The issue that many rules share has no parts.
  const urls = (parts.length > 0 ? parts : [issue]).flatMap((part) => part.urls ?? []).slice(0, URLS_KEPT);
  const isBlock = id === 'site-blocked' || id === 'blocked';
  const keyUrls = isBlock ? urls.filter((url) => mustStayAllowed.has(url)) : [];
  const hitsKeyUrl = id === 'key-url-allowed' || keyUrls.length > 0;
  const isAtStake = hitsKeyUrl || id === 'site-blocked' || urls.includes(`${markable.origin}/`);
  return {
    key,
    id,
    severity,
    ...wordsOf(issue, parts),
    urls,
    ...(isBlock && { keyUrls }),
    ...(isAtStake && { isAtStake }),
    ...(!hitsKeyUrl && { markable }),
  };
}

/** Its issues but the notes, the worst first. */
export function* watchedFileIssues(file: WatchedFile): Task<SeenIssue[]> {
  const { snapshot, keyUrls, marks } = file;
  const { origin, outcome } = snapshot;
  if (!rulesAreKnown(snapshot)) return failsForCrawlers(outcome) ? [unreachable(snapshot)] : [];
  const facts: FileFacts = { origin, bot: GOOGLEBOT.name, keyUrls, marks, files: new Map([[origin, snapshot]]) };
  const checks = [
    siteIsOpen(facts),
    (yield* blockedByRule(file)).map((blocked) => blockIssue(facts, file, blocked)),
    keyUrlsHold(facts),
    blockedSitemaps(facts),
    lintChecks(facts),
    aiSearchIsOpen(facts),
  ];
  const results: Placed[] = [];
  for (const check of checks)
    for (const result of check) {
      if (result?.kind === 'issue' && result.severity !== 'note') results.push({ ...result, topic: 'file' });
      yield;
    }
  const failing = judgeKeyUrls(keyUrls, outcome).filter((url) => url.mustBe === 'allowed' && url.result === 'fails');
  const mustStayAllowed = new Set(failing.map(({ path }) => origin + path));
  return byCause(results, facts)
    .filter((issue) => !isStrayBlock(issue) && !(isClosedToGooglebot(issue) && isHomeShut(keyUrls)))
    .map((issue) => asSeen(issue, results, mustStayAllowed));
}
