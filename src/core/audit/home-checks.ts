import { botLabel, botNamed, MAJOR_BOTS } from '../bots/lookup';
import { isUnknown } from '../crawl/judge-url';
import { decidedBy } from '../crawl/verdict-wording';
import type { Observed } from '../indexing/facts';
import { describeIndexing, indexingAnswer } from '../report/indexing-answer';
import type { PageReport } from '../report/page-report';
import { pageReport } from '../report/page-report';
import type { Resource } from '../report/resources';
import { judgeResources, listResources } from '../report/resources';
import { count } from '../text/format';
import { say, verbatim } from '../text/sentence';
import { isSameSite } from '../urls/host-variants';
import { originOf } from '../urls/web-url';

import type { AuditFacts, AuditResult } from './facts';
import { finding, judgedLine, passed, unchecked } from './facts';

/** The home page, and each URL that its redirects lead through and to. */
export function homeReports({
  at,
  bot,
  snapshot,
  otherHosts,
  home: { served },
}: AuditFacts): [PageReport, ...PageReport[]] {
  const start = pageReport(`${snapshot.origin}/`, snapshot, botNamed(bot), { served }, at);
  const reportOn = (url: string, observed?: Observed): PageReport[] => {
    const file = [snapshot, ...otherHosts].find(({ origin }) => origin === originOf(url));
    return file ? [pageReport(url, file, start.bot, observed, at)] : [];
  };
  const { url, hops } = served;
  const end =
    start.indexing?.cause.kind === 'redirect' ? reportOn(url, { served: { ...served, requested: url, hops: [] } }) : [];
  return end.length > 0 ? [start, ...hops.slice(1).flatMap((hop) => reportOn(hop.url)), ...end] : [start];
}

const neededBy = ({ home }: Pick<AuditFacts, 'home'>): Resource[] =>
  listResources(home.resources).filter(({ kind }) => kind === 'script' || kind === 'style');

/** An audit asks for no more hosts' files than this on a page's account. */
const MOST_PAGE_HOSTS = 50;

/** The other origins whose files decide about the home page, each with the origin that named it. */
export function homeOrigins(origin: string, home: AuditFacts['home']): Map<string, string> {
  const { url, hops } = home.served;
  const urls = [url, ...hops.map((hop) => hop.url), ...neededBy({ home }).map((resource) => resource.url)];
  const others = [...new Set(urls.map(originOf))].filter((each) => each !== origin).slice(0, MOST_PAGE_HOSTS);
  // After a redirect it is the site at its end that names them, and a public one must not lead to a private one.
  return new Map(others.map((each) => [each, originOf(url)]));
}

export function* homeIsCrawlable(facts: AuditFacts): Iterable<AuditResult> {
  for (const { url, bot, crawl, snapshot, closure } of homeReports(facts)) {
    // The faults of the file say so already.
    const isSiteClosed = snapshot === facts.snapshot && closure?.exceptions === 0 && MAJOR_BOTS.includes(bot);
    if (crawl.state !== 'blocked' || isSiteClosed) continue;
    const evidence = judgedLine({ url, decidedBy: decidedBy(crawl, snapshot.outcome, bot) });
    yield finding(
      bot.purpose === 'search' ? 'critical' : 'low',
      say`The home page is blocked for ${botLabel(bot)}`,
      [evidence],
      say`Unless that is meant, narrow the rule or add an Allow rule for the page.`,
    );
  }
}

export function* homePage(facts: AuditFacts): Iterable<AuditResult> {
  const report = homeReports(facts).at(-1)!;
  const { url, bot, crawl } = report;
  const answer = indexingAnswer(report);
  if (!answer) return yield unchecked(say`Whether the home page can be indexed: ${botLabel(bot)} builds no index.`);
  const { headline, reason } = describeIndexing(answer, report);
  // The reason for a failed request ends in a full sentence of its own.
  const stop = answer.kind === 'as-read' && 'failure' in answer.indexing.cause ? '' : '.';
  const evidence = [say`${verbatim(url)}: ${reason}${stop}`];
  const state = answer.kind === 'as-read' ? answer.indexing.state : undefined;
  const isCleanAsServed = answer.kind === 'as-read' && answer.indexing.cause.kind === 'clean-as-served';
  if (answer.kind === 'noindex-unread')
    yield finding(
      'high',
      say`The home page’s noindex is never seen`,
      evidence,
      say`Allow crawling if the page is to leave the index, and otherwise remove the noindex.`,
    );
  else if (isCleanAsServed) yield passed(say`The home page, signed out, answers 200 with no noindex.`);
  else if (state === 'not-indexable')
    yield finding(
      'critical',
      say`The home page cannot be indexed`,
      evidence,
      say`Serve it to signed-out visitors with status 200 and no noindex.`,
    );
  else if (answer.kind === 'as-read' && answer.indexing.cause.kind === 'load-failed')
    yield finding(
      'critical',
      say`The home page did not answer`,
      evidence,
      say`Check that the server is up, and that no firewall turns crawlers away.`,
    );
  else if (state === 'doubtful')
    yield finding(
      'high',
      say`The home page may not be indexed`,
      evidence,
      say`Remove what casts the doubt, so that every engine reads the same.`,
    );
  else if (state === 'elsewhere')
    yield finding(
      'low',
      say`The home page points elsewhere`,
      evidence,
      say`Nothing, if that address is the one to index. Its own tags were not checked here.`,
    );
  else if (crawl.state !== 'blocked')
    yield unchecked(say`Whether the home page can be indexed. ${headline}: ${reason}${stop}`);
}

export function* homeResources(facts: AuditFacts): Iterable<AuditResult> {
  const { home, snapshot, otherHosts } = facts;
  const { markup, response } = home.served;
  const isGated = homeReports(facts).some(
    ({ indexing }) => indexing?.state === 'screened' || indexing?.cause.kind === 'login',
  );
  if (!markup || response?.status !== 200 || isGated)
    return yield unchecked(say`The home page’s scripts and styles, since we were not served the page.`);
  const bot = botNamed(facts.bot);
  const seen = new Map([snapshot, ...otherHosts].map((each) => [each.origin, each]));
  const judged = judgeResources(neededBy(facts), seen, bot);
  const breaking = judged.filter(({ breaksRendering }) => breaksRendering);
  const blocked = breaking.filter(({ url }) => isSameSite(url, home.served.url));
  const ofOthers = breaking.filter((resource) => !blocked.includes(resource));
  const unknown = judged.filter(isUnknown);
  if (blocked.length > 0) {
    const title = say`${count(blocked.length, 'script or style', 'scripts or styles')} of the home page ${blocked.length === 1 ? 'is' : 'are'} blocked for ${botLabel(bot)}`;
    yield finding(
      'high',
      title,
      blocked.map(judgedLine),
      say`Allow each one that the page needs to show its content, in the robots.txt of its own host.`,
    );
  }
  if (ofOthers.length > 0)
    yield finding(
      'low',
      say`${count(ofOthers.length, 'script or style', 'scripts or styles')} from another site ${ofOthers.length === 1 ? 'is' : 'are'} blocked by that site`,
      ofOthers.map(judgedLine),
      say`Nothing, for a tracker. If the page needs one to show its content, serve it from your own site.`,
    );
  if (unknown.length > 0)
    yield unchecked(
      say`${count(unknown.length, 'script or style', 'scripts or styles')} whose host’s robots.txt we did not see, such as ${verbatim(unknown[0]!.url)}.`,
    );
  if (judged.length > 0 && judged.every(({ state }) => state === 'allowed') && unknown.length === 0)
    yield passed(
      say`Of the ${count(judged.length, 'script or style', 'scripts and styles')} that the home page’s HTML names, none has a blocked address.`,
    );
  yield unchecked(say`What the home page’s scripts load or change once they run, and where its resources redirect to.`);
}
