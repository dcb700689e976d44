// A key URL holds when robots.txt gives it the right verdict, and its page, if that is requested, has no issue.
import { formatNumber } from '../text/format';
import type { Sentence } from '../text/sentence';
import { issueLines } from './issue-wording';
import type { JudgedKeyUrl } from './key-urls';
import { counts, isOpen, stateOfTarget } from './site-issues';
import type { CheckedSite } from './status-lines';

export interface KeyUrlResult extends Omit<JudgedKeyUrl, 'result'> {
  /** `rules-only`: robots.txt allows it, and its page is not requested. `intended`: its page has an issue that is meant. */
  result: JudgedKeyUrl['result'] | 'rules-only' | 'intended';
  /** What its page adds to the verdict. */
  page?: Sentence;
}

/** The worst first. */
const RESULT_WORDS: Record<KeyUrlResult['result'], string> = {
  fails: 'with an issue',
  unknown: 'unknown',
  intended: 'with an intended issue',
  'rules-only': 'checked by robots.txt only',
  holds: 'OK',
};

export function withPageChecks(judged: readonly JudgedKeyUrl[], { issues, targets }: CheckedSite): KeyUrlResult[] {
  return judged.map((url): KeyUrlResult => {
    if (url.mustBe === 'blocked' || url.result === 'fails') return url;
    if (!targets.includes(url.path))
      return url.result === 'holds' ? { ...url, result: 'rules-only', page: ['Checked by robots.txt only'] } : url;
    const open = issues.issues.filter((issue) => issue.target === url.path && isOpen(issue));
    const namesOf = (some: typeof open): Sentence => [
      issueLines(issues, some)
        .map(({ name }) => name)
        .join('. '),
    ];
    if (open.some(counts)) return { ...url, result: 'fails', page: namesOf(open.filter(counts)) };
    const state = stateOfTarget(issues, url.path);
    const doubt = state && !state.isSkipped ? state.unknown : ['its page has not been checked yet'];
    if (doubt) return { ...url, result: 'unknown', page: doubt };
    return open.length > 0 && url.result === 'holds' ? { ...url, result: 'intended', page: namesOf(open) } : url;
  });
}

const RESULTS = Object.keys(RESULT_WORDS) as KeyUrlResult['result'][];

export const worstKeyUrlFirst = (a: KeyUrlResult, b: KeyUrlResult): number =>
  RESULTS.indexOf(a.result) - RESULTS.indexOf(b.result);

export const amountWith = (results: readonly KeyUrlResult[], wanted: KeyUrlResult['result']): number =>
  results.filter(({ result }) => result === wanted).length;

/** It says "no issues" only where every one of them was checked in full and has none. */
export function describeKeyUrls(results: readonly KeyUrlResult[]): string {
  const kinds = RESULTS.filter((kind) => amountWith(results, kind) > 0);
  if (kinds.every((kind) => kind === 'holds')) return 'no issues';
  if (kinds.join() === 'unknown') return 'unknown';
  return kinds.map((kind) => `${formatNumber(amountWith(results, kind))} ${RESULT_WORDS[kind]}`).join(', ');
}
