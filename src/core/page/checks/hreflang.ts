import { pageRulesOf } from '../../bots/page-rules';
import { fileOf } from '../../crawl/judge';
import { isKeptOut } from '../../explain/site-block';
import { formatNumber } from '../../text/format';
import { say, verbatim } from '../../text/sentence';
import { hostOf } from '../../urls/web-url';
import { findAlternates } from '../indexing/alternates';
import { hasContent } from '../indexing/assess';
import { type CheckResult, issue, type PageIssue, pass, type Subject, unknown } from './check';
import { fileNotSeen, judgeNamed } from './named-urls';
import { stateOfTarget, type TargetState } from './targets';

const ALL_INDEXABLE = pass('hreflang', 'each of its hreflang targets is indexable');

type Broken = Extract<TargetState, { kind: 'non-indexable' }>;

function issueFor({ report: { bot } }: Subject, same: readonly Broken[]): PageIssue {
  const { words, rule, host } = same[0]!;
  if (rule && isKeptOut(fileOf(rule.snapshot.outcome)!, bot))
    return issue('bad-hreflang-target', say`all of ${verbatim(hostOf(rule.snapshot.origin))} is blocked`, {
      rule,
      variant: 'host',
    });
  if (host) return issue('bad-hreflang-target', words, { host, variant: 'host' });
  const more = same.length > 1 ? `, and ${formatNumber(same.length - 1)} more` : '';
  return issue('bad-hreflang-target', say`${words}${more}`, { rule });
}

const causeOf = ({ rule, host }: Broken): string => (rule ? `${rule.snapshot.origin} ${rule.line}` : (host ?? ''));

/** A target that was not requested is judged by robots.txt alone, which can show an issue but never a pass. */
function byFileAlone(subject: Subject, url: string): TargetState {
  const named = judgeNamed(subject, url);
  const isRefused = named.snapshot !== undefined && named.state !== 'allowed' && !named.rule;
  return isRefused ? { kind: 'unknown', words: fileNotSeen(named) } : { kind: 'not-requested' };
}

export function* checkHreflang(subject: Subject): Iterable<CheckResult> {
  const { report, end } = subject;
  if (!end.indexing || !hasContent(end.indexing)) return;
  if (report.crawl.state === 'blocked' || !pageRulesOf(report.bot).buildsIndex) return;
  const states = findAlternates(end.url, end.indexing.evidence)
    .filter(({ url }) => url !== end.url)
    .map(({ url, languages }): TargetState => {
      const state = stateOfTarget(subject, url);
      if (state.kind === 'not-requested') return byFileAlone(subject, url);
      const choosesLanguage = state.kind === 'non-indexable' && state.redirects && languages.includes('x-default');
      return choosesLanguage ? { kind: 'indexable' } : state;
    });
  if (states.length === 0) return;
  const broken = states.filter((state) => state.kind === 'non-indexable');
  for (const same of Map.groupBy(broken, causeOf).values()) yield issueFor(subject, same);
  const doubted = states.find((state) => state.kind === 'unknown');
  if (doubted) yield unknown('hreflang', doubted.words);
  if (states.every(({ kind }) => kind === 'indexable')) yield ALL_INDEXABLE;
}
