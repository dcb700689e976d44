import { listSome } from '../../text/format';
import { say, verbatim } from '../../text/sentence';
import { bareHostname } from '../../urls/host-variants';
import { isVersionOf, leadsToHomePage } from '../../urls/page-paths';
import { hideCredentials, hostOf, originOf } from '../../urls/web-url';
import { type Canonical, type CanonicalClaim, isSameAddress } from '../indexing/pointers';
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

/** A canonical that the bot skips, where no valid one says the same. */
function* ignoredIn({ claims }: Canonical): Iterable<CheckResult> {
  const isSaid = ({ url }: CanonicalClaim): boolean =>
    claims.some((other) => !other.ignored && (!url || isSameAddress(other.url!, url)));
  const lost = claims.find((claim) => claim.isVoided && !isSaid(claim));
  if (lost)
    yield issue('canonical-ignored', say`${verbatim(lost.url ?? hideCredentials(lost.href), 200)}: ${lost.ignored!}`);
}

/** A mobile or AMP host rightly names the main one. */
function isOwnHost(page: string, target: string): boolean {
  const host = bareHostname(page);
  return [host, host.replace(/^(m|mobile|amp)\./, '')].includes(bareHostname(target));
}

/** Goes by the page at the end of any redirects, since that is the one to be indexed. */
export function* checkCanonical(subject: Subject): Iterable<CheckResult> {
  const { report, end } = subject;
  if (!end.indexing?.hasContent || !report.rules.buildsIndex) return;
  const { canonical } = end.indexing;
  yield* ignoredIn(canonical);
  const [first] = canonical.targets;
  if (!first) {
    if (end.indexing.hasWholeTags) yield NAMES_NO_OTHER;
    return;
  }
  if (canonical.conflict) yield conflictIn(canonical);

  const target = stateOfTarget(subject, first);
  if (target.kind === 'non-indexable') {
    const { rule, host } = target;
    const route = end === report ? [] : say`it leads to ${besidePage(subject, end.url)}, where the canonical `;
    const words = host ? say`names ${verbatim(first, 200)}, and ${target.words}` : target.words;
    return yield issue('bad-canonical-target', say`${route}${words}`, { rule, host });
  }
  const elsewhere = canonical.targets.find((url) => !isOwnHost(end.url, url));
  if (elsewhere) yield issue('canonical-other-domain', [verbatim(elsewhere)], { host: hostOf(originOf(elsewhere)) });
  if (target.kind === 'unknown') yield unknown('canonical', target.words);
  if (target.kind === 'not-requested') yield unknown('canonical', say`${besidePage(subject, first)} was not requested`);
  if (canonical.conflict || elsewhere) return;
  const detail = say`to ${besidePage(subject, first)}`;
  if (subject.sharesCanonical) return yield issue('shared-canonical', detail, { target: first });
  // A bot that is blocked or redirected never gets as far as a harmless canonical.
  if (end !== report || report.crawl.state === 'blocked') return;
  const isToHome = leadsToHomePage(report.url, first) && !isVersionOf(report.url, first);
  yield isToHome
    ? issue('canonicalised', say`to the home page`, { variant: 'to-home', target: first })
    : issue('canonicalised', detail);
}
