import { fileOf } from '../../crawl/judge';
import { isKeptOut } from '../../explain/site-block';
import { listSentences } from '../../text/join-sentences';
import { cite, type Sentence, say, verbatim } from '../../text/sentence';
import { whyInvalidHreflang } from '../../urls/hreflang-codes';
import { hostOf } from '../../urls/web-url';
import { type Alternate, comparable, findAlternates, isSameAddress } from '../indexing/pointers';
import { type CheckResult, issue, type PageIssue, pass, type Subject, unknown } from './check';
import { besidePage, judgeNamed, sharedRule } from './named-urls';
import { stateOfTarget, type TargetState } from './targets';

const ALL_INDEXABLE = pass('hreflang', 'each of its hreflang targets is valid, is indexable and links back');

type Broken = Extract<TargetState, { kind: 'non-indexable' }>;

function issueFor({ report: { bot } }: Subject, same: readonly Broken[]): PageIssue {
  const { words, host } = same[0]!;
  const rule = sharedRule(same);
  if (rule && isKeptOut(fileOf(rule.snapshot.outcome)!, bot)) {
    const detail = say`all of ${verbatim(hostOf(rule.snapshot.origin))} is blocked`;
    return issue('bad-hreflang-target', detail, { rule, variant: 'host' });
  }
  if (host) return issue('bad-hreflang-target', words, { host, variant: 'host' });
  return issue('bad-hreflang-target', listSentences(same.map((each) => each.words)), { rule });
}

const causeOf = ({ rule, host }: Broken): string => (rule ? `${rule.snapshot.origin} ${rule.line}` : (host ?? ''));

export interface JudgedAlternate extends Alternate {
  state: TargetState;
  invalid?: Sentence;
  lacksReturnLink: boolean;
}

function whyInvalid(subject: Subject, { url, languages, isRelative }: Alternate): Sentence | undefined {
  const code = languages.find(whyInvalidHreflang);
  if (code) return say`${cite(code)} ${whyInvalidHreflang(code)!}`;
  return isRelative && say`${besidePage(subject, url)} is not written as a full URL`;
}

function stateOfAlternate(subject: Subject, { url, languages }: Alternate): TargetState {
  if (isSameAddress(url, subject.end.url)) return { kind: 'indexable' };
  const state = stateOfTarget(subject, url, languages.includes('x-default'));
  return state.kind === 'not-requested' && state.doubt ? { kind: 'unknown', words: state.doubt } : state;
}

function namesSitemap(subject: Subject, url: string): boolean {
  const { snapshot } = judgeNamed(subject, url);
  return Boolean(snapshot && fileOf(snapshot.outcome)?.sitemaps[0]);
}

/** The translations of the page at the end of any redirects. */
export function judgeAlternates(subject: Subject): JudgedAlternate[] {
  const { url: page, indexing } = subject.end;
  const { evidence, canonical } = indexing!;
  // Translations name the canonical URL, and raw HTML cannot show the links that scripts add.
  const needsReturnLinks =
    canonical.targets.length === 0 &&
    evidence.tags.every(({ kind, history }) => kind !== 'hreflang' || history === 'loaded');
  return findAlternates(page, evidence).map((alternate): JudgedAlternate => {
    const state = stateOfAlternate(subject, alternate);
    const judged = { ...alternate, state, invalid: whyInvalid(subject, alternate), lacksReturnLink: false };
    const theirs = needsReturnLinks && state.kind === 'indexable' && state.alternates;
    if (!theirs || theirs.has(comparable(page))) return judged;
    const isInSitemap = subject.sitemapLinks?.(alternate.url, page);
    const mayBeInSitemap = isInSitemap === undefined && theirs.size === 0 && namesSitemap(subject, alternate.url);
    if (!mayBeInSitemap) return { ...judged, lacksReturnLink: !isInSitemap };
    const words = say`${besidePage(subject, alternate.url)} has no hreflang tags, though a sitemap may link back`;
    return { ...judged, state: { kind: 'unknown', words } };
  });
}

function* problemsIn(subject: Subject, alternates: readonly JudgedAlternate[]): Iterable<CheckResult> {
  const states = alternates.map(({ state }) => state);
  const broken = states.filter((state) => state.kind === 'non-indexable');
  for (const same of Map.groupBy(broken, causeOf).values()) yield issueFor(subject, same);
  const invalid = alternates.flatMap((each) => (each.invalid ? [each.invalid] : []));
  if (invalid[0]) yield issue('invalid-hreflang', listSentences(invalid));
  const oneWay = alternates
    .filter(({ lacksReturnLink }) => lacksReturnLink)
    .map(({ url }) => [besidePage(subject, url)]);
  if (oneWay[0])
    yield issue('no-return-link', say`${listSentences(oneWay)} ${oneWay[1] ? 'do' : 'does'} not link back`);
  const doubted = states.find((state) => state.kind === 'unknown');
  const left = alternates.find(({ state }) => state.kind === 'not-requested');
  if (doubted) yield unknown('hreflang', doubted.words);
  else if (left && subject.expectsTargets)
    yield unknown('hreflang', say`the hreflang target ${besidePage(subject, left.url)} was not requested`);
}

export function* checkHreflang(subject: Subject): Iterable<CheckResult> {
  const { report, end } = subject;
  if (!end.indexing?.hasContent) return;
  if (report.crawl.state === 'blocked' || !report.rules.buildsIndex) return;
  const alternates = judgeAlternates(subject);
  const problems = [...problemsIn(subject, alternates)];
  yield* problems;
  const isKnown = alternates.length > 0 && alternates.every(({ state }) => state.kind === 'indexable');
  if (problems.length === 0 && isKnown) yield ALL_INDEXABLE;
}
