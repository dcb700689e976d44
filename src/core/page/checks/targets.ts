// Whether a URL that a page names as its canonical or as a translation can be indexed.

import type { Bot } from '../../bots/bot';
import { gateOf } from '../../crawl/file-status';
import type { Snapshot } from '../../crawl/snapshot';
import { pageEntry } from '../../issues/page-issues';
import { type Sentence, say } from '../../text/sentence';
import { isHomePage } from '../../urls/page-paths';
import { hostOf, originOf } from '../../urls/web-url';
import { findAlternates } from '../indexing/alternates';
import { assessIndexing, hasWholeTags } from '../indexing/assess';
import { comparable, isSameAddress } from '../indexing/canonical';
import { redirectTarget } from '../indexing/evidence';
import type { ServedPage } from '../indexing/facts';
import { isTemporary } from '../indexing/hops';
import type { CheckResult, PageIssue, Subject } from './check';
import { checkDirectives } from './directives';
import { besidePage, fileNotSeen, judgeNamed, otherHostProblem } from './named-urls';
import type { PageReport } from './page-report';
import { checkStatus } from './status';

/** `words` name the target. */
export type TargetState =
  | ({ kind: 'non-indexable'; words: Sentence; redirects?: boolean } & Pick<PageIssue, 'rule' | 'host'>)
  | { kind: 'unknown'; words: Sentence }
  | { kind: 'not-requested' }
  | ({ kind: 'indexable' } & Pick<OwnState, 'alternates'>);

function wordsFor({ id, detail, status }: PageIssue): Sentence {
  if (id === 'login-required') return say`needs a login`;
  if (id === 'noindex') return say`has a ${detail}`;
  return status ? detail : say`is not indexable (${pageEntry(id).name}: ${detail})`;
}

/** What a page that does not redirect says of itself, whoever names it. */
interface OwnState {
  snapshot: Snapshot;
  bot: string;
  problem?: { kind: 'non-indexable' | 'unknown'; words: Sentence; isNoindex?: boolean };
  /** The other URL that it names as canonical. */
  canonical?: string;
  /** Its hreflang targets. Absent where not all of its tags were read. */
  alternates?: Set<string>;
}

function problemIn(results: readonly CheckResult[]): OwnState['problem'] {
  for (const result of results) {
    if (result.kind !== 'issue' || !pageEntry(result.id).sign) continue;
    if (pageEntry(result.id).isDoubt) return { kind: 'unknown', words: say`may be noindex` };
    return { kind: 'non-indexable', words: wordsFor(result), isNoindex: result.id === 'noindex' };
  }
  const doubt = results.find((result) => result.kind === 'unknown');
  return doubt && { kind: 'unknown', words: say`is unknown: ${doubt.reason}` };
}

const ownStates = new WeakMap<ServedPage, OwnState>();

/** It is kept, since a page is the target of each of its translations. */
function ownStateOf(served: ServedPage, snapshot: Snapshot, bot: Bot): OwnState {
  const last = ownStates.get(served);
  if (last?.snapshot === snapshot && last.bot === bot.name) return last;
  const { requested: url, at } = served;
  const observed = { served };
  const indexing = assessIndexing(url, observed, snapshot, bot, at);
  // The caller takes its host's verdict.
  const report: PageReport = { url, bot, snapshot, crawl: { state: 'allowed' }, observed, indexing };
  const subject: Subject = { report, end: report, fileAt: () => undefined, pageAt: () => undefined };
  const problem: OwnState['problem'] =
    indexing.cause.kind === 'refresh'
      ? { kind: 'non-indexable', words: say`redirects by a refresh` }
      : problemIn([...checkStatus(subject), ...checkDirectives(subject)]);
  const translations = findAlternates(url, indexing.evidence).map((each) => comparable(each.url));
  const alternates = hasWholeTags(indexing) ? new Set(translations) : undefined;
  const state = { snapshot, bot: bot.name, problem, canonical: indexing.canonical.targets[0], alternates };
  ownStates.set(served, state);
  return state;
}

export function stateOfTarget(subject: Subject, url: string): TargetState {
  const { report, end } = subject;
  const about = (words: Sentence): Sentence => say`${besidePage(subject, url)} ${words}`;
  const named = judgeNamed(subject, url);
  const served = subject.pageAt(url);
  const own =
    served && !redirectTarget(served) ? ownStateOf(served, named.snapshot ?? report.snapshot, report.bot) : undefined;
  // A login for robots.txt suggests a locked host, unless the page itself is seen to load.
  const isPublic = own && !own.problem && named.snapshot && gateOf(named.snapshot) === 'login';
  const hostProblem = !isPublic && otherHostProblem(subject, named);
  if (hostProblem) return { kind: 'non-indexable', words: hostProblem, host: hostOf(originOf(url)) };
  // Where the page is blocked too, such as on a staging site, that is the one issue.
  if (named.rule && report.crawl.state !== 'blocked')
    return { kind: 'non-indexable', words: about(say`is blocked by ${named.citedRule!}`), rule: named.rule };

  if (!served) return { kind: 'not-requested' };
  if (served.failure === 'redirect-loop') return { kind: 'non-indexable', words: about(say`redirects in a loop`) };
  const final = redirectTarget(served);
  if (final) {
    const leadsBack = isSameAddress(final, end.url);
    // A temporary redirect keeps the home page's URL in the results, with the content of its language version.
    if (leadsBack && isHomePage(url) && served.hops.every(isTemporary)) return { kind: 'indexable' };
    const place = leadsBack ? say`back to this page` : say`to ${besidePage(subject, final)}`;
    return { kind: 'non-indexable', words: about(say`redirects ${place}`), redirects: true };
  }

  const { problem, canonical: next, alternates } = own!;
  if (problem?.isNoindex && subject.isSiteNoindex && originOf(url) === originOf(end.url))
    return { kind: 'indexable', alternates };
  if (problem) return { kind: problem.kind, words: about(problem.words) };
  if (next) {
    const other = isSameAddress(next, end.url) ? say`this page` : [besidePage(subject, next)];
    return { kind: 'non-indexable', words: about(say`names ${other} as its own canonical`) };
  }
  return named.state === 'allowed' || named.rule
    ? { kind: 'indexable', alternates }
    : { kind: 'unknown', words: fileNotSeen(named) };
}
