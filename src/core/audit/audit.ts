import { botLabel, botNamed } from '../bots/lookup';
import { authorshipOf } from '../builders/authorship';
import { fileOrEmpty } from '../compare/versions';
import { rulesAreKnown } from '../crawl/file-status';
import { meansGone } from '../crawl/snapshot';
import { aiStance, clientParagraph } from '../explain/ai-stance';
import { describeSiteBlock, siteBlockFor } from '../explain/site-block';
import { namedSitemaps } from '../import/sitemaps/named-sitemaps';
import { pageEntry } from '../issues/page-issues';
import { isSevere } from '../issues/severity';
import { hitsByDay } from '../logs/hits-by-day';
import { refusedBots } from '../logs/log-issues';
import { pageReport, siteBlockOf } from '../page/checks/page-report';
import { INDEXABILITY_LABELS } from '../page/page-check';
import { type Audit, TOPICS, type Topic } from '../stored/audit-record';
import type { Task } from '../task';
import { type Sentence, say, verbatim } from '../text/sentence';
import { botsAreServed } from './bot-checks';
import { byCause } from './causes';
import { crawlRate } from './crawl-rate';
import { duplicateHosts } from './duplicate-hosts';
import { facetWaste } from './facets';
import { type AuditFacts, checkAt, fileInUse, homeCheck, type ListFacts } from './facts';
import { figuresOf, sourcesOf } from './figures';
import { aiSearchIsOpen, fileAnswer, keyUrlsHold, siteIsOpen } from './file-checks';
import { fixedIds } from './fixed';
import { hostsAgree } from './host-checks';
import { lintChecks } from './lint-checks';
import { logChecks } from './log-checks';
import { missingPages } from './missing-pages';
import { numberedFile } from './numbered-file';
import { describeScope, keyUrlPages, linkCoverage, listedUrlsAreAllowed, pageCoverage } from './page-coverage';
import { pageIssues } from './page-issues';
import { ROLE_LABELS } from './page-plan';
import { type AuditCheck, type AuditResult, unchecked } from './results';
import { address } from './rule-issues';
import { withSafeFixes } from './safe-fixes';
import { blockedSitemaps, sitemapChecks } from './sitemap-checks';

/** The appendix lists no more pages than these. URLs has them all. */
const PAGES_LISTED = 500;

/** Within one severity, issues rank in this order. `readsFile` is set where all that a check says rests on the rules. */
type Checks<Facts> = [topic: Topic, check: AuditCheck<Facts>, readsFile?: true][];

const CHECKS: Checks<AuditFacts> = [
  ['file', fileAnswer],
  ['file', siteIsOpen, true],
  ['pages', pageIssues],
  ['pages', keyUrlPages],
  ['pages', listedUrlsAreAllowed, true],
  ['pages', pageCoverage],
  ['pages', linkCoverage],
  ['pages', missingPages],
  ['key-urls', keyUrlsHold, true],
  ['sitemaps', sitemapChecks, true],
  ['hosts', duplicateHosts],
  ['hosts', hostsAgree, true],
  ['file', lintChecks, true],
  ['bots', botsAreServed],
  ['logs', facetWaste, true],
  ['logs', logChecks, true],
  ['logs', crawlRate],
  ['file', aiSearchIsOpen, true],
];

const NOT_RUN = say`All that takes a run: pages, sitemaps, links, the host’s other forms and bots’ user agents.`;

/** Those that need no request but that for robots.txt. */
const CHECKS_BEFORE_RUN: Checks<ListFacts> = [
  ['pages', () => [unchecked(NOT_RUN)]],
  ['file', fileAnswer],
  ['file', siteIsOpen, true],
  ['pages', pageIssues],
  ['pages', listedUrlsAreAllowed, true],
  ['pages', (facts) => (facts.issues.checks.size > 0 ? pageCoverage(facts) : [])],
  ['key-urls', keyUrlsHold, true],
  ['sitemaps', (facts) => blockedSitemaps(facts, namedSitemaps(fileInUse(facts))), true],
  ['file', lintChecks, true],
  ['logs', facetWaste, true],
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

function pagesRequested({
  origin,
  planned,
  evidence: { pages },
  issues: { checkOf },
  startedAt,
}: AuditFacts): Audit['pages'] {
  function resultAt(url: string): string {
    const served = pages.get(url);
    if (!served || served.at < startedAt) return INDEXABILITY_LABELS['not-checked'];
    const { issues, indexability } = checkOf(served);
    return issues.map(({ id }) => pageEntry(id).name).join(', ') || INDEXABILITY_LABELS[indexability];
  }
  return [{ url: `${origin}/`, why: 'Home page' }, ...planned.map(({ url, role }) => ({ url, why: ROLE_LABELS[role] }))]
    .slice(0, PAGES_LISTED)
    .map(({ url, why }) => ({ url, why, answer: resultAt(url) }));
}

/** Nothing passes beside a High or Critical issue on the same topic, and nothing at all while the site cannot be crawled. */
function standingPasses(results: readonly Result[], isShut: boolean): Sentence[] {
  const severe = results.filter((each) => each.kind === 'issue' && isSevere(each.severity));
  const spoilt = new Set(
    severe.flatMap((each): Topic[] => ('rule' in each && each.rule ? [each.topic, 'file', 'hosts'] : [each.topic])),
  );
  return results.flatMap((each) =>
    each.kind === 'passed' && !isShut && !spoilt.has(each.topic) ? [each.sentence] : [],
  );
}

function* resultsOf<Facts extends ListFacts>(facts: Facts, checks: Checks<Facts>): Task<Result[]> {
  const results: Result[] = [];
  for (const [topic, check, readsFile] of checks) {
    for (const result of check(facts)) {
      if (result) results.push({ ...labelled(result, facts, readsFile), topic });
      yield;
    }
  }
  return results;
}

function* auditOf(facts: ListFacts, results: readonly Result[], line: Sentence): Task<Audit> {
  const found = results.filter((result) => result.kind === 'issue');
  const isShut = found.some(({ stopsCrawling }) => stopsCrawling);
  const topicsWith = (...kinds: Result['kind'][]): Topic[] =>
    TOPICS.filter((topic) => results.some((each) => each.topic === topic && kinds.includes(each.kind)));
  const failed = topicsWith('unknown');
  return {
    origin: facts.snapshot.origin,
    at: facts.at,
    bot: facts.bot,
    opening: fileInUse(facts).suppliedBy
      ? say`We were not shown robots.txt, and crawlers may not be either. ${BY_SUPPLIED_FILE} ${line}`
      : line,
    issues: yield* withSafeFixes(facts, byCause(found, facts)),
    aiStance: stanceOn(facts),
    passed: standingPasses(results, isShut),
    unchecked: results.flatMap((each) => (each.kind === 'unchecked' || each.kind === 'unknown' ? [each.sentence] : [])),
    covered: isShut ? [] : topicsWith('passed', 'issue').filter((topic) => !failed.includes(topic)),
    failed,
    scope: describeScope(facts),
    fixedIds: [],
    pages: [],
    figures: figuresOf(facts),
    sources: sourcesOf(facts),
  };
}

export function* writeAudit(facts: AuditFacts): Task<Audit> {
  const results = yield* resultsOf(facts, CHECKS);
  const audit = yield* auditOf(facts, results, say`${crawlLine(facts)}${whereItLives(facts)}`);
  const proved = results.flatMap((each) => (each.kind === 'passed' ? each.proves : []));
  return {
    ...audit,
    fixedIds: fixedIds(facts, audit.covered, proved),
    pages: pagesRequested(facts),
    file: numberedFile(fileInUse(facts)),
    chart: facts.logs && hitsByDay(facts.logs, facts.bot),
  };
}

/** What robots.txt, the sources and any pages that were checked already show. Its all-clear covers the file alone. */
export function* writeAuditBeforeRun(facts: ListFacts): Task<Audit> {
  const audit = yield* auditOf(facts, yield* resultsOf(facts, CHECKS_BEFORE_RUN), crawlLine(facts));
  return { ...audit, covered: audit.covered.filter((topic) => topic === 'file') };
}
