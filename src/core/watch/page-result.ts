// What the check of a watched page comes to: its issues, and which earlier ones it can clear.
import type { Bot } from '../bots/bot';
import { fileOf } from '../crawl/judge';
import { CATALOGUE, type IssueId } from '../issues/catalogue';
import type { Aspect } from '../issues/entry';
import { type Mark, markableRule } from '../issues/intended';
import { type PageIssueId, pageEntry } from '../issues/page-issues';
import { severityOf } from '../issues/severity';
import type { PageIssue } from '../page/checks/check';
import type { ServedPage } from '../page/indexing/facts';
import type { StoredCheck } from '../page/stored-check';
import { hashOf } from '../text/hash';
import { plainText, type Sentence, say, verbatim } from '../text/sentence';
import { describeTarget } from './issue-wording';
import type { Untimed } from './pages';
import { type FoundIssue, HOME, type HreflangState, isMarked, type TargetState } from './site-issues';

/** The made-up URL may be all that shows these. */
const BY_MADE_UP_URL: readonly IssueId[] = ['soft-404', 'redirect-to-unrelated'];
const BY_HREFLANG_TARGET: readonly IssueId[] = ['bad-hreflang-target', 'no-return-link'];

function foundOn(origin: string, path: string, issue: PageIssue, bot: Bot): FoundIssue {
  const { id, rule, detail } = issue;
  const urls = [origin + path];
  const subject = describeTarget(path);
  return {
    key: `${id} ${path}`,
    id,
    severity: severityOf(issue, { hasKeyUrl: true, isWantedBot: true, hasHomePage: path === HOME }, bot),
    subject,
    detail,
    urls,
    isAtStake: true,
    markable: rule
      ? markableRule(rule.snapshot.origin, fileOf(rule.snapshot.outcome)!, rule.line)
      : { origin, fault: id, lines: [], urls, label: `${CATALOGUE[id].name}: ${plainText(subject)}` },
  };
}

/** Undefined where no page was read. */
const fingerprintOf = ({ url, response, markup }: ServedPage): number | undefined =>
  response?.status === 200 && markup?.gist ? hashOf(`${url} ${markup.gist.hash}`) : undefined;

const mayStillBeBroken = ({ broken, unclear }: HreflangState): boolean => broken.some((url) => unclear.includes(url));

function whyUnknown({ unknowns }: StoredCheck, [skipped]: readonly string[]): Sentence | undefined {
  // The check of robots.txt says what is unknown of the file.
  const doubt = unknowns.find(({ aspect }) => aspect !== 'robots');
  if (doubt) return doubt.aspect === 'hreflang' ? say`among its hreflang targets, ${doubt.reason}` : doubt.reason;
  if (!skipped) return undefined;
  return say`its hreflang target ${verbatim(skipped, 200)} was not requested, since that host has just refused us or failed`;
}

interface Visited {
  bot: Bot;
  marks: readonly Mark[];
  last?: TargetState;
  hreflang?: HreflangState;
  /** The hreflang targets that were due, and not requested. */
  skipped: readonly string[];
}

export function pageCheck(origin: string, path: string, check: StoredCheck, visited: Visited): Untimed {
  const { bot, marks, last, hreflang, skipped } = visited;
  const found = check.issues
    .map((issue) => foundOn(origin, path, issue, bot))
    .filter(({ severity }) => severity !== 'note');
  // Several rules may cause the same issue, and one that is intended must not hide another.
  const issues = [...Map.groupBy(found, ({ key }) => key).values()].map(
    (same) => same.find((issue) => !isMarked(issue, marks)) ?? same[0]!,
  );
  const aspectOf = (id: IssueId): Aspect => pageEntry(id as PageIssueId).aspect;
  const isUnknown = (aspect: Aspect): boolean => check.unknowns.some((each) => each.aspect === aspect);
  const isRead = !isUnknown('status') && !issues.some(({ id }) => aspectOf(id) === 'status');
  const fingerprint = fingerprintOf(check.served);
  const isErrorPageStill = fingerprint !== undefined && fingerprint === last?.errorPage;
  const unproved = [
    ...(isErrorPageStill ? BY_MADE_UP_URL : []),
    ...(hreflang && mayStillBeBroken(hreflang) ? BY_HREFLANG_TARGET : []),
  ];
  function covers(id: IssueId): boolean {
    const aspect = aspectOf(id);
    // One language that always refuses us must not keep another's issue open.
    const isClear = aspect === 'hreflang' || !isUnknown(aspect);
    return isClear && !unproved.includes(id) && (isRead || aspect === 'status');
  }
  return {
    target: path,
    issues,
    unknown: whyUnknown(check, skipped),
    covers,
    hreflang: hreflang ?? (fingerprint === undefined && last?.hreflang?.broken.length ? last.hreflang : undefined),
    errorPage: check.served.likeMissingPage ? fingerprint : last?.errorPage,
  };
}
