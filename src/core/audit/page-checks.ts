// The pages that should be in the index: the sitemaps' sample, the key URLs and the home page's other languages.
import { botLabel, botNamed } from '../bots/lookup';
import { pageRulesOf } from '../bots/page-rules';
import { canonicalOnOtherHost, type PageCheck, type PageVerdict } from '../page/page-check';
import { describeStop, isInconclusive } from '../page/requests/page-requests';
import type { Harm } from '../stored/audit-record';
import { count, formatNumber, formatShare } from '../text/format';
import { type Sentence, say, verbatim } from '../text/sentence';
import { whyItMayAct } from '../urls/may-act';
import { testUrls } from './blocked-urls';
import type { AuditFacts } from './facts';
import { FILE_FAILS, failsForCrawlers } from './file-checks';
import { answerAt, MOST_PAGES, type PageRole, pagesWanted } from './page-plan';
import { type AuditResult, countAfterThe, failed, finding, harmOfShare, passed, unchecked } from './results';
import { address, ruleFinding } from './rule-findings';

type Trouble = Exclude<PageVerdict, 'blocked' | 'unknown' | 'indexable'> | 'canonical-on-other-host';

interface Wording {
  /** They read after one page, and after several. */
  is: [string, string];
  fix: string;
  /** Set where the page's content is still indexed, under another address. */
  isMild?: true;
}

const TROUBLES: Record<Trouble, Wording> = {
  error: {
    is: ['is gone or broken', 'are gone or broken'],
    fix: 'Bring each page back, or redirect it to its successor and name only that.',
  },
  noindex: {
    is: ['tells search engines not to list it', 'tell search engines not to list them'],
    fix: 'Remove the noindex from each page that should be found, and take the others out of the sitemap.',
  },
  login: {
    is: ['needs a login', 'need a login'],
    fix: 'Open each page that should be found to signed-out visitors, and take the others out of the sitemap.',
  },
  'redirects-to-blocked': {
    is: ['redirects to a blocked URL', 'redirect to blocked URLs'],
    fix: 'Point each redirect at a page that may be crawled, or narrow the rule.',
  },
  doubtful: {
    is: ['may not be indexed', 'may not be indexed'],
    fix: 'Inspect one of them in Search Console, to see what Google itself is served.',
  },
  'canonical-on-other-host': {
    is: ['asks for another site to be listed in its place', 'ask for another site to be listed in their place'],
    fix: 'Unless the content belongs to that site, make each canonical name the page’s own address.',
  },
  'canonical-elsewhere': {
    is: ['names another page as its canonical', 'name another page as their canonical'],
    fix: 'List the canonical address in its place, or correct the canonical.',
    isMild: true,
  },
  redirect: { is: ['redirects', 'redirect'], fix: 'List the final address in its place.', isMild: true },
};

/** A firewall's refusal, a rate limit or a lost connection says nothing of the page. */
export const isAnswered = ({ verdict, served }: PageCheck): boolean =>
  verdict !== 'unknown' && !isInconclusive(served) && served.response?.status !== 403;

function troubleOf(check: PageCheck): Trouble | undefined {
  const { verdict } = check;
  if (!isAnswered(check) || verdict === 'blocked' || verdict === 'unknown' || verdict === 'indexable') return undefined;
  return verdict === 'canonical-elsewhere' && canonicalOnOtherHost(check) ? 'canonical-on-other-host' : verdict;
}

/** Pages with the same trouble have one cause, whichever list they came from. */
export function causeOf({ snapshot }: AuditFacts, check: PageCheck): string {
  const { response } = check.served;
  const isDown = failsForCrawlers(snapshot.outcome) && (!response || response.status >= 500);
  return isDown ? FILE_FAILS : `pages ${troubleOf(check) ?? check.verdict}`;
}

export const pageRow = (facts: AuditFacts, { served, reason }: PageCheck): Sentence =>
  say`${address(facts, served.requested)}: ${reason}`;

interface PageSet {
  /** Names some of them: "3 key URLs". */
  some: (amount: number) => string;
  /** Of all that cannot be indexed, or of all that are indexed under another address. */
  harmOf: (amount: number, isMild: boolean) => Harm;
}

function* pageFindings(
  facts: AuditFacts,
  checks: readonly PageCheck[],
  { some, harmOf }: PageSet,
): Iterable<AuditResult | undefined> {
  // The home page has a check of its own, which says more.
  const troubled = checks.filter((check) => troubleOf(check) && check.served !== facts.home.served);
  const isMild = (check: PageCheck): boolean => TROUBLES[troubleOf(check)!].isMild === true;
  for (const [trouble, own] of Map.groupBy(troubled, (check) => troubleOf(check)!)) {
    const mild = isMild(own[0]!);
    const harm = harmOf(troubled.filter((check) => isMild(check) === mild).length, mild);
    const { is, fix } = TROUBLES[trouble];
    const claim = (amount: number) => ({ harm, title: say`${some(amount)} ${is[amount === 1 ? 0 : 1]}`, fix: [fix] });
    if (trouble !== 'redirects-to-blocked') {
      const rows = own.map((check) => pageRow(facts, check));
      yield finding({ id: causeOf(facts, own[0]!), ...claim(own.length), rows });
      continue;
    }
    // Each page weighs its place here, by which it is found again among the blocked targets.
    const targets = own.map(({ steps }) => steps.find(({ crawl }) => crawl.state === 'blocked')!.url);
    for (const blocked of (yield* testUrls(targets, facts.files, botNamed(facts.bot), (at) => at)).blocked)
      yield ruleFinding(facts, blocked, {
        ...claim(blocked.total),
        detail: ({ weight: at }) => say`, to which ${address(facts, own[at]!.served.requested)} redirects`,
      });
  }
}

/** The answers for a role, and how many of its pages have none. */
function answersFor(facts: AuditFacts, role: PageRole): { checks: PageCheck[]; missing: number } {
  const wanted = pagesWanted(facts)[role];
  const checks = wanted.flatMap(({ url }) => answerAt(facts, url) ?? []).filter(isAnswered);
  return { checks, missing: wanted.length - checks.length };
}

const buildsIndex = ({ bot }: AuditFacts): boolean => pageRulesOf(botNamed(bot)).buildsIndex;
const areIndexable = (checks: readonly PageCheck[]): boolean =>
  checks.length > 0 && checks.every(({ verdict }) => verdict === 'indexable');

const NO_ANSWER = 'from which we got no clear answer, or which we did not request';

export function* sampledPages(facts: AuditFacts): Iterable<AuditResult | undefined> {
  const { sitemaps, stopped } = facts;
  for (const host of stopped) yield unchecked(say`Some pages. ${verbatim(describeStop(host), 600)}`);
  if (!buildsIndex(facts))
    return yield unchecked(say`Whether pages can be indexed: ${botLabel(botNamed(facts.bot))} builds no index.`);
  if (!sitemaps?.sample.length)
    return yield unchecked(
      say`Whether the site’s pages can be indexed: no sitemap gave us any that may be crawled and is safe to request.`,
    );
  const { checks, missing } = answersFor(facts, 'sample');
  const { total } = sitemaps.submitted;
  const isWhole = checks.length === total;
  const pages = countAfterThe(checks.length, isWhole ? 'page' : 'sampled page');
  yield* pageFindings(facts, checks, {
    some: (amount) =>
      checks.length === 1
        ? `The sitemap’s ${pages}`
        : `${formatNumber(amount)} of the sitemap’s ${pages} (${formatShare(amount, checks.length)})`,
    harmOf(amount, isMild) {
      const harm = harmOfShare(amount, checks.length);
      return !isMild ? harm : harm === 'high' ? 'medium' : 'low';
    },
  });
  if (areIndexable(checks)) yield passed(say`The sitemap’s ${pages} can be indexed as served.`);
  if (missing > 0)
    yield (missing > sitemaps.sample.length / 10 ? failed : unchecked)(
      say`${count(missing, 'sampled page')}, ${NO_ANSWER}.`,
    );
  const rest = total - sitemaps.sample.length;
  if (rest > 0) yield unchecked(say`${count(rest, 'more page')} of the sitemap, which we did not request.`);
  if (sitemaps.unsampled > 0)
    yield failed(say`${count(sitemaps.unsampled, 'page')} that the last audit found faulty, and this sample lacks.`);
}

function chosenPages(role: PageRole, [one, many]: [string, string], grave: Harm) {
  return function* (facts: AuditFacts): Iterable<AuditResult | undefined> {
    if (!buildsIndex(facts)) return;
    const { checks, missing } = answersFor(facts, role);
    const some = (amount: number): string => count(amount, one, many);
    yield* pageFindings(facts, checks, { some, harmOf: (_, isMild) => (isMild ? 'low' : grave) });
    if (areIndexable(checks)) yield passed(say`${some(checks.length)} can be indexed as served.`);
    // A page past the limit, or one that could act, was never meant to be requested.
    const due = pagesWanted(facts)
      [role].slice(0, MOST_PAGES[role])
      .filter(({ url }) => !whyItMayAct(url));
    if (missing > 0) yield (checks.length < due.length ? failed : unchecked)(say`${some(missing)}, ${NO_ANSWER}.`);
  };
}

export const keyPages = chosenPages('key', ['key page', 'key pages'], 'critical');

export const languagePages = chosenPages(
  'alternate',
  ['other language’s home page', 'other languages’ home pages'],
  'high',
);
