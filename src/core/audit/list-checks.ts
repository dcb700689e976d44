import type { SitemapFile } from '../import/sitemaps/read-sitemap';
import type { FaultKind, SitemapProblem } from '../import/sitemaps/sitemap-faults';
import { describeFault, describeProblem, isFatal, STOPS } from '../import/sitemaps/sitemap-faults';
import type { Summary } from '../lists/summary';
import { CLICKS_UNIT } from '../lists/weights';
import { count, formatShare, formatWeight } from '../text/format';
import type { Sentence, SiteText } from '../text/sentence';
import { say, verbatim } from '../text/sentence';
import { robotsUrl } from '../urls/web-url';
import type { AuditFacts, AuditResult } from './facts';
import { finding, judgedLine, passed, unchecked } from './facts';

/** Any unit but our own is a column's name from the user's file, so it is marked as outside text. */
const inUnit = (unit: string, text: string): string | SiteText => (unit === CLICKS_UNIT ? text : verbatim(text));
const weighed = (weight: number, unit: string): string | SiteText => inUnit(unit, formatWeight(weight, unit));

function blockingRules({ rules }: Summary, unit?: string): Sentence[] {
  return rules
    .filter(({ state }) => state === 'blocked')
    .map(
      ({ origin, line, text, urls, weight }) =>
        say`${verbatim(text)} on line ${line} of ${verbatim(robotsUrl(origin))} blocks ${count(urls, 'URL')}${unit ? say`, ${weighed(weight, unit)}` : ''}.`,
    );
}

const unjudgedIn = ({ all, states, withheld }: Summary): number =>
  all.urls - states.allowed.urls - states.blocked.urls + withheld;

/** Problems on our side, which say nothing of what a crawler gets. */
const PROBLEMS_OF_OURS: SitemapProblem[] = ['unread', 'time-limit', 'bot-check', 'offline', 'no-access'];
const REFUSALS = [401, 403, 429];
/** Search Console reports these as errors, though it reads the rest of the file. */
const ENTRY_ERRORS: FaultKind[] = ['bad-lastmod', 'long-address', 'not-full-url', 'no-address', 'loose-address'];

export function* sitemapChecks({ sitemaps, ownCopy }: AuditFacts): Iterable<AuditResult> {
  if (!sitemaps) return;
  const { files, stopped, summary, examples, submittedBlocked, alternatesBlocked, blockedFiles } = sitemaps;
  if (submittedBlocked > 0) {
    const evidence = [
      ...blockingRules(summary).slice(0, 3),
      ...examples.map((url) => say`For example ${verbatim(url)}.`),
    ];
    yield finding(
      'high',
      say`${count(submittedBlocked, 'URL is', 'URLs are')} in a sitemap, but blocked by robots.txt`,
      evidence,
      say`Take them out of the sitemap, or allow them.`,
    );
  }
  if (alternatesBlocked > 0)
    yield finding(
      'medium',
      say`${count(alternatesBlocked, 'hreflang alternate is', 'hreflang alternates are')} blocked`,
      blockingRules(summary),
      say`Allow them, or stop naming them as alternates.`,
    );
  if (blockedFiles.length > 0)
    yield finding(
      'high',
      say`${count(blockedFiles.length, 'sitemap file is', 'sitemap files are')} blocked`,
      blockedFiles.map(judgedLine),
      say`Add an Allow rule for each.`,
    );

  const problemLine = ({ url, problem, status }: SitemapFile): Sentence =>
    say`${verbatim(url)}: ${describeProblem(problem!, status)}`;
  const isOurs = ({ problem, status }: SitemapFile): boolean =>
    PROBLEMS_OF_OURS.includes(problem!) ||
    REFUSALS.includes(status!) ||
    // Where robots.txt is behind a login, this is the login form.
    (problem === 'web-page' && ownCopy !== undefined);
  const failed = files.filter(({ problem }) => problem);
  const broken = failed.filter((file) => !isOurs(file));
  const faultLines = (fatal: boolean): Sentence[] =>
    files.flatMap(({ url, faults }) =>
      faults.filter((fault) => isFatal(fault) === fatal).map((fault) => say`${verbatim(url)}: ${describeFault(fault)}`),
    );
  const unreadable = files.filter((file) => broken.includes(file) || file.faults.some(isFatal));
  if (unreadable.length > 0)
    yield finding(
      'high',
      say`${count(unreadable.length, 'sitemap is', 'sitemaps are')} invalid or cannot be read whole`,
      [...broken.map(problemLine), ...faultLines(true)],
      say`Mend each file, or stop naming it. Until then, search engines may miss the URLs in it.`,
    );
  const faults = faultLines(false);
  if (faults.length > 0)
    yield finding(
      files.some((file) => file.faults.some(({ kind }) => ENTRY_ERRORS.includes(kind))) ? 'medium' : 'low',
      say`The sitemaps break their protocol`,
      faults,
      say`Correct these in whatever writes the sitemaps.`,
    );

  const unread = failed.filter(isOurs);
  if (unread[0]) yield unchecked(say`${count(unread.length, 'sitemap')}, such as ${problemLine(unread[0])}`);
  if (stopped) yield unchecked(say`The rest of the sitemaps. ${STOPS[stopped]}`);
  if (unjudgedIn(summary) > 0)
    yield unchecked(say`${count(unjudgedIn(summary), 'URL')} of the sitemaps, whose host’s robots.txt we did not see.`);
  if (summary.states.blocked.urls === 0 && summary.states.allowed.urls > summary.withheld)
    yield passed(
      say`None of the ${count(summary.states.allowed.urls - summary.withheld, 'URL')} that we tested from the sitemaps is blocked.`,
    );
}

/** From this share of the clicks on, a block is more likely a mistake than a choice. */
const GRAVE_SHARE = 0.05;

export function* blockedClicks({ list }: AuditFacts): Iterable<AuditResult> {
  if (list === 'not-ready')
    return yield unchecked(say`The loaded lists and logs, which had not been tested to the end.`);
  if (!list?.unit) return yield unchecked(say`Which blocked URLs have clicks: no export with clicks was loaded.`);
  const { summary, unit } = list;
  const { blocked } = summary.states;
  if (unjudgedIn(summary) > 0)
    yield unchecked(say`${count(unjudgedIn(summary), 'listed URL')} whose host’s robots.txt we did not see.`);
  if (blocked.weight === 0) {
    const tested = summary.all.urls - unjudgedIn(summary);
    if (tested > 0)
      yield passed(
        say`Of the ${count(tested, 'listed URL')} that we tested, none with ${inUnit(unit, unit)} is blocked.`,
      );
    return;
  }
  const title = say`${count(blocked.urls, 'blocked URL')} had ${weighed(blocked.weight, unit)} (${formatShare(blocked.weight, summary.all.weight)} of the loaded lists)`;
  yield finding(
    blocked.weight >= GRAVE_SHARE * summary.all.weight ? 'high' : 'medium',
    title,
    blockingRules(summary, unit),
    say`Narrow or remove each rule that blocks pages which should rank.`,
  );
}
