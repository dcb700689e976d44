import { botLabel, botNamed } from '../bots/lookup';
import { rulesAreKnown } from '../crawl/file-status';
import type { SitemapFile } from '../import/sitemaps/read-sitemap';
import {
  describeFault,
  describeProblem,
  type FaultKind,
  isFatal,
  type SitemapProblem,
  STOPS,
} from '../import/sitemaps/sitemap-faults';
import { count, formatShare } from '../text/format';
import { type Sentence, say } from '../text/sentence';
import { testUrls } from './blocked-urls';
import { type AuditFacts, fileInUse, type SitemapFacts } from './facts';
import {
  type AuditResult,
  failed,
  finding,
  harmOfShare,
  isAre,
  noneIsBlocked,
  passed,
  thesePages,
  unchecked,
} from './results';
import { address, authorAt, ruleFinding } from './rule-findings';

/** Problems on our side, which say nothing of what a crawler gets. */
const PROBLEMS_OF_OURS: SitemapProblem[] = ['unread', 'host-busy', 'time-limit', 'bot-check', 'offline', 'no-access'];
const REFUSALS = [401, 403, 429, 503];
/** Search Console reports these as errors, though it reads the rest of the file. */
const ENTRY_ERRORS: FaultKind[] = ['bad-lastmod', 'long-address', 'not-full-url', 'no-address', 'loose-address'];

function* blockedByRules(facts: AuditFacts, sitemaps: SitemapFacts): Iterable<AuditResult | undefined> {
  const { files, submitted, alternates } = sitemaps;
  const bot = botNamed(facts.bot);
  const blockedFor = (amount: number): string => `${isAre(amount)} blocked for ${botLabel(bot)}`;
  const addresses = files.map(({ url }) => url);
  for (const each of (yield* testUrls(addresses, facts.files, bot)).blocked)
    yield ruleFinding(facts, each, {
      harm: 'high',
      title: say`${count(each.total, 'sitemap')} ${blockedFor(each.total)}`,
      fix: say`Add an Allow rule for each sitemap.`,
    });
  for (const each of submitted.blocked) {
    const harm = harmOfShare(each.total, submitted.total);
    yield ruleFinding(facts, each, {
      // A platform that lists a few pages and blocks them itself has left the owner nothing to do.
      harm: harm !== 'high' && authorAt(facts, each)?.isHarmless ? 'note' : harm,
      title: say`${count(each.total, 'URL')} in the sitemap (${formatShare(each.total, submitted.total)}) ${blockedFor(each.total)}`,
      fix: say`If ${thesePages(each.total)} should be found, narrow or remove the rule. If not, take ${each.total === 1 ? 'it' : 'them'} out of the sitemap.`,
    });
  }
  for (const each of alternates.blocked)
    yield ruleFinding(facts, each, {
      harm: harmOfShare(each.total, alternates.total),
      title: say`${count(each.total, 'translation')} that the sitemap names ${blockedFor(each.total)}`,
      fix: say`Narrow or remove the rule, or stop naming ${thesePages(each.total)} in hreflang.`,
    });
  const unjudged = submitted.unjudged + alternates.unjudged;
  const tested = submitted.total + alternates.total - unjudged;
  if (unjudged > 0)
    yield unchecked(say`${count(unjudged, 'URL')} of the sitemaps, whose host’s robots.txt we did not see.`);
  if (tested > 0 && submitted.blocked.length + alternates.blocked.length === 0)
    yield passed(noneIsBlocked(tested, say`that we tested from the sitemaps`));
}

function* brokenFiles(facts: AuditFacts, { files, stopped }: SitemapFacts): Iterable<AuditResult> {
  const isOurs = ({ problem, status }: SitemapFile): boolean =>
    PROBLEMS_OF_OURS.includes(problem!) ||
    REFUSALS.includes(status!) ||
    // Where robots.txt is behind a login, this is the login form.
    (problem === 'web-page' && fileInUse(facts).suppliedBy !== undefined);
  const unread = files.filter((file) => file.problem && isOurs(file));
  const row = (file: SitemapFile, fatal: boolean): Sentence[] => {
    const { url, problem, status, faults } = file;
    const words = [
      ...(fatal && problem && !isOurs(file) ? [say` ${describeProblem(problem, status)}`] : []),
      ...faults.filter((fault) => isFatal(fault) === fatal).map((fault) => say` ${describeFault(fault)}`),
    ];
    return words.length > 0 ? [say`${address(facts, url)}:${words.flat()}`] : [];
  };
  const [broken, flawed] = [files.flatMap((file) => row(file, true)), files.flatMap((file) => row(file, false))];
  if (broken.length > 0)
    yield finding({
      id: 'sitemaps broken',
      harm: 'high',
      title: say`${count(broken.length, 'sitemap')} ${isAre(broken.length)} invalid or cannot be read whole`,
      rows: broken,
      fix: say`Mend each file, or stop naming it. Until then, search engines may miss the URLs in it.`,
    });
  if (flawed.length > 0)
    yield finding({
      id: 'sitemaps flawed',
      harm: files.some(({ faults }) => faults.some(({ kind }) => ENTRY_ERRORS.includes(kind))) ? 'medium' : 'low',
      title: say`${count(flawed.length, 'sitemap has', 'sitemaps have')} entries that search engines may reject`,
      rows: flawed,
      fix: say`Correct these in whatever writes the sitemaps.`,
    });
  if (unread[0]) {
    const { url, problem, status } = unread[0];
    yield failed(
      say`${count(unread.length, 'sitemap')}, such as ${address(facts, url)}: ${describeProblem(problem!, status)}`,
    );
  }
  if (stopped) yield failed(say`The rest of the sitemaps. ${STOPS[stopped]}`);
}

export function* sitemapChecks(facts: AuditFacts): Iterable<AuditResult | undefined> {
  const { sitemaps } = facts;
  if (!sitemaps) {
    if (rulesAreKnown(fileInUse(facts))) yield unchecked(say`Sitemaps: robots.txt names none, and none was supplied.`);
    return;
  }
  yield* blockedByRules(facts, sitemaps);
  yield* brokenFiles(facts, sitemaps);
  for (const url of sitemaps.retired)
    yield unchecked(
      say`The sitemap ${address(facts, url)}, which is gone. robots.txt does not name it, so that matters only if it is still submitted.`,
    );
}
