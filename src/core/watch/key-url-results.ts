// A key URL holds when robots.txt gives it the right verdict, and its page, if that is requested, has no issue.
import { joinSentences } from '../text/join-sentences';
import type { Sentence } from '../text/sentence';
import { issueLines } from './issue-wording';
import type { JudgedKeyUrl } from './key-urls';
import { counts, stateOfTarget } from './site-issues';
import type { CheckedSite } from './status-lines';

export interface KeyUrlResult extends JudgedKeyUrl {
  /** What its page adds to the verdict. */
  page?: Sentence;
}

export function withPageChecks(
  judged: readonly JudgedKeyUrl[],
  { issues, targets }: Pick<CheckedSite, 'issues' | 'targets'>,
): KeyUrlResult[] {
  return judged.map((url) => {
    if (url.mustBe === 'blocked' || url.result === 'fails') return url;
    if (!targets.includes(url.path)) return { ...url, page: ['Checked by robots.txt only'] };
    const open = issues.issues.filter((issue) => issue.target === url.path && counts(issue));
    const names = issueLines(issues, open).map(({ name }) => [name]);
    if (names.length > 0) return { ...url, result: 'fails', page: joinSentences(names, '. ') };
    const state = stateOfTarget(issues, url.path);
    const doubt = state && !state.isSkipped ? state.unknown : ['its page has not been checked yet'];
    return doubt ? { ...url, result: 'unknown', page: doubt } : url;
  });
}
