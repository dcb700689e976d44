import { botLabel, botNamed } from '../bots/lookup';
import { pageRulesOf } from '../bots/page-rules';
import { describeCause } from '../page/indexing/indexing-wording';
import {
  canonicalOnOtherHost,
  checkPage,
  PAGE_VERDICT_LABELS,
  type PageCheck,
  type PageVerdict,
} from '../page/page-check';
import type { Harm } from '../stored/audit-record';
import { count, listSome } from '../text/format';
import { say, verbatim } from '../text/sentence';
import { isSameSite } from '../urls/host-variants';
import { hostOf, originOf } from '../urls/web-url';
import { testUrls } from './blocked-urls';
import type { AuditFacts } from './facts';
import { describeFailure, failsForCrawlers } from './file-checks';
import { causeOf, pageRow } from './page-checks';
import { alternatesOf, answerAt, checkOf, neededBy } from './page-plan';
import { type AuditResult, countAfterThe, failed, finding, isAre, passed, unchecked } from './results';
import { address, authorAt, closesHost, ruleFinding } from './rule-findings';

const SIGNED_OUT = 'Serve it to signed-out visitors with status 200 and no noindex.';

const TROUBLES: Partial<Record<PageVerdict, [harm: Harm, title: string, fix: string]>> = {
  error: [
    'critical',
    'The home page does not load',
    'Have it answer with status 200, and check that no firewall turns crawlers away.',
  ],
  noindex: ['critical', 'The home page tells search engines not to list it', 'Remove the noindex.'],
  login: ['critical', 'The home page needs a login, so it cannot be indexed', SIGNED_OUT],
  doubtful: [
    'high',
    'The home page may not be indexed',
    'Inspect it in Search Console, to see what Google itself is served.',
  ],
};

const STAGING = /(^|[.-])(stag(e|ing)|stg|dev|test|uat|qa|preview|preprod|sandbox)\d*[.-]|^localhost$/;
const DEAD_ENDS: PageVerdict[] = ['error', 'noindex', 'login', 'blocked', 'redirects-to-blocked'];

function canonicalFinding(facts: AuditFacts, home: PageCheck): AuditResult {
  const { targets, conflict } = home.indexing.canonical;
  const elsewhere = canonicalOnOtherHost(home);
  const url = elsewhere ?? targets[0]!;
  const target = answerAt(facts, url);
  const isStaging = elsewhere !== undefined && STAGING.test(new URL(url).hostname);
  const isDeadEnd = target !== undefined && DEAD_ENDS.includes(target.verdict);
  const isSettled = !conflict && target?.verdict === 'indexable';
  const [harm, title]: [Harm, string] = isStaging
    ? ['critical', 'The home page asks for a staging site to be listed in its place']
    : isDeadEnd
      ? ['critical', 'The home page asks for a page that cannot be indexed to be listed in its place']
      : elsewhere
        ? ['high', 'The home page asks for another site to be listed in its place']
        : isSettled
          ? ['note', 'The home page is listed under another address']
          : ['medium', 'The home page leaves it unclear which address should be listed'];
  return finding({
    id: elsewhere ? causeOf(facts, home) : 'home canonical',
    harm,
    title: [title],
    evidence: [
      say`Its canonical ${conflict ? 'tags name' : 'names'} ${verbatim(listSome(targets), 600)}.`,
      target
        ? say`${address(facts, url)}: ${PAGE_VERDICT_LABELS[target.verdict]} (${target.reason})`
        : say`That address was not requested.`,
    ],
    fix:
      harm === 'note'
        ? say`Nothing, if that is the address to list.`
        : say`Make ${verbatim(home.served.url)} the page’s only canonical, unless the other address is the one to list.`,
  });
}

export function* homePage(facts: AuditFacts): Iterable<AuditResult | undefined> {
  const { served } = facts.home;
  const bot = botNamed(facts.bot);
  const start = checkOf(facts, served);
  const { blocked } = yield* testUrls(
    start.steps.map(({ url }) => url),
    facts.files,
    bot,
  );
  for (const each of blocked)
    yield ruleFinding(facts, each, {
      harm: 'critical',
      title: say`The home page ${each.urls[0]!.url === served.requested ? 'is' : 'redirects to a URL that is'} blocked for ${botLabel(bot)}`,
      fix: say`Unless that is meant, narrow the rule or add an Allow rule for the page.`,
    });
  if (!pageRulesOf(bot).buildsIndex) {
    if (blocked.length === 0 && start.steps[0].crawl.verdict) yield passed(say`The home page may be crawled.`);
    return;
  }

  // The page at the end of its redirects, with no file in the way: opening the site must not uncover a second fault.
  const open = { ...facts.snapshot, outcome: { kind: 'missing', status: 404 } as const, redirects: [] };
  const withoutRules = new Map([...facts.files.keys()].map((origin) => [origin, { ...open, origin }]));
  const first = checkPage(served, withoutRules, bot);
  const home =
    first.verdict === 'redirect' && served.hops.length > 0
      ? checkPage({ ...served, requested: served.url, hops: [] }, withoutRules, bot)
      : first;
  const trouble = TROUBLES[home.verdict];
  if (trouble) {
    const [harm, title, fix] = trouble;
    yield finding({ id: causeOf(facts, home), harm, title: [title], evidence: [pageRow(facts, home)], fix: [fix] });
  } else if (home.verdict === 'canonical-elsewhere' && home.indexing.canonical.targets.length > 0)
    yield canonicalFinding(facts, home);
  else if (home.verdict === 'indexable')
    yield passed(say`The home page answers 200 to a signed-out visitor, with no noindex.`);
  else yield failed(say`Whether the home page can be indexed: ${describeCause(home.indexing, home.served.url)}`);
}

export function* languageHosts(facts: AuditFacts): Iterable<AuditResult | undefined> {
  const alternates = alternatesOf(facts);
  const bot = botNamed(facts.bot);
  const urls = alternates.map(({ url }) => url);
  const languagesAt = (url: string) => verbatim(alternates.find((each) => each.url === url)!.languages.join(', '));
  for (const each of (yield* testUrls(urls, facts.files, bot)).blocked)
    yield ruleFinding(facts, each, {
      harm: 'high',
      title: closesHost(facts, each)
        ? say`The language version on ${verbatim(hostOf(each.origin))} is closed to ${botLabel(bot)}`
        : say`${count(each.total, 'other language’s home page', 'other languages’ home pages')} ${isAre(each.total)} blocked for ${botLabel(bot)}`,
      detail: ({ url }) => say`, which the home page names for ${languagesAt(url)}`,
      fix: say`Remove the rule, or stop naming that version in hreflang.`,
    });
  for (const origin of new Set(urls.map(originOf))) {
    const outcome = facts.files.get(origin)?.outcome;
    if (origin !== facts.snapshot.origin && outcome && failsForCrawlers(outcome))
      yield finding({
        id: `host ${origin}`,
        harm: 'high',
        title: say`robots.txt fails on ${verbatim(hostOf(origin))}, which stops Google from crawling that language`,
        evidence: [[describeFailure(outcome)]],
        fix: say`Have that host send its robots.txt with status 200, or 404 if there is none.`,
      });
  }
}

const scripts = (amount: number, counted = count): string => counted(amount, 'script or style', 'scripts or styles');

export function* homeResources(facts: AuditFacts): Iterable<AuditResult | undefined> {
  const { served } = facts.home;
  const { steps } = checkOf(facts, served);
  const isGated = steps.some(({ indexing }) => indexing?.state === 'screened' || indexing?.cause.kind === 'login');
  if (!served.markup || served.response?.status !== 200 || isGated)
    return yield unchecked(say`The home page’s scripts and styles, since we were not served the page.`);
  const bot = botNamed(facts.bot);
  const urls = [...new Set(neededBy(facts).map(({ url }) => url))];
  const { total, unjudged, blocked } = yield* testUrls(urls, facts.files, bot);
  let open = total - unjudged;
  for (const each of blocked) {
    open -= each.total;
    const subject = `${scripts(each.total)} of the home page ${isAre(each.total)} blocked`;
    const isOwn = isSameSite(each.origin, served.url);
    yield ruleFinding(
      facts,
      each,
      isOwn && !authorAt(facts, each)?.isHarmless
        ? {
            harm: 'high',
            title: say`${subject} for ${botLabel(bot)}, so it may not see the page as visitors do`,
            fix: say`Narrow the rule, or add an Allow rule for each file that the page needs to show its content.`,
          }
        : {
            harm: 'note',
            title: say`${subject} by ${isOwn ? 'the platform’s own rule' : 'the other site that serves it'}`,
            fix: say`Nothing, for a tracker. If the page needs it to show its content, serve it from an address that is open.`,
          },
    );
  }
  if (unjudged > 0)
    yield unchecked(say`${scripts(unjudged)} of the home page, whose host’s robots.txt we did not see.`);
  if (open > 0)
    yield passed(
      say`${open === total ? `The home page’s ${scripts(open, countAfterThe)}` : `${open} of the home page’s ${scripts(total)}`} may be crawled.`,
    );
  yield unchecked(say`What pages’ scripts load or change once they run, and where scripts and styles redirect to.`);
}
