// Whether a URL that a page names as its canonical or as a translation can be indexed.

import { gateOf } from '../../crawl/file-status';
import type { Snapshot } from '../../crawl/snapshot';
import { type Sentence, say, verbatim } from '../../text/sentence';
import { isHomePage } from '../../urls/page-paths';
import { hostOf, originOf } from '../../urls/web-url';
import { assessIndexing } from '../indexing/assess';
import { isTemporary, redirectTarget } from '../indexing/evidence';
import type { ServedPage } from '../indexing/facts';
import { comparable, findAlternates, isSameAddress } from '../indexing/pointers';
import { issue, type PageIssue, type Problem, type Subject, wordsOf } from './check';
import { besidePage, DEAD_HOST, describeBlock, fileNotSeen, judgeNamed } from './named-urls';
import { endOf, type PageReport } from './page-report';
import { blockedOnTheWay, problemAtEnd, problemOfTarget, urlsAfterFirst } from './status';

/** `words` name the target. */
export type TargetState =
  | ({ kind: 'non-indexable'; words: Sentence } & Pick<PageIssue, 'rule' | 'host'>)
  | { kind: 'unknown'; words: Sentence }
  /** `doubt` is set where its host's robots.txt was not shown to us either. */
  | { kind: 'not-requested'; doubt?: Sentence }
  /** `alternates` are its hreflang targets, where all of its tags were read. */
  | { kind: 'indexable'; alternates?: Set<string> };

/** What a page that does not redirect says of itself, whoever names it. */
interface OwnState {
  snapshot: Snapshot;
  bot: string;
  problem?: Problem;
  /** The other URL that it names as canonical. */
  canonical?: string;
  alternates?: Set<string>;
}

function alternatesOf({ url, indexing }: PageReport): Set<string> | undefined {
  if (!indexing!.hasWholeTags) return undefined;
  return new Set(findAlternates(url, indexing!.evidence).map((each) => comparable(each.url)));
}

/** What its robots.txt shows to be wrong with a host. A healthy one may well answer us with a 403, a 429 or silence. */
function problemOfHost(snapshot: Snapshot): string | undefined {
  const { outcome } = snapshot;
  if (gateOf(snapshot) === 'login') return 'needs a login for robots.txt';
  if (outcome.kind === 'unreachable')
    return outcome.failure === 'private-address' ? 'is a private address' : DEAD_HOST[outcome.failure];
  if (outcome.kind === 'server-error' && outcome.status !== 429) return `returns ${outcome.status} for robots.txt`;
  return undefined;
}

const ownStates = new WeakMap<ServedPage, OwnState>();

/** It is kept, since a page is the target of each of its translations. */
function ownStateOf(served: ServedPage, snapshot: Snapshot, namer: PageReport): OwnState {
  const { bot } = namer;
  const last = ownStates.get(served);
  if (last?.snapshot === snapshot && last.bot === bot.name) return last;
  const { requested: url, at } = served;
  const indexing = assessIndexing(url, { served }, snapshot, bot, at);
  const page = { ...namer, url, observed: { served }, indexing };
  const problem =
    indexing.cause.kind === 'refresh' ? issue('redirect', say`redirects by a refresh`) : problemOfTarget(page);
  const [canonical] = indexing.canonical.targets;
  const state = { snapshot, bot: bot.name, problem, canonical, alternates: alternatesOf(page) };
  ownStates.set(served, state);
  return state;
}

function stateBy(problem: Problem, words: Sentence): TargetState {
  return problem.kind === 'issue' ? { kind: 'non-indexable', words, rule: problem.rule } : { kind: 'unknown', words };
}

function stateOfRedirect(subject: Subject, served: ServedPage, mayChooseLanguage: boolean): TargetState {
  const { requested, url, hops } = served;
  const leadsBack = isSameAddress(url, subject.end.url);
  // A temporary redirect keeps the home page's URL in the results, with the content of its language version.
  if (leadsBack && (mayChooseLanguage || (isHomePage(requested) && hops.every(isTemporary))))
    return { kind: 'indexable' };
  const place = leadsBack ? say`back to this page` : say`to ${besidePage(subject, url)}`;
  const route = say`${besidePage(subject, requested)} redirects ${place}`;
  if (!mayChooseLanguage) return { kind: 'non-indexable', words: route };

  const end = endOf(served, subject.report);
  const problem = problemAtEnd(end);
  const block = blockedOnTheWay(subject, requested, urlsAfterFirst(served));
  if (block && problem?.kind !== 'issue') return stateBy(block, say`${route}, and ${wordsOf(block)}`);
  if (problem) return stateBy(problem, say`${route}, which ${wordsOf(problem)}`);
  return { kind: 'indexable', alternates: alternatesOf(end) };
}

/** With `mayChooseLanguage`, as for an x-default, the page at the end of its redirects stands for the target. */
export function stateOfTarget(subject: Subject, url: string, mayChooseLanguage = false): TargetState {
  const { report, end } = subject;
  const about = (words: Sentence): Sentence => say`${besidePage(subject, url)} ${words}`;
  const named = judgeNamed(subject, url);
  const served = subject.pageAt(url);
  const own = served && !redirectTarget(served) && ownStateOf(served, named.snapshot ?? report.snapshot, report);
  const otherFile = named.snapshot?.origin === report.snapshot.origin ? undefined : named.snapshot;
  const hostProblem = otherFile && problemOfHost(otherFile);
  // A login for robots.txt suggests a locked host, unless the page itself is seen to load.
  if (hostProblem && !(own && !own.problem && gateOf(otherFile) === 'login')) {
    const host = hostOf(otherFile.origin);
    return { kind: 'non-indexable', words: say`${verbatim(host)} ${hostProblem}`, host };
  }
  // Where the page is blocked too, such as on a staging site, that is the one issue.
  if (named.rule && report.crawl.state !== 'blocked')
    return { kind: 'non-indexable', words: describeBlock(subject, named), rule: named.rule };

  const doubt = named.state === 'allowed' || named.rule ? undefined : fileNotSeen(named);
  if (!served) return { kind: 'not-requested', doubt: named.snapshot && doubt };
  if (served.failure === 'redirect-loop') return { kind: 'non-indexable', words: about(say`redirects in a loop`) };
  if (!own) return stateOfRedirect(subject, served, mayChooseLanguage);

  const { problem, canonical, alternates } = own;
  const id = problem?.kind === 'issue' && problem.id;
  if (id === 'noindex' && subject.isSiteNoindex && originOf(url) === originOf(end.url))
    return { kind: 'indexable', alternates };
  if (problem?.kind === 'unknown') return stateBy(problem, about(say`is unknown: ${problem.reason}`));
  if (problem) return stateBy(problem, about(id === 'login-required' ? say`needs a login` : problem.detail));
  if (canonical) {
    const other = isSameAddress(canonical, end.url) ? 'this page' : besidePage(subject, canonical);
    return { kind: 'non-indexable', words: about(say`names ${other} as its own canonical`) };
  }
  return doubt ? { kind: 'unknown', words: doubt } : { kind: 'indexable', alternates };
}
