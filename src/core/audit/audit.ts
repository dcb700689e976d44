// Runs the site's checks, and writes the audit that is kept.

import { botLabel, botNamed } from '../bots/lookup';
import { authorshipOf } from '../builders/authorship';
import { fileOrEmpty } from '../compare/versions';
import { rulesAreKnown } from '../crawl/file-status';
import { meansGone } from '../crawl/snapshot';
import { aiStance, clientParagraph } from '../explain/ai-stance';
import { describeSiteBlock, siteBlockFor } from '../explain/site-block';
import { getOrInsertComputed } from '../get-or-insert';
import { pageEntry } from '../issues/page-issues';
import { isByStakes, isSevere } from '../issues/severity';
import { groupKey } from '../list/list-issues';
import { pageResultOf } from '../list/page-results';
import { stakesOf } from '../list/stakes';
import { hitsByDay } from '../logs/hits-by-day';
import { refusedBots } from '../logs/log-issues';
import { pageReport, siteBlockOf } from '../page/checks/page-report';
import { INDEXABILITY_LABELS } from '../page/page-check';
import { type Audit, type Figures, TOPICS, type Topic } from '../stored/audit-record';
import type { Task } from '../task';
import { count } from '../text/format';
import { type Sentence, say, verbatim } from '../text/sentence';
import { byCause } from './causes';
import { numberedFile } from './enclosures';
import { wastedCrawling } from './facets';
import { type AuditFacts, checkAt, clicksAt, fileInUse, hasRun, homeCheck, type ListFacts } from './facts';
import { aiSearchIsOpen, fileAnswer, keyUrlsHold, siteIsOpen } from './file-checks';
import { fixedIds } from './fixed';
import { duplicateHosts, hostsAgree } from './host-checks';
import { lintChecks } from './lint-checks';
import { botsAreServed, crawlRate, logChecks } from './log-checks';
import {
  describeScope,
  keyUrlPages,
  linkCoverage,
  listedUrlsAreAllowed,
  missingPages,
  pageCoverage,
  unclearIndexes,
} from './page-coverage';
import { pageIssues } from './page-issues';
import { ROLE_LABELS } from './page-plan';
import type { Presentation } from './presentation';
import { type AuditResult, type AuditResults, unchecked } from './results';
import { withSafeFixes } from './safe-fixes';
import { sitemapChecks } from './sitemap-checks';
import { address } from './wording';

type AtRisk = NonNullable<Figures['clicks']>['atRisk'];

/** Only an issue that is graded by stakes costs its URLs their visits. */
function atRisk({ evidence, issues }: ListFacts): AtRisk {
  const { clicks } = stakesOf(evidence.listing);
  const groupsOf = new Map<number, string[]>();
  for (const group of issues.groups.filter(({ issue, severity }) => isByStakes(issue) && severity !== 'note')) {
    const key = groupKey(group);
    for (const index of group.indexes) if (clicks[index]) getOrInsertComputed(groupsOf, index, () => []).push(key);
  }
  const sums = new Map<string, AtRisk[number]>();
  for (const [index, groups] of groupsOf)
    getOrInsertComputed(sums, groups.join(), () => ({ groups, clicks: 0 })).clicks += clicks[index]!;
  return [...sums.values()];
}

export function figuresOf(facts: ListFacts): Figures {
  const { listing } = facts.evidence;
  const { totalClicks: total, unit } = stakesOf(listing);
  const checked = [...facts.issues.checks].filter(([, check]) => pageResultOf(check));
  const byResult = Map.groupBy(checked, ([, check]) => pageResultOf(check));
  const blocked = facts.issues.groups.flatMap(({ issue, indexes }) => (issue.id === 'blocked' ? indexes : []));
  const unclear = unclearIndexes(facts);
  const indexes = checked.map(([index]) => index);
  const clicks = { total, checked: clicksAt(facts, indexes), unclear: clicksAt(facts, unclear), atRisk: atRisk(facts) };
  return {
    urls: listing.list.urls.length,
    results: Object.fromEntries([...byResult].map(([result, same]) => [result, same.length])),
    unclear: unclear.length,
    alsoBlocked: blocked.filter((index) => !facts.issues.checks.has(index)).length,
    isRefused: refusedBots(facts.logs?.bots).includes(facts.bot),
    clicks: unit ? { unit, ...clicks } : undefined,
  };
}

/** "2 sitemaps", "Pages.csv", "access.log" */
function sourcesOf({ evidence }: ListFacts): string[] {
  return evidence.listing.parts.flatMap(({ name, content }) => {
    if (content.kind === 'sitemaps') return count(content.sitemaps.files.length, 'sitemap');
    return content.kind === 'table' || content.kind === 'log' ? name : [];
  });
}

/** The appendix lists no more pages than these. URLs has them all. */
const PAGES_LISTED = 500;

function* notRun(facts: ListFacts): AuditResults {
  // Once some pages have been checked, `pageCoverage` counts the rest.
  const pages = facts.issues.checks.size === 0 ? 'pages, ' : '';
  if (!hasRun(facts))
    yield unchecked(say`All that takes a run: ${pages}sitemaps, links, the site’s other hosts and bots’ user agents.`);
}

const oldestCheck = ({ issues }: ListFacts): number =>
  [...issues.checks.values()].reduce((oldest, { served }) => Math.min(oldest, served.at), Number.POSITIVE_INFINITY);

function onceRun(check: (facts: AuditFacts) => AuditResults): (facts: ListFacts) => AuditResults {
  return (facts) => (hasRun(facts) ? check(facts) : []);
}

/** Within one severity, issues rank in this order. `readsFile` is set where all that a check says rests on the rules. */
const CHECKS: [topic: Topic, check: (facts: ListFacts) => AuditResults, readsFile?: true][] = [
  ['pages', notRun],
  ['file', fileAnswer],
  ['file', siteIsOpen, true],
  ['pages', pageIssues],
  ['pages', onceRun(keyUrlPages)],
  ['pages', listedUrlsAreAllowed, true],
  ['pages', pageCoverage],
  ['pages', onceRun(linkCoverage)],
  ['pages', onceRun(missingPages)],
  ['key-urls', keyUrlsHold, true],
  ['sitemaps', sitemapChecks, true],
  ['hosts', onceRun(duplicateHosts)],
  ['hosts', onceRun(hostsAgree), true],
  ['file', lintChecks, true],
  ['bots', onceRun(botsAreServed)],
  ['logs', wastedCrawling, true],
  ['logs', logChecks, true],
  ['logs', crawlRate],
  ['file', aiSearchIsOpen, true],
];

const BY_SUPPLIED_FILE = 'By the supplied robots.txt:';

type Result = AuditResult & { topic: Topic };

/** What rests on the user's copy of a file says so, since crawlers may get another. */
function labelled(result: AuditResult, { snapshot, files }: ListFacts, readsFile = false): AuditResult {
  const origin = (result.kind === 'issue' && result.rule?.origin) || (readsFile && snapshot.origin);
  if (!origin || !files.get(origin)!.suppliedBy) return result;
  if (result.kind === 'issue') return { ...result, title: say`${result.title}, by the supplied robots.txt` };
  return result.kind === 'passed' ? { ...result, sentence: say`${BY_SUPPLIED_FILE} ${result.sentence}` } : result;
}

function crawlLine(facts: ListFacts): Sentence {
  const snapshot = fileInUse(facts);
  const bot = botNamed(facts.bot);
  if (snapshot.outcome.kind === 'server-error')
    return say`robots.txt returns ${snapshot.outcome.status}, so Google treats the whole site as blocked for now.`;
  if (!rulesAreKnown(snapshot))
    return say`We could not read robots.txt, so we cannot tell what ${botLabel(bot)} may crawl.`;
  const first = pageReport(`${facts.origin}/`, snapshot, bot, undefined, facts.at);
  const siteBlock = siteBlockOf(first);
  if (siteBlock) return [describeSiteBlock(siteBlock, bot)];
  const { crawl } = first;
  if (checkAt(facts, first.url)?.issues.some(({ id }) => id === 'redirect-to-blocked'))
    return say`The home page redirects to a URL that ${botLabel(bot)} may not crawl.`;
  const otherwise = siteBlockFor(fileOrEmpty(snapshot.outcome), bot);
  if (otherwise)
    return say`${botLabel(bot)} may crawl the home page, but little else. ${describeSiteBlock(otherwise, bot)}`;
  const subject = snapshot.suppliedBy ? 'it' : 'robots.txt';
  const verb = crawl.state === 'allowed' ? 'lets' : 'does not let';
  const doubt = crawl.uncertainty ? ', as we read the file' : '';
  return say`${subject} ${verb} ${botLabel(bot)} crawl the home page${doubt}.`;
}

/** Empty for a site that lives where the user said. */
function whereItLives(facts: AuditFacts): Sentence {
  const { origin, namedOrigin, issues, evidence } = facts;
  const moved = namedOrigin
    ? say` ${verbatim(namedOrigin)} redirects to ${verbatim(origin)}, so this is the audit of that host.`
    : [];
  if (issues.folder)
    return say`${moved} The site lives under ${address(facts, issues.folder)}, and nothing leads to /.`;
  const isRootAlone =
    evidence.listing.list.urls.length === 1 && meansGone(homeCheck(facts).served.response?.status ?? 0);
  return isRootAlone
    ? say`${moved} We know no other page. If the site lives under a path, make that a key URL, and run the audit again.`
    : moved;
}

function stanceOn(facts: ListFacts): string | undefined {
  const snapshot = fileInUse(facts);
  if (!rulesAreKnown(snapshot)) return undefined;
  const file = fileOrEmpty(snapshot.outcome);
  const tested = facts.botAnswers?.rows ?? [];
  const paragraph = clientParagraph(aiStance(file), {
    refusedInLog: refusedBots(facts.logs?.bots),
    servedInLog: facts.logs?.bots.filter(({ answers }) => answers.ok > 0).map(({ name }) => name),
    strayingInLog: facts.logs?.bots.filter((bot) => bot.blocked > bot.blockedUndated).map(({ name }) => name),
    refusedInTest: tested.filter(({ treatments }) => treatments.includes('refused')).map(({ bot }) => bot.name),
    servedInTest: tested.filter(({ gotPage }) => gotPage).map(({ bot }) => bot.name),
    cdn: authorshipOf(file).cdn?.builder.name,
  });
  return snapshot.suppliedBy ? `${BY_SUPPLIED_FILE} ${paragraph}` : paragraph;
}

function pagesRequested({ origin, planned, evidence, issues: { checkOf }, startedAt }: AuditFacts): Audit['pages'] {
  function resultAt(url: string): string {
    const served = evidence.pages.get(url);
    if (!served || served.at < startedAt) return INDEXABILITY_LABELS['not-checked'];
    const { issues, indexability } = checkOf(served);
    return issues.map(({ id }) => pageEntry(id).name).join(', ') || INDEXABILITY_LABELS[indexability];
  }
  return [{ url: `${origin}/`, why: 'Home page' }, ...planned.map(({ url, role }) => ({ url, why: ROLE_LABELS[role] }))]
    .slice(0, PAGES_LISTED)
    .map(({ url, why }) => ({ url, why, answer: resultAt(url) }));
}

/** Nothing passes beside a High or Critical issue on the same topic. */
function standingPasses(results: readonly Result[]): Sentence[] {
  const severe = results.filter((each) => each.kind === 'issue' && isSevere(each.severity));
  const spoilt = new Set(
    severe.flatMap((each): Topic[] => ('rule' in each && each.rule ? [each.topic, 'file', 'hosts'] : [each.topic])),
  );
  return results.flatMap((each) => (each.kind === 'passed' && !spoilt.has(each.topic) ? [each.sentence] : []));
}

/** Before a run it has what robots.txt, the sources and any checked pages show, and its all-clear covers only the file and the log. */
export function* writeAudit(facts: ListFacts): Task<Audit & Pick<Presentation, 'pagesCheckedAt'>> {
  const results: Result[] = [];
  for (const [topic, check, readsFile] of CHECKS)
    for (const result of check(facts)) {
      if (result) results.push({ ...labelled(result, facts, readsFile), topic });
      yield;
    }
  const found = results.filter((result) => result.kind === 'issue');
  const isShut = found.some(({ stopsCrawling }) => stopsCrawling);
  const topicsWith = (...kinds: Result['kind'][]): Topic[] =>
    TOPICS.filter((topic) => results.some((each) => each.topic === topic && kinds.includes(each.kind)));
  const failed = topicsWith('unknown');
  const covered = topicsWith('passed', 'issue').filter((topic) => !isShut && !failed.includes(topic));
  const proved = results.flatMap((each) => (each.kind === 'passed' ? (each.proves ?? []) : []));
  const basis = fileInUse(facts).suppliedBy
    ? `We were not shown robots.txt, and crawlers may not be either. ${BY_SUPPLIED_FILE} `
    : '';
  const isRun = hasRun(facts);
  return {
    origin: facts.snapshot.origin,
    at: facts.at,
    bot: facts.bot,
    opening: say`${basis}${crawlLine(facts)}${isRun ? whereItLives(facts) : ''}`,
    issues: yield* withSafeFixes(facts, byCause(found, facts)),
    aiStance: stanceOn(facts),
    passed: isShut ? [] : standingPasses(results),
    unchecked: results.flatMap((each) => (each.kind === 'unchecked' || each.kind === 'unknown' ? [each.sentence] : [])),
    covered: covered.filter((topic) => isRun || topic === 'file' || topic === 'logs'),
    failed,
    scope: describeScope(facts),
    fixedIds: isRun ? fixedIds(facts, covered, proved) : [],
    pages: isRun ? pagesRequested(facts) : [],
    file: isRun ? numberedFile(fileInUse(facts)) : undefined,
    figures: figuresOf(facts),
    sources: sourcesOf(facts),
    chart: facts.logs && hitsByDay(facts.logs, facts.bot),
    ...(!isRun && facts.issues.checks.size > 0 && { pagesCheckedAt: oldestCheck(facts) }),
  };
}
