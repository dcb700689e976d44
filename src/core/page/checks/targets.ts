// Whether a URL that a page names as its canonical or as a translation can be indexed.
import { pageEntry } from '../../issues/page-issues';
import { type Sentence, say } from '../../text/sentence';
import { hostOf, originOf } from '../../urls/web-url';
import { isSameAddress } from '../indexing/canonical';
import { redirectTarget } from '../indexing/evidence';
import { pageReport } from '../page-report';
import type { PageIssue, Subject } from './check';
import { checkDirectives } from './directives';
import { besidePage, fileNotSeen, judgeNamed, otherHostProblem } from './named-urls';
import { checkStatus } from './status';

/** `words` name the target. */
export type TargetState =
  | ({ kind: 'non-indexable'; words: Sentence; redirects?: boolean } & Pick<PageIssue, 'rule' | 'host'>)
  | { kind: 'unknown'; words: Sentence }
  | { kind: 'not-requested' }
  | { kind: 'indexable' };

function wordsFor({ id, detail, status }: PageIssue): Sentence {
  if (id === 'login-required') return say`needs a login`;
  if (id === 'noindex') return say`has a ${detail}`;
  return status ? detail : say`is not indexable (${pageEntry(id).name}: ${detail})`;
}

export function stateOfTarget(subject: Subject, url: string): TargetState {
  const { report, end } = subject;
  const about = (words: Sentence): Sentence => say`${besidePage(subject, url)} ${words}`;
  const named = judgeNamed(subject, url);
  const hostProblem = otherHostProblem(subject, named);
  if (hostProblem) return { kind: 'non-indexable', words: hostProblem, host: hostOf(originOf(url)) };
  // Where the page is blocked too, such as on a staging site, that is the one issue.
  if (named.rule && report.crawl.state !== 'blocked')
    return { kind: 'non-indexable', words: about(say`is blocked by ${named.citedRule!}`), rule: named.rule };

  const served = subject.pageAt(url);
  if (!served) return { kind: 'not-requested' };
  if (served.failure === 'redirect-loop') return { kind: 'non-indexable', words: about(say`redirects in a loop`) };
  const final = redirectTarget(served);
  if (final) {
    const place = isSameAddress(final, end.url) ? say`back to this page` : say`to ${besidePage(subject, final)}`;
    return { kind: 'non-indexable', words: about(say`redirects ${place}`), redirects: true };
  }

  const target = pageReport(url, named.snapshot ?? report.snapshot, report.bot, { served }, served.at);
  // Its own host's verdict has been taken above.
  const own = { ...target, crawl: { state: 'allowed' } } as const;
  const ofTarget: Subject = { ...subject, report: own, end: own, isKeyUrl: false };
  const results = [...checkStatus(ofTarget), ...checkDirectives(ofTarget)];
  for (const result of results) {
    if (result.kind !== 'issue' || !pageEntry(result.id).sign) continue;
    if (pageEntry(result.id).isDoubt) return { kind: 'unknown', words: about(say`may be noindex`) };
    return { kind: 'non-indexable', words: about(wordsFor(result)) };
  }
  const doubt = results.find((result) => result.kind === 'unknown');
  if (doubt) return { kind: 'unknown', words: about(say`is unknown: ${doubt.reason}`) };
  const [next] = target.indexing!.canonical.targets;
  if (next) {
    const other = isSameAddress(next, end.url) ? say`this page` : [besidePage(subject, next)];
    return { kind: 'non-indexable', words: about(say`names ${other} as canonical in turn`) };
  }
  return named.state === 'allowed' || named.rule
    ? { kind: 'indexable' }
    : { kind: 'unknown', words: fileNotSeen(named) };
}
