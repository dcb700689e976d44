import { pageRulesOf } from '../../bots/page-rules';
import { listSome } from '../../text/format';
import { say, verbatim } from '../../text/sentence';
import { bareHostname } from '../../urls/host-variants';
import { hostOf, originOf } from '../../urls/web-url';
import { hasContent, hasWholeTags } from '../indexing/assess';
import type { Canonical } from '../indexing/canonical';
import { type CheckResult, issue, pass, type Subject, unknown } from './check';
import { besidePage } from './named-urls';
import { stateOfTarget } from './targets';

const NAMES_NO_OTHER = pass('canonical', 'no canonical names another URL');

function conflictIn({ claims }: Canonical): CheckResult {
  const standing = claims.filter(({ ignored }) => !ignored);
  const urls = listSome([...new Set(standing.map(({ url }) => url!))]);
  const isByScript = standing.some(({ tag }) => tag?.history === 'added' || tag?.history === 'removed');
  return issue('canonical-conflict', say`${isByScript ? 'a script changes it: ' : ''}${verbatim(urls, 600)}`);
}

/** Goes by the page at the end of any redirects, since that is the one to be indexed. */
export function* checkCanonical(subject: Subject): Iterable<CheckResult> {
  const { report, end } = subject;
  if (!end.indexing || !hasContent(end.indexing) || !pageRulesOf(report.bot).buildsIndex) return;
  const { canonical } = end.indexing;
  const [first] = canonical.targets;
  if (!first) {
    if (hasWholeTags(end.indexing)) yield NAMES_NO_OTHER;
    return;
  }
  if (canonical.conflict) yield conflictIn(canonical);
  const elsewhere = canonical.targets.find((url) => bareHostname(url) !== bareHostname(end.url));
  if (elsewhere) yield issue('canonical-other-domain', [verbatim(elsewhere)], { host: hostOf(originOf(elsewhere)) });

  const target = stateOfTarget(subject, first);
  if (target.kind === 'non-indexable')
    return yield issue('bad-canonical-target', target.words, { rule: target.rule, host: target.host });
  if (target.kind === 'unknown') yield unknown('canonical', target.words);
  if (target.kind === 'not-requested') yield unknown('canonical', say`${besidePage(subject, first)} was not requested`);
  // A bot that is blocked or redirected never gets as far as a harmless canonical.
  const isReached = end === report && report.crawl.state !== 'blocked';
  if (isReached && !canonical.conflict && !elsewhere)
    yield issue('canonicalised', say`to ${besidePage(subject, first)}`);
}
